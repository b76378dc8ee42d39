"""Making and editing the islands and graphs of the tf_executor dialect."""

from collections.abc import Iterable, Sequence

from tfopt.dialects.tf_executor import FETCH, GRAPH, ISLAND, YIELD
from tfopt.ir import CONTROL, Block, Builder, Operation, Region, TensorType, Value, Where


def new_island(
    ops: Iterable[Operation], yielded: Sequence[Value], controls: Iterable[Value], where: Where
) -> Operation:
    """Move `ops` into a new island, which is in no block yet. Existing uses of `yielded` do not change."""
    body = Block()
    for op in ops:
        body.append(op)
    body.append(Operation(YIELD, yielded, where=where))
    types = [*(value.type for value in yielded), CONTROL]
    return Operation(ISLAND, controls, types, where=where, regions=[Region([body])])


def new_graph(ops: Iterable[Operation], fetched: Sequence[Value], where: Where) -> Operation:
    """Move `ops` into a new graph, which is in no block yet. It returns the data among `fetched`."""
    body = Block()
    for op in ops:
        body.append(op)
    body.append(Operation(FETCH, fetched, where=where))
    types = [value.type for value in fetched if value.type is not CONTROL]
    return Operation(GRAPH, (), types, where=where, regions=[Region([body])])


def wrap(op: Operation, before: Operation, controls: Iterable[Value] = ()) -> Operation:
    """Move `op` into a new island in front of `before`, which takes over its uses. Returns the island."""
    uses = [result.uses() for result in op.results]
    island = new_island([op], op.results, controls, op.where)
    island.move_before(before)
    for output, old_uses in zip(island.results, uses, strict=False):
        for user, index in old_uses:
            user.set_operand(index, output)
    return island


def fill(island: Operation) -> None:
    """Give an empty island an op that does nothing, so that it wraps one. No such op takes a non-tensor."""
    terminator = island.body.terminator
    if not all(isinstance(type, TensorType) for type in terminator.operand_types):
        return
    name = {0: "tf.NoOp", 1: "tf.Identity"}.get(len(terminator.operands), "tf.IdentityN")
    op = Builder.before(terminator, island.where).op(name, terminator.operands, terminator.operand_types)
    terminator.set_operands(op.results)


def split(island: Operation) -> list[Operation]:
    """Replace an island by one for each of its ops, with no control edges, and return those.

    Uses of its control are left to the caller. An island that is empty or wraps one op stays: there are none.
    """
    if island.body.first is island.body.last:
        fill(island)
    if island.body.wrapped_op() is not None:
        return []
    islands = [wrap(op, before=island) for op in contents(island)]
    for result, value in outputs(island):
        result.replace_uses(value)
    island.erase()
    return islands


def control_of(island: Operation) -> Value:
    return island.results[-1]


def first_op(op: Operation) -> Operation:
    """The first op of an island or a graph, which is the terminator if it is empty."""
    assert op.body.first is not None
    return op.body.first


def contents(op: Operation) -> list[Operation]:
    """The ops of an island or a graph, without its terminator."""
    return op.body.ops()[:-1]


def all_ops_in(op: Operation) -> Sequence[Operation]:
    """The ops at every depth inside an op of a graph. An island of one op needs no walk."""
    if op.name == ISLAND:
        body = op.regions[0].blocks[0]
        first, last = body.first, body.last
        if first is not None and last is not None and first.next is last and not first.regions:
            return first, last
    return op.walk()[1:]


def outputs(op: Operation) -> list[tuple[Value, Value]]:
    """Each data result of an island or a graph, with the value inside that it stands for."""
    return list(zip(op.results, op.body.terminator.operands, strict=False))


def producers(op: Operation) -> list[Operation]:
    """The other ops of the block that define what `op`, or anything in it, uses. Each is listed once."""
    block = op.block
    found: dict[Operation, None] = {}
    inner = op.regions[0].blocks[0].wrapped_op() if op.name == ISLAND else None
    for user in op.walk() if inner is None or inner.regions else (op, inner):
        for operand in user.operands:
            if (producer := operand.op) is not None and producer.block is block:
                found[producer] = None
    return list(found)


def merge_islands(members: Sequence[Operation], controls: Iterable[Value], at: Operation) -> Operation:
    """Replace islands, producers first, by one with the place and the location of the member `at`.

    It waits for `controls`, but for the members' own, and returns the results that are used outside.
    """
    inside = set(members)
    moved = set(members)
    ops: list[Operation] = []
    ends = []
    for member in members:
        moved.update(all_ops_in(member))
        ops += member.regions[0].blocks[0].ops()
        ends.append(ops.pop())
    escaping = []
    for member, end in zip(members, ends, strict=True):
        for result, value in zip(member.results, end.operands, strict=False):
            for user, _ in result._uses:
                if user not in moved:
                    result.replace_uses(value, only=moved.__contains__)
                    escaping.append((result, value))
                    break
            else:
                result.replace_uses(value)
    controls = [control for control in controls if control.op not in inside]
    merged = new_island(ops, [value for _, value in escaping], controls, at.where)
    merged.move_before(at)
    for (result, _), output in zip(escaping, merged.results, strict=False):
        result.replace_uses(output)
    for member, end in zip(members, ends, strict=True):
        end.erase()
        member.detach()
        if member.operands:
            member.set_operands(())
    for member in members:
        if member.results[-1]._uses:
            control_of(member).replace_uses(control_of(merged))
    return merged
