"""Move transposes across the ops that do not mind the order of axes, so that they meet and cancel.

    Transpose(Relu(%x), %p)     =>     Relu(Transpose(%x, %p))

That is `direction=begin`; `end` is the reverse. They cross `tf.Add`, `tf.AddV2`, `tf.Relu` and `tf.Tanh`, and
towards the end also `tf.MaxPool`, `tf.Pad`, `tf.Mean` and batch norms for inference, which are adapted. Last,
each transpose is folded if it can be. Dead transposes and duplicate constants stay.
"""

from collections.abc import Sequence

from tfopt.dialects.tf.rewriting import dense_constant
from tfopt.interpreter.folding import fold
from tfopt.ir import Block, Builder, Operation, Value
from tfopt.opdefs.dominance import Dominance
from tfopt.opdefs.type_rules import is_ref, may_have_rank
from tfopt.opdefs.view import integers_of
from tfopt.passes.layout.crossing import ADAPTATIONS
from tfopt.passes.layout.permutations import TRANSPOSE, Permutation, inverse, permuted_type, transpose
from tfopt.rewrite.constants import materialize
from tfopt.rewrite.driver import restore_types

_AGNOSTIC = ("tf.Add", "tf.AddV2", "tf.Relu", "tf.Tanh")


def run(function: Operation, *, direction: str = "begin", fold_transpose_in_ops: bool = True) -> bool:
    transposes = function.walk(TRANSPOSE)
    if not transposes:
        return False
    if direction == "begin":
        _Mover().to_begin(transposes)
    else:
        _Mover().to_end(transposes, fold_transpose_in_ops)
    for op in function.walk(TRANSPOSE):
        for folded in fold(op) or ():
            if not isinstance(folded, Value):
                folded = materialize(Builder.before(op), op, folded, op.result.type)
            op.result.replace_uses(folded)
    restore_types(function)
    return True


def _common_order(transposes: Sequence[Operation]) -> Permutation | None:
    """The permutation of transposes that all have the same constant, if it is a valid one."""
    constants = {dense_constant(each.operands[1]) for each in transposes}
    order = integers_of(constants.pop()) if len(constants) == 1 else None
    if order is None or sorted(order) != list(range(len(order))):
        return None
    return None if any(is_ref(each.operands[0].type) for each in transposes) else order


def _other_users(value: Value) -> list[Operation]:
    return [user for user, _ in value.uses() if user.name != TRANSPOSE]


def _is_within(op: Operation, block: Block) -> bool:
    return any(each.block is block for each in (op, *op.ancestors()))


class _Mover:
    """The order of visits, and which transposes are reused, decide the output. They are TensorFlow's."""

    def __init__(self) -> None:
        self._stack: list[Operation] = []
        self._dominance = Dominance()
        self._shared: set[Operation] = set()
        """The constants that are used in several blocks."""

    def to_begin(self, transposes: Sequence[Operation]) -> None:
        self._stack = [operand.op for each in transposes for operand in each.operands if operand.op]
        refused: set[Operation] = set()
        while self._stack:
            op = self._stack.pop()
            if op.block is None or op.name not in _AGNOSTIC or op in refused:
                continue
            if self._move_before(op):
                refused.difference_update(self._stack[-len(op.operands) :])
            else:
                refused.add(op)

    def to_end(self, transposes: Sequence[Operation], adapts_ops: bool) -> None:
        self._stack = [user for each in transposes for user in _other_users(each.result)]
        while self._stack:
            op = self._stack.pop()
            if op.block is not None and (op.name in _AGNOSTIC or (adapts_ops and op.name in ADAPTATIONS)):
                self._move_after(op)

    def _move_before(self, op: Operation) -> bool:
        """op(x) -> transposes  =>  op(transpose(x))"""
        result = op.result
        if not result.has_uses() or not result.is_only_used_by(TRANSPOSE):
            return False
        spares = [user for user, _ in result.uses()]
        order = _common_order(spares)
        if order is None:
            return False
        types = (*op.operand_types, spares[0].result.type)
        if not all(
            type.rank == len(order) or (type.rank is None and len(op.operands) == 1) for type in types
        ):
            return False

        constant = self._hoist(spares[0].operands[1], op)
        result.type = spares[0].result.type
        for spare in spares:
            spare.result.replace_uses(result)
        for index, operand in enumerate(op.operands):
            if operand.op is not None:
                self._stack.append(operand.op)
            if spares and result.type.shape is not None and permuted_type(result.type, order) is operand.type:
                moved = spares.pop(0)
                moved.move_before(op)
                moved.set_operands([operand, constant])
                op.set_operand(index, moved.result)
            else:
                op.set_operand(index, transpose(Builder.before(op), operand, constant, order))
        for spare in spares:
            spare.erase()
        return True

    def _move_after(self, op: Operation) -> None:
        """op(transpose(x))  =>  transpose(op(x))"""
        operands = op.operands if op.name in _AGNOSTIC else op.operands[:1]
        transposes = [each for operand in operands if (each := operand.defined_by(TRANSPOSE))]
        order = _common_order(transposes) if len(transposes) == len(operands) else None
        result, keeps_axes = op.results[0], op.name != "tf.Mean"
        if order is None or (keeps_axes and not may_have_rank(result.type, len(order))):
            return
        if op.name in ADAPTATIONS and not ADAPTATIONS[op.name](op, order):
            return

        spares = [each for each in transposes if each.result.has_one_use()]
        constant = self._hoist(transposes[0].operands[1], op)
        for index, each in enumerate(transposes):
            op.set_operand(index, each.operands[0])
        if keeps_axes:
            old_type, result.type = result.type, permuted_type(result.type, inverse(order))
            self._stack += _other_users(result)
            if spares:
                moved = spares.pop()
                moved.move_after(op)
                moved.set_operands([result, constant])
                moved.result.type = old_type
            else:
                moved = transpose(Builder.after(op), result, constant, order).op
            result.replace_uses(moved.result, only=lambda user: user is not moved)
        for spare in spares:
            spare.erase()

    def _hoist(self, permutation: Value, crossed: Operation) -> Value:
        """Move a constant to the front of the crossed op's block, unless a user would then not see it."""
        constant, block = permutation.op, crossed.block
        assert constant is not None and block is not None
        is_outside = constant.block is not block and self._dominance.dominates(permutation, crossed)
        if is_outside and (
            constant in self._shared or not all(_is_within(user, block) for user in constant.users())
        ):
            self._shared.add(constant)
        elif constant is not block.first:
            block.insert(constant, before=block.first)
        return permutation
