"""Where constants live: once each, at the top of their function or of an op that KeepsConstants."""

from tfopt.ir import UNKNOWN_LOC, Attribute, Block, Builder, Operation, Type, Value
from tfopt.opdefs import Trait, by_name, find_dialect, lookup, traits_of
from tfopt.rewrite.rewriter import Rewriter


def materialize(builder: Builder, folded: Operation, value: Attribute, type: Type) -> Value:
    """Create the constant that stands for a result of `folded`."""
    dialect = find_dialect(folded.dialect)
    assert dialect is not None  # only a dialect can fold an op
    return builder.value(dialect.constant, (), type, {"value": value})


class ConstantPool:
    """Merges and hoists the constants that it is shown, which must come in textual order."""

    def __init__(self, rewriter: Rewriter) -> None:
        self._rewriter = rewriter
        self._first: dict[tuple[Block, str, Attribute | None, Type], Operation] = {}
        self._placed: set[Operation] = set()
        self.has_moved = False

    def place(self, constant: Operation) -> bool:
        """Hoist a constant and return True, or replace it with an equal one and return False.

        A leading run of constants keeps its order. Any other goes to the very front.
        """
        home = home_of(constant.block)
        key = (home, constant.name, constant.attr("value"), constant.result.type)
        first = self._first.setdefault(key, constant)
        if first is not constant:
            self._rewriter.replace(constant, first.results)
            first.where = UNKNOWN_LOC
            self.has_moved = True
            return False
        if constant.block is not home:
            constant.where = UNKNOWN_LOC
        if constant.block is not home or constant.previous not in self._placed:
            self.has_moved |= constant is not home.first
            home.insert(constant, before=home.first)
        self._placed.add(constant)
        return True


def home_of(block: Block | None) -> Block:
    """Where the constants that a block uses belong."""
    while True:
        assert block is not None and block.region is not None
        region = block.region
        if region.parent is None or region.parent.block is None or _keeps_constants(region.parent.name):
            return region.entry
        block = region.parent.block


@by_name
def _keeps_constants(name: str) -> bool:
    return Trait.KeepsConstants in traits_of(name) or may_be_isolated(name)


def may_be_isolated(name: str) -> bool:
    """Whether the regions of such an op must not be given values from outside it."""
    info = lookup(name)
    return info is None or Trait.IsIsolatedFromAbove in info.traits
