"""The one class of operation."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from operator import attrgetter
from typing import Any

from tfopt.ir.attributed import Attributed
from tfopt.ir.attributes import NO_ATTRIBUTES, Attribute, Attributes, DictAttr
from tfopt.ir.block import Block, Region
from tfopt.ir.cloning import copy_exactly
from tfopt.ir.diagnostic import Diagnostic, about, report
from tfopt.ir.locations import UNKNOWN_LOC, Location, Where, resolve
from tfopt.ir.signature import Signature
from tfopt.ir.types import Type
from tfopt.ir.value import Result, Value

_type_of = attrgetter("_type")


class Operation(Attributed):
    """An op, in a doubly linked list of its block.

    Read `operands`, `results`, `regions`, `block`, `previous` and `next` directly, but change them only
    through methods: those keep the use lists true, in constant time for each operand that they touch.
    `properties` is the `<{...}>` of an op that we have no definition of.
    """

    __slots__ = (
        "_order",
        "block",
        "name",
        "next",
        "operands",
        "previous",
        "properties",
        "regions",
        "results",
        "successors",
        "where",
    )
    _order: int

    def __init__(
        self,
        name: str,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        attributes: Attributes = NO_ATTRIBUTES,
        where: Where = UNKNOWN_LOC,
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
        properties: Attribute | None = None,
    ) -> None:
        """Make an op that is in no block yet. Regions that belong to another op are emptied into new ones."""
        self.name = name
        self.operands: Sequence[Value] = list(operands)
        self.results = tuple([Result(type, self, index) for index, type in enumerate(result_types)])
        self._attributes = attributes if type(attributes) is DictAttr else DictAttr(attributes)
        self._signature = None
        self.where = where
        self.regions = tuple([region._adopted_by(self) for region in regions]) if regions else ()
        self.successors = tuple(successors)
        self.properties = properties
        self.block: Block | None = None
        self.previous: Operation | None = None
        self.next: Operation | None = None
        self._link_operands()

    # What it is

    @property
    def dialect(self) -> str:
        return self.name.partition(".")[0]

    @property
    def result(self) -> Result:
        """The only result."""
        (result,) = self.results
        return result

    @property
    def operand_types(self) -> tuple[Type, ...]:
        return tuple(map(_type_of, self.operands))

    @property
    def result_types(self) -> tuple[Type, ...]:
        return tuple(map(_type_of, self.results))

    @property
    def signature(self) -> Signature:
        """An interned summary of the op: a key for anything that does not depend on which op it is."""
        if self._signature is None:
            taken, given = tuple(map(_type_of, self.operands)), tuple(map(_type_of, self.results))
            self._signature = Signature._intern(self.name, self._attributes, taken, given, self.properties)
        return self._signature

    @property
    def location(self) -> Location:
        """The location. To give it to another op, pass `where`, which spares working out the line."""
        return resolve(self.where)

    @property
    def body(self) -> Block:
        """The first block of the first region."""
        return self.regions[0].blocks[0]

    def has_uses(self) -> bool:
        for result in self.results:  # noqa: SIM110  # a generator takes thrice as long
            if result._uses:
                return True
        return False

    def users(self) -> list["Operation"]:
        """The users of all results, each once."""
        return list({user: None for result in self.results for user, _ in reversed(result._uses)})

    def __repr__(self) -> str:
        return f"<Operation {self.name} {self.location}>"

    def __deepcopy__(self, memo: dict[int, Any]) -> "Operation":
        """Copy the outermost op around this one, and return this one's twin. `clone` copies just an op."""
        memo.update(copy_exactly([self, *self.ancestors()][-1]))
        twin: Operation = memo[id(self)]
        return twin

    # Where it is

    @property
    def parent(self) -> "Operation | None":
        """The op whose region holds this one."""
        return self.block.parent if self.block else None

    def ancestors(self) -> Iterator["Operation"]:
        """The parent, its parent, and so on."""
        op = self.parent
        while op is not None:
            yield op
            op = op.parent

    def enclosing(self, *names: str) -> "Operation | None":
        """The nearest ancestor with one of these names."""
        return next((op for op in self.ancestors() if op.name in names), None)

    def contains(self, other: "Operation") -> bool:
        """Whether `other` is this op, or nested in it."""
        return other is self or self in other.ancestors()

    def is_before(self, other: "Operation") -> bool:
        """Compare two ops of one block, in amortised constant time."""
        assert self.block is not None and self.block is other.block
        self.block._number_ops()
        return self._order < other._order

    def walk(self, *names: str, post_order: bool = False) -> list["Operation"]:
        """This op and all that are nested in it, in textual order; only those so named, if names are given.

        The list is a snapshot, so edits are safe: new ops are not in it, and erased ones have no `block`.
        With `post_order`, an op comes after the ops inside it.
        """
        is_wanted = not names or self.name in names
        found = [self] if is_wanted and not post_order else []
        for region in self.regions:
            found += region.walk(*names, post_order=post_order) if names or post_order else region.walk()
        if is_wanted and post_order:
            found.append(self)
        return found

    # Changing it

    def set_operand(self, index: int, value: Value) -> None:
        operands: list[Value] = self.operands  # type: ignore[assignment]
        old = operands[index]
        if old is not value:
            use = (self, index % len(operands))
            old._drop_use(use)
            value._uses.append(use)
            operands[index] = value
            if old._type is not value._type:
                self._signature = None

    def set_operands(self, values: Iterable[Value]) -> None:
        values = list(values)
        for index, operand in enumerate(self.operands):
            operand._drop_use((self, index))
        self.operands = values
        self._signature = None
        self._link_operands()

    def add_operands(self, values: Iterable[Value]) -> None:
        """Append operands, at no cost for those that are there."""
        operands: list[Value] = self.operands  # type: ignore[assignment]
        for value in list(values):
            value._uses.append((self, len(operands)))
            operands.append(value)
        self._signature = None

    def _link_operands(self) -> None:
        for index, operand in enumerate(self.operands):
            operand._uses.append((self, index))

    def add_results(self, types: Iterable[Type]) -> Sequence[Result]:
        """Append results, and return them. Each call copies the old ones, so add many in one."""
        added = tuple(Result(type, self, index) for index, type in enumerate(types, len(self.results)))
        self.results += added
        self._signature = None
        return added

    def erase_results(self, indices: Collection[int]) -> None:
        """Drop results that have no uses."""
        doomed = set(indices)
        self.results = tuple(result for result in self.results if result.index not in doomed)
        for index, result in enumerate(self.results):
            result.index = index
        self._signature = None

    def replace_with(self, values: Iterable[Value]) -> None:
        """Point the uses of each result at the matching value, and erase the op."""
        for result, value in zip(self.results, list(values), strict=True):
            result.replace_uses(value)
        self.erase()

    def erase(self) -> None:
        """Remove the op and all that is in it. Uses of its results must be gone when the pass ends."""
        for op in self.walk() if self.regions else (self,):
            if op.block is not None:
                op.block._unlink(op)
            for index, operand in enumerate(op.operands):
                operand._drop_use((op, index))
            op.operands = []
            op._signature = None

    def detach(self) -> None:
        """Take the op out of its block. It keeps its operands and uses."""
        if self.block is not None:
            self.block._unlink(self)

    def move_before(self, anchor: "Operation") -> None:
        assert anchor.block is not None
        anchor.block.insert(self, before=anchor)

    def move_after(self, anchor: "Operation") -> None:
        assert anchor.block is not None
        anchor.block.insert(self, before=anchor.next)

    # Saying something about it

    def error(self, message: str) -> Diagnostic:
        """An error at this op, to raise."""
        return self._diagnostic(message, "error")

    def op_error(self, message: str) -> Diagnostic:
        """Likewise, with a message that starts `'name' op`."""
        return self.error(f"'{self.name}' op {message}")

    def warn(self, message: str) -> None:
        report(self._diagnostic(message, "warning"))

    def remark(self, message: str) -> None:
        report(self._diagnostic(message, "remark"))

    def _diagnostic(self, message: str, severity: str) -> Diagnostic:
        function = self if self.name == "func.func" else self.enclosing("func.func")
        name = function.string("sym_name", "") if function else ""
        return about(self, Diagnostic(self.where, message, severity, name))
