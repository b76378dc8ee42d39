"""Replace each custom op that has a composition by standard ops, in a graph and in its functions.

    tfopt model.pb -tfr-library=my_ops.mlir -tfr-expand -o plain.pb

The op that gives a node's result takes its name, and the others are named below it, as `dense/MatMul`. All
keep its device and wait for its control inputs. A warning names each kind of custom op that is left. A
composition that does not fit its op is an error. The module's own compositions are removed once nothing calls
them. docs/compositions.md shows how to write one.
"""

from collections.abc import Sequence

from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf.identities import GRADIENT
from tfopt.dialects.tf.model_marks import LEAVES, OPAQUE, is_in_model
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf_executor import GRAPH, ISLAND, graph_of, wrapped_op
from tfopt.dialects.tf_executor.anchors import Anchors, keeping_prerequisites
from tfopt.dialects.tf_executor.prerequisites import edges_into
from tfopt.dialects.tfr import CALL, FUNC
from tfopt.dialects.tfr.names import composition_name
from tfopt.ir import Operation, SymbolRefAttr
from tfopt.passes.composition import calls, ports
from tfopt.passes.composition.expansion import Expander
from tfopt.passes.composition.library import Compositions, library_for
from tfopt.passes.composition.parameters import counted
from tfopt.passes.composition.splicing import Splice, splice, split_island
from tfopt.passes.executor import functional_to_executor
from tfopt.passes.executor.exact_splitting import split_exactly

_Composites = dict[Operation, Operation]
"""For each op that is to be expanded, in order."""


def run(module: Operation, *, optional: bool = False) -> bool:
    library = library_for(module)
    if not library:
        if optional:
            return False
        raise module.error("-tfr-expand has no compositions; name a file of them with -tfr-library")
    expand(module, library)
    _warn_of_the_rest(module, library)
    return True


def expand(module: Operation, library: Compositions) -> None:
    expander = Expander(library)
    for function in module.walk("func.func"):
        compositions = composite_ops(function, library)
        if is_in_model(function) and function.has_attr(LEAVES) and not all(op.results for op in compositions):
            _give_each_op_an_island(function, module)
        graphs = list(dict.fromkeys(filter(None, (op.enclosing(GRAPH) for op in compositions))))
        if len(graphs) == 1 and all(map(_has_own_island, compositions)):
            _expand_nodes(graphs[0], compositions, expander)
        else:
            with keeping_prerequisites(graphs):
                for op, composition in compositions.items():
                    _expand_op(op, composition, expander)
    own = [op for op in module.body if op.name == FUNC]
    if own and all(call.enclosing(FUNC) for call in module.walk(CALL)):
        for function in own:
            function.erase()


def composite_ops(root: Operation, library: Compositions) -> _Composites:
    found = ((op, _composition_for(op, library)) for op in root.walk() if op.dialect == "tf")
    return {op: composition for op, composition in found if composition}


def _composition_for(op: Operation, library: Compositions) -> Operation | None:
    if op.name == OPAQUE and (op.has_attr(GRADIENT) or not ports.is_custom(op)):
        return None
    return calls.composition_of(ports.graph_name(op), library)


def _give_each_op_an_island(main: Operation, module: Operation) -> None:
    """An op that shows no results may be an output of the model, and only a node can become one."""
    functional_to_executor.convert(main, for_executor=True)
    if graph := graph_of(main):
        split_exactly(graph, SideEffects(module))


def _has_own_island(op: Operation) -> bool:
    return op.parent is not None and op.parent.name == ISLAND and wrapped_op(op.parent) is op


def _expand_op(op: Operation, composition: Operation, expander: Expander) -> Splice:
    ports.settle_operand_types(op, composition)
    return splice(op, composition, expander.expansion(op, composition))


def _expand_nodes(graph: Operation, compositions: _Composites, expander: Expander) -> None:
    anchors = Anchors(graph)
    named = {}
    for op, composition in compositions.items():
        island, name = op.parent, name_in_location(op)
        assert island is not None
        edges = edges_into(island)
        named[name] = split_island(island, edges, _expand_op(op, composition, expander), anchors)
    ports.fetch_new_outputs(graph, named)


def _warn_of_the_rest(module: Operation, library: Compositions) -> None:
    left: dict[str, list[Operation]] = {}
    for function in module.walk("func.func"):
        for op in function.walk():
            if ports.is_custom(op) or calls.definition(composition_name(op.name), library):
                left.setdefault(ports.graph_name(op), []).append(op)
    for name, ops in left.items():
        ops[0].warn(
            f"'{name.removeprefix('tf.')}' is left, in {counted(len(ops), 'place')}: {_why(ops, library)}"
        )


def _why(ops: Sequence[Operation], library: Compositions) -> str:
    name = composition_name(ports.graph_name(ops[0]))
    if not ports.is_custom(ops[0]):
        return "an op that the dialect defines is never expanded"
    if name is None:
        return "an op with '_' in its name can have no composition"
    if calls.definition(name, library):
        return "the model stores a gradient for it, which expanding would lose"
    return f"the library does not define {SymbolRefAttr(name)}"
