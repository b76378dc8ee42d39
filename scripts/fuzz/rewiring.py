"""Changes to a module that leave it valid, and so reach the passes."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

import tfopt
from tfopt.ir import Builder, Operation, Value, clone


def _visible(op: Operation) -> Iterator[Value]:
    for holder in (op, *op.ancestors()):
        if holder.name == "func.func":
            return
        yield from holder.block.arguments
        yield from (result for each in holder.block if each.is_before(holder) for result in each.results)


def _change(random: Random, op: Operation) -> None:
    match random.randrange(6):
        case 0:
            Builder.before(op).insert(clone(op))
        case 1 if op.previous:
            op.move_before(random.choice([each for each in op.block if each.is_before(op)]))
        case 2 if not op.has_uses():
            op.erase()
        case 3 if op.attributes:
            op.remove_attr(random.choice(list(op.attributes)))
        case _ if op.operands:
            index = random.randrange(len(op.operands))
            fitting = [value for value in _visible(op) if value.type is op.operands[index].type]
            op.set_operand(index, random.choice(fitting or [op.operands[index]]))


def rewired(random: Random, module: Operation) -> str:
    """Make some changes, and take back those that leave the module invalid."""
    for _ in range(random.randint(2, 8)):
        changed = clone(module)
        if ops := [op for op in changed.walk() if op.enclosing("func.func")]:
            _change(random, random.choice(ops))
        with suppress(tfopt.Error):
            tfopt.verify(changed)
            module = changed
    return tfopt.to_text(module)
