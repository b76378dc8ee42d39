"""The program that a module of a model stands for."""

import copy

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.model_marks import MODEL, VALUE, is_serving_graph
from tfopt.dialects.tf.state_names import ORIGIN, VARIABLES, given_values, origin_of, shared_name
from tfopt.interpreter.machine import RunLimits
from tfopt.interpreter.surroundings import CheckpointReader, ModelFiles
from tfopt.ir import Operation, StringAttr, functions
from tfopt.models import large_constants
from tfopt.models.cutting import declared_ops
from tfopt.models.lossless.reading import Demands, read_graph
from tfopt.models.lossless.writing import write_graph
from tfopt.models.session import GraphProgram
from tfopt.opdefs.verifier import verify
from tfopt.passes.composition.library import library_for
from tfopt.programs.functions import FunctionProgram
from tfopt.programs.program import Program
from tfopt.protos.schema import Message


def program_of(
    module: Operation,
    limits: RunLimits,
    folder: str | None,
    meta_graph: Message | None = None,
    home: str = "",
    is_as_read: bool = False,
    as_one_call: bool = False,
) -> Program:
    """A model is written and read again, unless it `is_as_read`: what counts is the graph that users get.

    `meta_graph` and `home` are those of its SavedModel.
    """
    files = ModelFiles(folder, _open_checkpoint)
    if expanded := _with_compositions_expanded(module):
        module, is_as_read = expanded, False
    if not module.has_attr(MODEL):
        return FunctionProgram(module, limits, files)
    main = functions.functions_in(module)[0]
    outputs = functions.entry_names(main, "outputs") if is_serving_graph(module) else []
    graph = module if is_as_read else _as_written(module, meta_graph)
    return GraphProgram(graph, limits, files, meta_graph, home, outputs, as_one_call)


def _with_compositions_expanded(module: Operation) -> Operation | None:
    """A custom op means what its composition does. None if no op has one."""
    library = library_for(module)
    if not library:
        return None
    from tfopt.passes.composition.expand import composite_ops, expand

    if not composite_ops(module, library):
        return None
    module = copy.deepcopy(module)
    expand(module, library)
    return module


def _open_checkpoint(prefix: str) -> CheckpointReader:
    from tfopt.models.saved_model.checkpoint import Checkpoint

    return Checkpoint(prefix).read


def _as_written(module: Operation, meta_graph: Message | None) -> Operation:
    module = copy.deepcopy(module)
    verify(module)
    names = {op.name for op in module.walk()}
    random_names = [name for name in names if TF.family_of(name) == "random"]
    for op in module.walk(*random_names) if random_names else ():
        op.set_attr(ORIGIN, StringAttr(origin_of(op)))
    declared = declared_ops(meta_graph)
    if not is_serving_graph(module):
        return read_graph(write_graph(module, declared), Demands(declared_ops=declared))
    values, large = given_values(module), large_constants.take_out(module)
    module = read_graph(write_graph(module), Demands())
    large_constants.put_back(module, large)
    for op in module.walk(*VARIABLES):
        if (value := values.get(shared_name(op) or "")) is not None:
            op.set_attr(VALUE, value)
    return module
