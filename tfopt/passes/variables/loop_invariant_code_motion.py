"""Move pure ops whose operands come from outside a `tf.WhileRegion` from its body to just before it.

    "tf.WhileRegion"(%x) ({...}, {               %0 = "tf.AddV2"(%a, %b)
      %0 = "tf.AddV2"(%a, %b)            =>      "tf.WhileRegion"(%x) ({...}, {

Inner loops come first. The loop may never run, so an op that can fail stays: an integer division, a gather, a
call, or arithmetic on shapes that may not fit.
"""

from collections.abc import Callable

from tfopt import quirks
from tfopt.ir import IntegerType, Operation
from tfopt.opdefs import Trait, constant_of, is_constant, is_pure, is_terminator, lookup, traits_of
from tfopt.opdefs.interfaces import is_call
from tfopt.opdefs.type_rules import is_ref

LOOP = "tf.WhileRegion"

_NEVER_FAIL = {"tf.Identity", "tf.IdentityN", "tf.Shape", "tf.ShapeN", "tf.Rank", "tf.Size", "tf.Cast"}
_FAIL_ON_INTEGERS = ("Div", "Mod", "Pow", "Inv", "Reciprocal")
_ELEMENTWISE = (
    Trait.ResultsBroadcastableShape,
    Trait.SameOperandsAndResultType,
    Trait.SameOperandsAndResultTypeResolveRef,
)
_NEED_ONLY_SHAPES = {"tf.MatMul", "tf.BatchMatMulV2", "tf.BiasAdd", "tf.Pack", "tf.Unpack", "tf.Squeeze"}
_NEED_A_CONSTANT = {"tf.Reshape", "tf.Transpose", "tf.ExpandDims", "tf.Sum", "tf.Mean", "tf.Max", "tf.Min"}


def run(root: Operation) -> bool:
    return hoist(root, is_speculatable)


def hoist(root: Operation, may_move: Callable[[Operation], bool]) -> bool:
    """Move each invariant op that `may_move` accepts. Return whether any moved."""
    changed = False
    for loop in root.walk(LOOP, post_order=True):
        body = loop.regions[1]
        for op in body.entry:
            if not any(map(body.defines, op.operands)) and may_move(op):
                op.move_before(loop)
                changed = True
    return changed


def is_speculatable(op: Operation) -> bool:
    """Whether running the op once is as good as running it any number of times, or not at all."""
    if op.regions or is_terminator(op) or is_call(op) or lookup(op.name) is None or not is_pure(op):
        return False
    return not any(map(is_ref, op.operand_types)) and (quirks.enabled() or _cannot_fail(op))


def _cannot_fail(op: Operation) -> bool:
    """The verifier has seen to it that static shapes fit."""
    if is_constant(op) or op.name in _NEVER_FAIL:
        return True
    are_static = all(type.static_shape is not None for type in (*op.operand_types, *op.result_types))
    if any(trait in traits_of(op.name) for trait in _ELEMENTWISE):
        on_integers = any(isinstance(type.element, IntegerType) for type in op.operand_types)
        if on_integers and any(word in op.name for word in _FAIL_ON_INTEGERS):
            return False
        return are_static or len(op.operands) == 1
    if op.name in _NEED_A_CONSTANT:
        return are_static and constant_of(op.operands[1]) is not None
    return are_static and op.name in _NEED_ONLY_SHAPES
