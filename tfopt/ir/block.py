"""Blocks, which hold ops, and regions, which hold blocks."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from tfopt.ir.locations import UNKNOWN_LOC, Where
from tfopt.ir.nesting import room_to_recurse
from tfopt.ir.types import Type
from tfopt.ir.value import Argument, Value

if TYPE_CHECKING:
    from tfopt.ir.operation import Operation

_ORDER_STRIDE = 1 << 40


class Block:
    """Arguments, and a linked list of ops from `first` to `last`. Iterating takes a snapshot of the ops."""

    __slots__ = ("_is_numbered", "arguments", "first", "last", "region")

    def __init__(self, argument_types: Iterable[Type] = (), where: Where = UNKNOWN_LOC) -> None:
        self.arguments: Sequence[Argument] = ()
        self.region: Region | None = None
        self.first: Operation | None = None
        self.last: Operation | None = None
        self._is_numbered = False
        for type in argument_types:
            self.add_argument(type, where)

    @property
    def parent(self) -> "Operation | None":
        return self.region.parent if self.region else None

    @property
    def terminator(self) -> "Operation":
        """The last op, which must exist."""
        assert self.last is not None
        return self.last

    @property
    def successors(self) -> Sequence["Block"]:
        return self.last.successors if self.last else ()

    @property
    def argument_types(self) -> tuple[Type, ...]:
        return tuple([argument._type for argument in self.arguments])

    def ops(self) -> list["Operation"]:
        ops: list[Operation] = []
        op = self.first
        while True:  # Python 3.11 optimises no loop that has a condition
            if op is None:
                return ops
            ops.append(op)
            op = op.next

    def __iter__(self) -> Iterator["Operation"]:
        return iter(self.ops())

    def stream(self) -> Iterator["Operation"]:
        """The ops with no snapshot, for a reader that edits nothing: it spares a pass over a long block."""
        op = self.first
        while True:  # Python 3.11 optimises no loop that has a condition
            if op is None:
                return
            yield op
            op = op.next

    def wrapped_op(self) -> "Operation | None":
        """The only op before the terminator, if that takes exactly the op's results, in order."""
        op, last = self.first, self.last
        if op is None or last is None or op.next is not last:
            return None
        return op if last.operands == [*op.results] else None

    def ancestor_of(self, op: "Operation | None") -> "Operation | None":
        """The op of this block that is `op` or holds it, if there is one."""
        while op is not None and op.block is not self:
            op = op.parent
        return op

    def add_argument(self, type: Type, where: Where = UNKNOWN_LOC, index: int | None = None) -> Argument:
        """Append an argument, or insert it at `index`."""
        if not isinstance(self.arguments, list):
            self.arguments = []
        if index is None:
            self.arguments.append(Argument(type, self, len(self.arguments), where))
            return self.arguments[-1]
        argument = Argument(type, self, index, where)
        self.arguments.insert(index, argument)
        for later in self.arguments[index + 1 :]:
            later.index += 1
        return argument

    def erase_arguments(self, indices: Collection[int]) -> None:
        """Drop arguments that have no uses."""
        doomed = set(indices)
        self.arguments = [argument for argument in self.arguments if argument.index not in doomed]
        for index, argument in enumerate(self.arguments):
            argument.index = index

    def append(self, op: "Operation") -> None:
        self.insert(op, before=None)

    def insert(self, op: "Operation", before: "Operation | None") -> None:
        """Put `op` in front of `before`, or at the end, taking it from wherever it was."""
        if op is before:
            return
        if op.block is not None:
            op.block._unlink(op)
        previous = self.last if before is None else before.previous
        op.block = self
        op.previous = previous
        op.next = before
        if previous is None:
            self.first = op
        else:
            previous.next = op
        if before is None:
            self.last = op
        else:
            before.previous = op
        if self._is_numbered:
            _number_new_op(op)

    def clear(self) -> None:
        """Erase every op."""
        while self.last is not None:
            self.last.erase()

    def _unlink(self, op: "Operation") -> None:
        if op.previous is None:
            self.first = op.next
        else:
            op.previous.next = op.next
        if op.next is None:
            self.last = op.previous
        else:
            op.next.previous = op.previous
        op.block = op.previous = op.next = None

    def _number_ops(self) -> None:
        if not self._is_numbered:
            self._is_numbered = True
            for index, op in enumerate(self.ops(), 1):
                op._order = index * _ORDER_STRIDE


