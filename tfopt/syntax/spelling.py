"""Spell types, attributes and locations for the printer: each once, with aliases and elision."""

from collections.abc import Iterator

from tfopt.ir import (
    UNIT,
    DenseAttr,
    DenseResourceAttr,
    DenseStringAttr,
    Location,
    OpaqueAttr,
    SparseAttr,
    TupleType,
    Type,
)
from tfopt.ir.attributes import DistinctAttr
from tfopt.ir.elements import Blob
from tfopt.ir.term import Term
from tfopt.syntax.style import Style

LONGEST_REMEMBERED = 4000
"""Longer texts are not kept: they are constants, and seldom come twice."""

_PIECES_AT_ONCE = 500
_GAP = "\ud800"  # no text that was read from bytes holds this


def _alias_stem(term: Term) -> str | None:
    if isinstance(term, Location):
        return "#loc"
    if isinstance(term, OpaqueAttr) and term.text.startswith("affine_"):
        return "#map" if term.text.startswith("affine_map") else "#set"
    if isinstance(term, DistinctAttr) and term.value is not UNIT:
        return "#distinct"
    return "!tuple" if isinstance(term, TupleType) and len(term.types) > 16 else None


class Speller:
    """With aliases on, a first printing only finds out which are needed; `name_aliases` prepares a second."""

    def __init__(self, style: Style, use_aliases: bool) -> None:
        self._use_aliases = use_aliases
        self._elide_above = style.elide_above
        self._hex_above = style.hex_above
        self._pretty_locations = style.pretty_locations
        self._texts: dict[Term, str] = {}
        self._wanted: dict[Term, bool] = {}  # whether its definition may come after the module
        self._aliases: dict[Term, str] = {}
        self._early: set[Term] = set()
        self._distinct: dict[Term, int] = {}
        self.blobs: dict[Blob, None] = {}
        """Those of the constants that were shown."""
        self._left_out: list[DenseAttr] = []

    def show(self, term: Term) -> str:
        text = self._texts.get(term)
        if text is None:
            if self._use_aliases and _alias_stem(term):
                self._wanted[term] = False
                return self._aliases.get(term, "")
            text = self._spell(term)
            if len(text) <= LONGEST_REMEMBERED:
                self._texts[term] = text
        return text

    def trailing(self, location: Location, may_defer: bool = True) -> str:
        """Spell the location at the end of an op or of a block argument."""
        if not self._use_aliases:
            return f" {self.show(location)}"
        self._wanted[location] = may_defer and self._wanted.get(location, True)
        alias = self._aliases.get(location, "")
        if alias and self._pretty_locations:
            return f" {self._spell(location)}"
        return f" loc({alias})" if may_defer or not alias else f" {self._spell(location)}"

    def _spell(self, term: Term) -> str:
        if self._is_too_large(term):
            assert isinstance(term, DenseAttr | DenseStringAttr | SparseAttr)
            return f"dense_resource<__elided__> : {self.show(term.type)}"
        if isinstance(term, DistinctAttr):
            return term.spell(self.show, self._distinct.setdefault(term, len(self._distinct)))
        if isinstance(term, DenseResourceAttr):
            self.blobs[term.blob] = None
        if isinstance(term, DenseAttr) and term.is_large:
            self._left_out.append(term)
            return f"dense<{_GAP}{len(self._left_out) - 1}{_GAP}> : {self.show(term.type)}"
        if isinstance(term, DenseAttr):
            return f"dense<{term.spell_literal(self._hex_above)}> : {self.show(term.type)}"
        if isinstance(term, SparseAttr):
            return term.spell(self.show, self._hex_above)
        if self._pretty_locations and isinstance(term, Location):
            from tfopt.syntax.pretty_locations import spell_pretty

            return spell_pretty(term, self.show)
        return term.spell(self.show)

    def fill_gaps(self, pieces: list[str]) -> Iterator[str]:
        """Put in the large constants, as they are asked for. `show` leaves them out, lest all be in memory.

        Short pieces come joined, so each that this gives is worth a write.
        """
        for start in range(0, len(pieces), _PIECES_AT_ONCE):
            text = "".join(pieces[start : start + _PIECES_AT_ONCE])
            for index, part in enumerate(text.split(_GAP) if self._left_out else [text]):
                yield from self._left_out[int(part)].literal_pieces(self._hex_above) if index % 2 else [part]

    def _is_too_large(self, term: Term) -> bool:
        if self._elide_above is None:
            return False
        if isinstance(term, SparseAttr):
            return self._is_too_large(term.indices) or self._is_too_large(term.stored)
        return (
            isinstance(term, DenseAttr | DenseStringAttr)
            and not term.is_splat
            and term.size > self._elide_above
        )

    def name_aliases(self) -> bool:
        """Name what was met and needs an alias, the shallowest first. Return whether there is any."""
        if not self._wanted:
            return False
        depths: dict[Term, int] = {}
        early = self._early

        def visit(term: Term, may_defer: bool) -> int:
            if term not in depths or not (may_defer or term in early):
                depths.setdefault(term, 0)
                early.update([] if may_defer else [term])
                deepest = max([visit(child, may_defer) for child in _children(term)], default=0)
                depths[term] = deepest + 1 if deepest or _alias_stem(term) else 0
            return depths[term]

        for term, may_defer in self._wanted.items():
            visit(term, may_defer)
        stems = {term: stem for term in depths if (stem := _alias_stem(term))}
        counts = dict.fromkeys(stems.values(), 0)
        for term in sorted(stems, key=lambda term: (depths[term], not isinstance(term, Type), stems[term])):
            self._aliases[term] = f"{stems[term]}{counts[stems[term]] or ''}"
            counts[stems[term]] += 1

        self._texts.clear()
        self._distinct.clear()
        return True

    def definitions(self, early: bool) -> Iterator[str]:
        """The lines that define aliases before the module, or after it."""
        for term, alias in self._aliases.items():
            if (term in self._early) == early:
                yield f"{alias} = {self._spell(term)}\n"


def _children(term: Term) -> list[Term]:
    children: list[Term] = []

    def collect(child: Term) -> str:
        children.append(child)
        return ""

    term.spell(collect)
    return children
