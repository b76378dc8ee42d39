"""Marked ops that move to the host together, and the values that must cross for them.

With static shapes each op moves alone. A value of dynamic shape that only the host needs is better left
there, so the ops that use it join the group.
"""

from tfopt.ir import Operation, Value
from tfopt.passes.outside_compilation.extract.channels import RECEIVES, TRANSFERS
from tfopt.passes.outside_compilation.marks import is_dynamic, is_host_bound, is_sendable


def has_dynamic_result(op: Operation) -> bool:
    return any(map(is_dynamic, op.result_types))


class HostGroup:
    """Ops directly in one block of a cluster. `inside` has those nested in them too, innermost first."""

    def __init__(self, cluster: Operation) -> None:
        self.members: list[Operation] = []
        self.inside: dict[Operation, None] = {}
        self._cluster = cluster
        self._end = cluster.body.terminator
        self._awaited: set[Operation] = set()
        self._device_waits = False

    def add(self, op: Operation) -> None:
        ops = op.walk(post_order=True)
        self.members.append(op)
        self.inside.update(dict.fromkeys(ops))
        self._awaited.difference_update(ops)
        for result in op.results:
            if is_dynamic(result.type) and is_sendable(result.type):
                users = [user for user in result.users() if user is not self._end]
                self._awaited.update(users)
                self._device_waits |= not all(map(is_host_bound, users))

    def is_complete(self) -> bool:
        """It is not while some dynamic result has users to come, and all of those run on the host."""
        return self._device_waits or not self._awaited

    def is_dynamic(self) -> bool:
        """Whether a dynamic result leaves the group."""
        dynamic = (result for op in self.members for result in op.results if is_dynamic(result.type))
        return any(user not in self.inside for result in dynamic for user in result.users())

    def outputs(self, is_dynamic_group: bool) -> tuple[list[Value], list[Value]]:
        """The results to send to the device, and the others that the cluster returns, with repeats."""
        sent: dict[Value, None] = {}
        returned: list[Value] = []
        for op in self.members:
            positions: dict[Operation, list[int]] = {}
            for user, index in (use for result in op.results for use in result.uses()):
                positions.setdefault(user, []).append(index)
            for user, indices in positions.items():
                values = [user.operands[index] for index in sorted(indices)]
                if user is self._end:
                    returned += values
                elif user not in self.inside and (is_dynamic_group or not stays_on_host(user)):
                    sent.update(dict.fromkeys(value for value in values if is_sendable(value.type)))
        return list(sent), [value for value in returned if value not in sent]

    def inputs(self, is_dynamic_group: bool, moved: set[Operation]) -> list[Value]:
        """The values that the device sends. A dynamic group takes all that it has, to work out the shapes."""
        operands = (operand for op in self.inside if op.name not in TRANSFERS for operand in op.operands)
        values = [
            each for each in dict.fromkeys(operands) if is_sendable(each.type) and not self.defines(each)
        ]
        if is_dynamic_group:
            return [value for value in values if value.op not in moved]
        return list(filter(self._is_on_device, values))

    def defines(self, value: Value) -> bool:
        return (value.op or (value.block and value.block.parent)) in self.inside

    def _is_on_device(self, value: Value) -> bool:
        """The arguments of blocks further out wait for the scan of those blocks."""
        producer = value.op
        if producer is None:
            return value.block is self.members[0].block
        return (
            self._cluster.contains(producer) and not is_host_bound(producer) and producer.name not in RECEIVES
        )


def stays_on_host(user: Operation) -> bool:
    """Whether the op can use the host's own copy of a static value."""
    return is_host_bound(user) and not has_dynamic_result(user)
