"""The ops of TensorFlow's serving runtimes."""

from itertools import pairwise

from tfopt.dialects.tf import TF
from tfopt.ir import ArrayAttr, Operation
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import OpView, named_groups, require
from tfopt.opdefs.verifier.hooks import ON_ENTRY


@TF.on(ON_ENTRY, "IfrtCall")
def verify_ifrt_call(op: Operation, symbols: SymbolTables) -> None:
    function = op.enclosing("func.func")
    if function is not None and function.has_attr("tfrt_ifrt_serving.program_id"):
        raise op.op_error("cannot be nested inside an IFRT program")
    if any(value.type.is_tf("resource") for value in named_groups(op)["args"]):
        raise op.op_error("does not support passing '!tf.resource' values as arguments")
    if any(type.is_tf("resource") for type in op.result_types):
        raise op.op_error("does not support returning '!tf.resource' values as results")
    for previous, index in pairwise([-1, *(op.integers("variable_arg_indices") or ())]):
        if index < 0:
            raise op.op_error("variable_arg_indices must be positive")
        if index <= previous:
            raise op.op_error("variable_arg_indices must be sorted in ascending order")


@TF.verifier("PwStreamResults")
def verify_stream_results(op: OpView) -> None:
    values, names = len(op.operands), len(op.operation.strings("names") or ())
    mismatch = "has a mismatch between the number of arguments and their names"
    require(values == names, f"{mismatch} ({values} vs. {names})")


@TF.verifier("_TfrtGetResource")
def verify_get_resource(op: OpView) -> None:
    lengths = {key: len(op.attr(key, ArrayAttr)) for key in ("indices", "shared_name", "container")}
    if len(set(lengths.values())) > 1:
        listed = ", ".join(f"{key} = {length}" for key, length in lengths.items())
        raise op.error(f"length of attribute arrays do not match. {listed}")