def _number_new_op(op: "Operation") -> None:
    """Find `op` a number between its neighbours', spreading out the next few if they are too close."""
    low = op.previous._order if op.previous else 0
    crowd = [op]
    limit = op.next
    while limit is not None and limit._order - low <= (len(crowd) + 1) ** 2:
        crowd.append(limit)
        limit = limit.next
    step = _ORDER_STRIDE if limit is None else (limit._order - low) // (len(crowd) + 1)
    for index, member in enumerate(crowd, 1):
        member._order = low + index * step


class Region:
    """A list of blocks, of which the first is the entry."""

    __slots__ = ("blocks", "parent")

    def __init__(self, blocks: Iterable[Block] = ()) -> None:
        self.parent: Operation | None = None
        self.set_blocks(blocks)

    def set_blocks(self, blocks: Iterable[Block]) -> None:
        """Make these the blocks. Ones left out are not erased: `clear` them, or put them elsewhere."""
        self.blocks: Sequence[Block] = tuple(blocks)
        for block in self.blocks:
            block.region = self

    def take_blocks(self) -> Sequence[Block]:
        """Empty the region, and return what it held."""
        blocks = self.blocks
        self.blocks = ()
        return blocks

    def _adopted_by(self, op: "Operation") -> "Region":
        region = self if self.parent is None else Region(self.take_blocks())
        region.parent = op
        return region

    @property
    def entry(self) -> Block:
        return self.blocks[0]

    def walk(self, *names: str, post_order: bool = False) -> list["Operation"]:
        """A snapshot of the ops at every depth, as `Operation.walk` gives it."""
        found: list[Operation] = []
        wanted = frozenset(names) if names else None
        try:
            self._collect(found, wanted, post_order)
        except RecursionError:  # making room for every walk would slow the many small ones
            found.clear()
            with room_to_recurse():
                self._collect(found, wanted, post_order)
        return found

    def _collect(self, found: list["Operation"], names: frozenset[str] | None, post_order: bool) -> None:
        for block in self.blocks:
            op = block.first
            while True:  # Python 3.11 optimises no loop that has a condition
                if op is None:
                    break
                if op.regions:
                    is_wanted = names is None or op.name in names
                    if is_wanted and not post_order:
                        found.append(op)
                    for region in op.regions:
                        region._collect(found, names, post_order)
                    if is_wanted and post_order:
                        found.append(op)
                elif names is None or op.name in names:
                    found.append(op)
                op = op.next

    def defines(self, value: Value) -> bool:
        """Whether `value` is defined in this region, at any depth."""
        block = value.block
        while block is not None and block.region is not self:
            parent = block.parent
            block = parent.block if parent else None
        return block is not None

    def captured_values(self) -> list[Value]:
        """The values from outside that are used inside, in the order that a post-order walk meets them."""
        entry = self.blocks[0] if self.blocks else None
        doubtful = {
            operand: None
            for op in self.walk(post_order=True)
            for operand in op.operands
            if operand.op is None or operand.op.block is not entry
        }
        return [operand for operand in doubtful if not self.defines(operand)]


def ops_in(regions: Iterable[Region]) -> list["Operation"]:
    """The ops directly in these regions."""
    return [op for region in regions for block in region.blocks for op in block.ops()]


def captured_by(op: "Operation") -> list[Value]:
    """The values from outside that the op's regions use, each once."""
    return list(dict.fromkeys(value for region in op.regions for value in region.captured_values()))


def values_defined_by(op: "Operation") -> list[Value]:
    """Its results, and the arguments of its own blocks."""
    blocks = (block for region in op.regions for block in region.blocks)
    return [*op.results, *(argument for block in blocks for argument in block.arguments)]
