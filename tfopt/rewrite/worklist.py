"""The ops that the greedy driver has still to look at."""

from tfopt.ir import Operation, Value

_MANY_OPERANDS = 64


class Worklist:
    """A stack of ops inside `root`. Pushing an op that is already waiting does not move it.

    The order of visits decides the order of constants in the output, so it is MLIR's, with one exception.
    An op with many operands that has had its turn waits for all the others before it gets another: a visit
    for each operand that changes would take quadratic time.
    """

    def __init__(self, root: Operation) -> None:
        self._root = root
        self._waiting: dict[Operation, None] = {}
        self._wide: set[Operation] = set()
        self._postponed: dict[Operation, None] = {}

    def push(self, op: Operation | None) -> None:
        """Push an op, and then the ops around it."""
        while op is not None and op is not self._root and op.block is not None:
            (self._postponed if op in self._wide else self._waiting)[op] = None
            region = op.block.region
            op = region.parent if region else None

    def push_alone(self, op: Operation) -> None:
        """Before the first `pop`, push an op when those around it are known to be waiting."""
        self._waiting[op] = None

    def push_producers(self, op: Operation) -> None:
        """Push the ops that are left with at most one user when `op` goes."""
        for operand in op.operands:
            if operand.op is not None and _has_few_users(operand, op):
                self.push(operand.op)

    def pop(self) -> Operation | None:
        """Take the top op that has not been erased, if there is one."""
        while stack := self._waiting or self._postponed:
            op, _ = stack.popitem()
            if op.block is not None:
                if len(op.operands) > _MANY_OPERANDS:
                    self._wide.add(op)
                return op
        return None

    def reverse(self) -> None:
        self._waiting = dict.fromkeys(reversed(self._waiting))


def _has_few_users(value: Value, leaving: Operation) -> bool:
    other = None
    for user, _ in value._uses:  # `users` would visit all of them
        if user is not leaving and user is not other:
            if other is not None:
                return False
            other = user
    return True
