"""Give ops the forms that converters know.

    %x * "tf.Erfc"(-%x * 0.7071)      =>      %x * ("tf.Erf"(%x * 0.7071) + 1.0)

Tensor lists get the static element shapes that are known. The `Erfc` of a GELU is spelled with `Erf`. Any
other in `f32` becomes a series, which keeps the small values that a logarithm or a quotient would show.
`EnsureShape` goes. Loops start with a counter and a limit, and are stateless where they can be.
"""

from tfopt.dialects.tf import TF
from tfopt.ir import I32, Operation, TensorType, Value
from tfopt.opdefs.view import constant_integers
from tfopt.passes.deployment import erfc
from tfopt.passes.deployment.arrays_to_lists import element_shape
from tfopt.passes.deployment.loop_forms import give_standard_forms
from tfopt.passes.deployment.rewriting import named_after, rewrite_function
from tfopt.passes.deployment.straightening import straight_functions
from tfopt.passes.deployment.strip import follow_callees
from tfopt.rewrite.op_builder import OpBuilder
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet(erfc.RULES)

_SHAPE_OPERAND = {
    "tf.EmptyTensorList": 0,
    "tf.TensorListReserve": 0,
    "tf.TensorListFromTensor": 1,
    "tf.TensorListStack": 1,
    "tf.TensorListGetItem": 2,
    "tf.TensorListGather": 2,
}


def run(module: Operation) -> bool:
    for function in straight_functions(module):
        rewrite_function(function, RULES)
        give_standard_forms(function)
    follow_callees(module)
    return True


@RULES.on("tf.EnsureShape")
def ensure_shape(op: Operation, rewriter: Rewriter) -> Value:
    """ensure_shape(x)  =>  x"""
    return op.operands[0]


@RULES.on(*_SHAPE_OPERAND)
def static_element_shape(op: Operation, rewriter: Rewriter) -> Outcome:
    """Spell out the shape that all items of a list are known to have."""
    position = _SHAPE_OPERAND[op.name]
    held = op.result.type.subtypes or op.operands[0].type.subtypes
    shape = held[0].static_shape if len(held) == 1 else None
    if shape is None or constant_integers(op.operands[position]) == list(shape):
        return None
    tf = OpBuilder(TF, rewriter.before(op, named_after(op, "element_shape")))
    op.set_operand(position, element_shape(tf, TensorType(shape, I32)))
    rewriter.modified(op)
    return EDITED
