"""Move the ops that are the same for every replica out of a `tf_device.replicate`.

    tf_device.replicate([%a, %b] as %x: ...) {          %shape = "tf.Shape"(%a)
      %shape = "tf.Shape"(%x)                   =>      tf_device.replicate([%a, %b] as %x: ...) {

All replicas have the same shapes, so a shape is taken from the first. An op that is placed on one of the
replicate's virtual devices stays. So does one with side effects, which each replica must have, and a read
that comes after one.
"""

from collections.abc import Iterable
from itertools import takewhile

from tfopt import quirks
from tfopt.dialects.tf.tpu_names import COMPILE
from tfopt.dialects.tf_device import LAUNCH, REPLICATE, operands_of_argument, virtual_devices
from tfopt.ir import Argument, Builder, Operation, Value
from tfopt.opdefs import is_pure, is_terminator

_READS = frozenset({"tf.ReadVariableOp", "tf.VariableShape"})
_ONCE_FOR_ALL = frozenset({LAUNCH, COMPILE, "tf.TPUCompileSucceededAssert"})


def run(function: Operation) -> bool:
    replicates = function.walk(REPLICATE, post_order=True)
    for replicate in replicates:
        for shape in replicate.walk("tf.Shape"):
            holders = takewhile(lambda op: op.name != REPLICATE, shape.ancestors())
            if not _any_pinned([shape, *holders], replicate):
                _use_first_replica(shape, replicate)
        _hoist(replicate)
    return bool(replicates)


def _hoist(replicate: Operation) -> None:
    follows_effect = False
    for op in replicate.body.ops()[:-1]:
        effects = _ops_with_effects(op)
        follows_effect |= not effects <= _READS
        if _is_invariant(op, replicate) and (quirks.enabled() or not (effects and follows_effect)):
            op.move_before(replicate)


def _ops_with_effects(op: Operation) -> set[str]:
    """The names of those in `op`. One compilation serves all replicas, so it does not count."""
    return {each.name for each in op.walk() if not (is_pure(each) or is_terminator(each))} - _ONCE_FOR_ALL


def _any_pinned(ops: Iterable[Operation], replicate: Operation) -> bool:
    aliases = virtual_devices(replicate)
    return any((device := op.string("device")) is not None and device in aliases for op in ops)


def _first_input(value: Value, replicate: Operation) -> Value | None:
    is_own = isinstance(value, Argument) and value.block is replicate.body
    return operands_of_argument(replicate, value.index)[0] if is_own else None


def _use_first_replica(shape: Operation, replicate: Operation) -> None:
    (operand,) = shape.operands
    read = operand.defined_by("tf.ReadVariableOp")
    if first := _first_input(operand, replicate):
        shape.set_operand(0, first)
    elif read and (variable := _first_input(read.operands[0], replicate)):
        shape.replace_with([Builder.before(shape).value("tf.VariableShape", [variable], shape.result.type)])


def _is_invariant(op: Operation, replicate: Operation) -> bool:
    ops = op.walk()
    if op.name == "tf._TPUDeviceOrdinalPlaceholder" or _any_pinned(ops, replicate):
        return False
    return all(operand.block is not replicate.body for each in ops for operand in each.operands)
