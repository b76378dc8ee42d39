"""The `tf` ops that stand in a GraphDef for ops that passes create and TensorFlow does not take."""

from tfopt.analysis.calls import callee_of
from tfopt.dialects.tf.model_marks import LIBRARY_FUNCTION
from tfopt.dialects.tf.partitioned_calls import call_attributes
from tfopt.ir import Builder, Operation, TensorType
from tfopt.ir.symbols import SymbolTables


def substitute_tf_ops(module: Operation) -> None:
    """Replace the constants, casts and calls of `arith`, `tensor` and `func` that work on tensors."""
    _substitute_lone_concatenations(module)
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


def _substitute_lone_concatenations(module: Operation) -> None:
    """The dialect allows joining one tensor, where a graph demands two."""
    for op in module.walk("tf.Concat", "tf.ConcatV2"):
        if len(op.operands) == 2:
            tensor = op.operands[1 if op.name == "tf.Concat" else 0]
            attributes = op.attributes.without("N", "Tidx")
            op.replace_with(
                Builder.before(op).op("tf.Identity", [tensor], op.result_types, attributes).results
            )


def _kind_of_call(callee: Operation | None) -> str:
    if callee and callee.has_attr(LIBRARY_FUNCTION) and not callee.has_attr("tf.signature.is_stateful"):
        return "tf.PartitionedCall"
    return "tf.StatefulPartitionedCall"
