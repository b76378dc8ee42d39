"""Text to IR: the state that the grammar's actions share, and where to find each action."""

import gc
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

from tfopt import opdefs
from tfopt.ir import Attribute, Block, DictAttr, Operation, Region, Type, Value, Where
from tfopt.ir.attributes import NO_ATTRIBUTES, DistinctAttr
from tfopt.ir.elements import Blob
from tfopt.ir.locations import Source
from tfopt.ir.nesting import room_to_recurse
from tfopt.ir.term import Term
from tfopt.syntax.aliases import AliasDefinitions
from tfopt.syntax.driver import Driver
from tfopt.syntax.grammars import Production, builtin_grammar, grammar_of
from tfopt.syntax.resources import Resources
from tfopt.syntax.scopes import Name, NamedArgument, Scopes

if TYPE_CHECKING:
    from tfopt.syntax.fast_path import FastPath

TypedUses = tuple[Sequence[Name], Sequence[Type]]

_COMMON_ACTIONS = ("words", "types", "attributes", "locations", "operations")
_RARE_ACTIONS = ("affine", "elements", "quant")
_WORTH_A_FAST_PATH = 1024
"""The grammar reads a shorter text in less time than the fast path takes to load."""


@cache
def _find_action(production: Production) -> Callable[..., Any]:
    """Find the function for a rule. The first word of its name may pick a module that loads only now."""
    name, dialect = production.action, production.grammar.dialect
    if dialect and name in dialect.actions:
        return dialect.actions[name]
    prefix = name.partition("_")[0]
    for module in [prefix] if prefix in _RARE_ACTIONS else _COMMON_ACTIONS:
        actions: dict[str, Callable[..., Any]] = vars(import_module(f"tfopt.syntax.actions.{module}"))
        if name in actions:
            return actions[name]
    return lambda _, *children: list(children)


class Parser(Driver):
    def __init__(
        self, source: Source, allow_unregistered_dialects: bool = False, fast: bool | None = None
    ) -> None:
        super().__init__(source)
        self.allow_unregistered_dialects = allow_unregistered_dialects
        self.scopes = Scopes(source)
        self.aliases = AliasDefinitions(self)
        self.fast_path: FastPath | None = None
        if fast or (fast is None and len(self.text) >= _WORTH_A_FAST_PATH):
            from tfopt.syntax import fast_path

            self.fast_path = fast_path.FastPath(self)
        self.limit = len(self.text)
        self.entry_parameters: Sequence[NamedArgument] = ()
        """The arguments that a custom form has declared for the region that comes next."""
        self.awaited_locations: dict[int, str] = {}
        """The aliases of trailing locations that are not defined yet, by offset."""
        self.affine_variables: dict[str, str] = {}
        self.distinct: dict[int, DistinctAttr] = {}
        self.blobs: dict[str, Blob] = {}
        self.external_resources: Resources = {}
        self.has_added_module = False
        """Whether the text was not one module, so that one was put around it."""

    action = staticmethod(_find_action)

    @room_to_recurse()
    def parse(self, begin: int = 0, limit: int | None = None) -> Operation:
        """Read the text between two offsets as a module. It is not verified."""
        self.limit = len(self.text) if limit is None else limit
        was_collecting = gc.isenabled()
        gc.disable()  # nothing made here is garbage, and looking for it would double the time
        try:
            module: Operation = self.run("file", begin, self.limit)
        finally:
            if was_collecting:
                gc.enable()
        return module

    def here(self) -> Where:
        return self.source, self.start

    def read_ahead(self) -> None:
        """Where an op may start, let the fast path take as many as it can."""
        if self.fast_path:
            self.end = self.fast_path.read(self.end)

    def check_dialect(self, dialect: str, what: str) -> None:
        if not (self.allow_unregistered_dialects or opdefs.is_known_dialect(dialect)):
            raise self.error(f"{what}. If this is intended, please use -allow-unregistered-dialect")

    def read_in_dialect(self, symbol: str, word: str) -> Term | None:
        """Read the current type or attribute again, if the grammar of its dialect has a rule for `word`."""
        grammar = grammar_of(word[1:].partition(".")[0])
        if grammar is None or not grammar.ends(symbol)[0].accepts(word):
            return None
        term: Term = self.run(symbol, self.start, self.end, grammar)
        return term

    def resolve(self, uses: Sequence[Name], types: Sequence[Type]) -> list[Value]:
        """The values that the `use`s of a form name, which must have these types."""
        if len(uses) != len(types):
            raise self.custom_error(f"{len(uses)} operands present, but expected {len(types)}")
        return list(map(self.scopes.use, uses, types))

    def resolve_typed(self, typed_uses: TypedUses | None) -> list[Value]:
        """The values of a `typed_uses`, which may be absent."""
        return self.resolve(*typed_uses) if typed_uses else []

    def custom_error(self, message: str, offset: int | None = None) -> Exception:
        """An error in the custom form that the current rule matched."""
        name = self.text[self.start : self.end_of_name()]
        return self.error(f"custom op '{name}' {message}", offset)

    def end_of_name(self) -> int:
        return int(builtin_grammar().matcher("<BARE_ID>")(self.text, self.start, self.limit).end())

    def after_name(self) -> int:
        """The offset of the token after the name of the current custom form."""
        return self.skip_blanks(self.end_of_name())

    def create(
        self,
        name: str,
        operands: Iterable[Value] = (),
        result_types: Iterable[Type] = (),
        written: DictAttr | None = None,
        regions: Iterable[Region] = (),
        successors: Iterable[Block] = (),
        **implied: Attribute | None,
    ) -> Operation:
        """Make the op of a custom form, from its attribute dictionary and what the rest of it implies."""
        info = opdefs.lookup(name)
        attributes = (info.populated if info else NO_ATTRIBUTES) | (written or NO_ATTRIBUTES)
        attributes |= {key: value for key, value in implied.items() if value is not None}
        return Operation(name, operands, result_types, attributes, self.here(), regions, successors)

    def terminate(self, region: Region, name: str) -> Operation:
        """Return the terminator of a region's last block, adding an op called `name` if there is none."""
        if not region.blocks:
            region.set_blocks([Block()])
        block = region.blocks[-1]
        if block.last is None or not opdefs.is_terminator(block.last):
            block.append(self.create(name))
        return block.terminator
