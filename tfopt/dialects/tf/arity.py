"""How many operands an op has that is in TensorFlow's registry, but not in the dialect."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.registry import find_op
from tfopt.inference.hooks import CHECK_ARITY
from tfopt.ir import Operation
from tfopt.opdefs import require


@TF.on(CHECK_ARITY)
def check_arity(op: Operation) -> None:
    if definition := find_op(op.name.removeprefix("tf.")):
        given = len(op.operands)
        inputs = [_length(op, each.number_attr or each.type_list_attr) for each in definition.inputs]
        require(sum(inputs) == given, f"Expected {sum(inputs)} inputs, but got {given}")
        for output in definition.outputs:
            _length(op, output.number_attr or output.type_list_attr)


def _length(op: Operation, attribute: str | None) -> int:
    """How many tensors an input or output has, given the attribute that says so for a list."""
    if attribute is None:
        return 1
    require(op.has_attr(attribute), f"No attr named '{attribute}' in NodeDef")
    return op.integer(attribute, len(getattr(op.attr(attribute), "items", ())))
