"""The `tf` ops that stand in a GraphDef for those of other dialects, which passes create."""

from tfopt.analysis.calls import callee_of
from tfopt.dialects.tf.model_marks import LIBRARY_FUNCTION
from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.ir import Builder, Operation, TensorType
from tfopt.ir.symbols import SymbolTables


def substitute_tf_ops(module: Operation) -> None:
    """Replace the constants, casts and calls of `arith`, `tensor` and `func` that work on tensors."""
    symbols = SymbolTables()
    for op in module.walk("arith.constant", "tensor.cast", "func.call"):
        if not all(isinstance(type, TensorType) for type in (*op.operand_types, *op.result_types)):
            continue
        if op.name == "func.call":
            name = _kind_of_call(callee_of(op, symbols))
            attributes = op.attributes.without("callee") | call_attributes(op.attributes["callee"])
        else:
            name = "tf.Const" if op.name == "arith.constant" else "tf.Identity"
            attributes = op.attributes
        op.replace_with(Builder.before(op).op(name, op.operands, op.result_types, attributes).results)


def _kind_of_call(callee: Operation | None) -> str:
    if callee and callee.has_attr(LIBRARY_FUNCTION) and not callee.has_attr("tf.signature.is_stateful"):
        return "tf.PartitionedCall"
    return "tf.StatefulPartitionedCall"
