"""A dialect: its rows, and the functions that it hands to the engines.

A dialect of ours is a package under `tfopt.dialects`, whose `__init__.py` makes the `Dialect`. Nothing lists
it: the first op that is read with its name loads it, and each `Hook` loads only the module that it needs.
A dialect from outside is found likewise through its entry point, or else makes its `Dialect` before that. It
may keep everything in one file.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from functools import cache, wraps
from importlib import import_module
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from tfopt import installed
from tfopt.errors import Error, suggestion
from tfopt.files import read_bytes
from tfopt.ir import Operation, Type
from tfopt.opdefs.rows import OpInfo
from tfopt.opdefs.structures import Enumeration, Structure
from tfopt.opdefs.tables import Table
from tfopt.opdefs.traits import Trait

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

_Function = TypeVar("_Function", bound=Callable[..., Any])
_Answer = TypeVar("_Answer")

_HOME = os.path.join(os.path.dirname(os.path.dirname(__file__)), "dialects")
_EVERY_OP = ""
_REWRITES = "canonicalize"

_DIALECTS: dict[str, "Dialect"] = {}
_RESETS: list[Callable[[], None]] = []
_LOADING: list[str] = []


def on_new_definition(reset: Callable[[], None]) -> None:
    """Have `reset` called whenever a plugin defines something that an earlier answer may not know of."""
    _RESETS.append(reset)


def by_name(question: Callable[[str], _Answer]) -> Callable[[str], _Answer]:
    """Cache a question about the name of an op or a dialect, until a plugin may have changed the answer."""
    cached = cache(question)
    on_new_definition(cached.cache_clear)
    return cached


def _note_new_definition() -> None:
    if not _LOADING:  # what is loaded on demand is there before anything is asked of it
        for reset in _RESETS:
            reset()


@contextmanager
def _loading(module: str) -> Iterator[None]:
    _LOADING.append(module)
    try:
        yield
    finally:
        _LOADING.pop()


class Hook(Generic[_Function]):
    """One thing that an engine asks of an op, such as its shape rule.

    `place` is the module of a dialect's package that has such functions; `{family}` stands for the section
    of the table that the op's row is in. `find(name)` gives the op's function, or else the one that its
    dialect has for every op, or None.
    """

    def __init__(self, name: str, place: str = "{family}") -> None:
        self.name = name
        self.place = place
        self.find: Callable[[str], _Function | None] = by_name(self._find)

    def _find(self, op_name: str) -> _Function | None:
        dialect = find_dialect(op_name.partition(".")[0])
        if dialect is None:
            return None
        family = dialect.family_of(op_name) if "{" in self.place else ""
        dialect.load(self.place.format(family=family))
        functions = dialect.functions(self)
        found = functions.get(op_name) or functions.get(_EVERY_OP)
        if found is None and dialect.variant_of and self.place != "forms":
            return self.find(f"{dialect.variant_of.name}.{op_name.partition('.')[2]}")
        return found


class RuleEntry(NamedTuple):
    """A rewrite rule, for the ops of these names, or for those with a trait, or else for every op."""

    rule: Callable[..., Any]
    names: tuple[str, ...]
    trait: Trait | None


class Dialect:
    """Making one registers it.

    The rows are the file `ops.table` of `package`, or else the text `rows`; `tfopt.opdefs.rows` explains the
    notation. An op without a row is an error, unless the dialect `is_open`. `constant` is the op that stands
    for a folded result. `has_trait` finds `traits` on all its ops, even on those without a row.
    A function with ops of a dialect is inlined only if that `is_inlinable`.

    The grammar of its custom forms is the file `forms.lark` of `package`, or else `grammar`, as text or as a
    `Path`; grammar/mlir.lark explains what goes in it. With `forms_of`, it shares the grammar and the actions
    of another dialect. Printers are always its own. If its types and attributes have moved to another
    dialect, `types_moved_to` names that, and the old spellings get an error that shows the new ones.

    `attributes` defines its structured attributes; any other of its attributes is kept as text. A
    `variant_of` another dialect has that one's rows under its own name, with the words in `respelled`
    replaced. It also has that one's attributes, and its functions for all hooks but those of the forms.

    `type_constraints` has the wording and the test of each constraint that rows may write as `dialect.Name`.
    """

    def __init__(
        self,
        name: str,
        *,
        package: str | None = None,
        rows: str = "",
        is_open: bool = False,
        is_inlinable: bool = False,
        constant: str = "arith.constant",
        traits: Iterable[Trait] = (),
        grammar: str | os.PathLike[str] = "",
        forms_of: "Dialect | None" = None,
        types_moved_to: str = "",
        attributes: Iterable[Structure | Enumeration] = (),
        variant_of: "Dialect | None" = None,
        respelled: Mapping[str, str] | None = None,
        type_constraints: Mapping[str, tuple[str, Callable[[Type], bool]]] | None = None,
    ) -> None:
        self.name = name
        self.package = package
        self.folder: str | None = import_module(package).__path__[0] if package else None
        self.table = Table(self.file("ops.table"), rows)
        self.variant_of = variant_of
        self.attributes: dict[str, Structure | Enumeration] = {each.mnemonic: each for each in attributes}
        if variant_of:
            self.table.inherit(variant_of.table, {f"{variant_of.name}.": f"{name}.", **(respelled or {})})
            self.attributes = variant_of.attributes | self.attributes
        self.type_constraints = type_constraints or {}
        self.is_open = is_open
        self.is_inlinable = is_inlinable
        self.constant = constant
        self.traits: dict[Trait, tuple[str, ...]] = dict.fromkeys(traits, ())
        self.forms_of = forms_of
        self.types_moved_to = types_moved_to
        self._grammar = grammar
        self.actions: dict[str, Callable[..., Any]] = {}
        self._functions: dict[Hook[Any], dict[str, Any]] = {}
        self._rewrites: list[RuleEntry] = []
        if not self.is_ours:
            self._check()
        _DIALECTS[name] = self
        _note_new_definition()

    def _check(self) -> None:
        """Our own dialects are checked by tests, and not on each run."""
        from tfopt.opdefs.row_checks import check_table

        if self.name in _own_names():
            raise Error(f"a plugin defines the dialect '{self.name}', but that name is taken")
        check_table(self.name, self.table, self.type_constraints)

    def file(self, name: str) -> str | None:
        """The path of a file in the dialect's package, if it has that file."""
        path = os.path.join(self.folder, name) if self.folder else None
        return path if path and os.path.exists(path) else None

    def load(self, module: str) -> None:
        """Import a module of the dialect's package, if there is one of that name."""
        path = module.replace(".", os.sep)
        if self.file(f"{path}.py") or self.file(path):
            name = f"{self.package}.{module}"
            with _loading(module), nullcontext() if self.is_ours else installed.loading_plugin(name):
                import_module(name)

    @property
    def is_ours(self) -> bool:
        return self.package == f"tfopt.dialects.{self.name}"

    def has_grammar(self) -> bool:
        return bool(self._grammar or self.file("forms.lark"))

    def grammar_text(self) -> bytes:
        if self._grammar and isinstance(self._grammar, str):
            return self._grammar.encode()
        return read_bytes(os.fspath(self._grammar or self.file("forms.lark") or ""))

    def family_of(self, op_name: str) -> str:
        return self.table.section_of(op_name) or "ops"

    def functions(self, hook: Hook[_Function]) -> dict[str, _Function]:
        """What has been defined so far for a hook, by op name."""
        return self._functions.setdefault(hook, {})

    def all_functions(self, hook: Hook[_Function]) -> dict[str, _Function]:
        """Likewise with every family loaded, as only listings and tests should ask."""
        for family in (*self.table.sections(), "ops"):
            self.load(hook.place.format(family=family))
        return self.functions(hook)

    def on(self, hook: Hook[Any], *names: str) -> Callable[[_Function], _Function]:
        """Decorate a hook's function for some ops: `"Add Sub"`. With none, for all that have no other."""
        ops = self._full_names(names)

        def add(function: _Function) -> _Function:
            installed.note_author(function)
            self.functions(hook).update(dict.fromkeys(ops or [_EVERY_OP], function))
            _note_new_definition()
            return function

        return add

    def _full_names(self, names: tuple[str, ...]) -> tuple[str, ...]:
        full = tuple(f"{self.name}.{word}" for each in names for word in each.split())
        for name in () if self.is_ours or self.is_open else full:
            if self.table.row(name) is None:
                known = [each.partition(".")[2] for each in self.table.names()]
                word = name.partition(".")[2]
                hint = suggestion(word.rpartition(".")[2], known)
                raise Error(f"the dialect '{self.name}' has no row for '{word}'{hint}")
        return full

    def rewrite(
        self, *names: str, trait: Trait | None = None, unless: Callable[[Operation], bool] | None = None
    ) -> Callable[[_Function], _Function]:
        """Decorate a rule of `-canonicalize` for some ops, or for the dialect's ops that have a trait.

        It is not tried on an op that `unless` accepts. `tfopt.rewrite.rule_set` says what a rule returns, and
        in which order an op's rules are tried. The function's name is the rule's, in the options of the pass.
        """

        def add(rule: _Function) -> _Function:
            installed.note_author(rule)
            guarded = wraps(rule)(lambda op, rewriter: None if unless and unless(op) else rule(op, rewriter))
            self._rewrites.append(RuleEntry(guarded if unless else rule, self._full_names(names), trait))
            _note_new_definition()
            return rule

        return add

    def rewrites(self) -> list[RuleEntry]:
        """Its rules. A package has them in `canonicalize.py`, or in the files of a folder of that name."""
        self.load(_REWRITES)
        if folder := self.file(_REWRITES):
            for file in sorted(os.listdir(folder)):
                if file.endswith(".py") and not file.startswith(("_", ".")):
                    self.load(f"{_REWRITES}.{file.removesuffix('.py')}")
        return self._rewrites

    def action(self, function: _Function) -> _Function:
        """Decorate the function that builds the rule of the same name, from a parser and its children."""
        installed.note_author(function)
        self.actions[function.__name__] = function
        return function

    def printer(self, *names: str) -> Callable[[_Function], _Function]:
        """Decorate `(printer, op)`, which writes what follows the name of these ops."""
        return self.on(PRINTER, *names)

    def verifier(self, *names: str) -> Callable[[_Function], _Function]:
        """Decorate `(op: OpView)`, which refuses an op with `require`. The op fits its row by then."""
        return self.on(VERIFIER, *names)

    def shape(self, *names: str) -> Callable[[_Function], _Function]:
        """Decorate `(op: ShapeView, *operand_shapes)`, which gives the result's shape, or a list of them."""
        return self.on(SHAPE, *names)

    def fold(self, *names: str) -> Callable[[_Function], _Function]:
        """Decorate `(op: OpView)`, which gives a value that exists already, a constant, or None."""
        return self.on(FOLD, *names)

    def kernel(self, *names: str) -> Callable[[_Function], _Function]:
        """Decorate `(*arrays, **attributes)`, which computes the op with numpy, and so folds it."""
        return self.on(KERNEL, *names)


PRINTER: Hook[Callable[..., None]] = Hook("printer", "forms")
"""See `tfopt.syntax.printer.Printer`."""

VERIFIER: Hook[Callable[..., None]] = Hook("verifier")
"""See `tfopt.opdefs.verifier.hooks`."""

SHAPE: Hook[Callable[..., Any]] = Hook("shape rule")
"""See `tfopt.inference`."""

FOLD: Hook[Callable[..., Any]] = Hook("fold")
"""See `tfopt.interpreter.folding`."""

KERNEL: Hook[Callable[..., Any]] = Hook("kernel", "kernels.{family}")
"""See `tfopt.interpreter.kernels`."""


@by_name
def find_dialect(name: str) -> Dialect | None:
    """The dialect so named, loaded if need be: one of tfopt's, or a plugin's."""
    if name in _DIALECTS:
        return _DIALECTS[name]
    if name in _own_names():
        with _loading(name):
            import_module(f"tfopt.dialects.{name}")
    elif entry := _installed().get(name):
        with installed.loading_plugin(entry.value):
            entry.load()
        if name not in _DIALECTS:
            raise Error(f"the entry point '{entry.value}' does not define the dialect '{name}'")
    return _DIALECTS.get(name)


@cache
def _installed() -> dict[str, "EntryPoint"]:
    return {entry.name: entry for entry in installed.entry_points(installed.DIALECTS)}


def has_outside_dialect() -> bool:
    return not all(dialect.is_ours for dialect in _DIALECTS.values())


@cache
def _own_names() -> list[str]:
    return sorted(name for name in os.listdir(_HOME) if name.isidentifier() and not name.startswith("_"))


def all_dialects() -> list[Dialect]:
    """Load every dialect, as only listings and tests should."""
    return list(filter(None, map(find_dialect, dict.fromkeys([*_own_names(), *_installed(), *_DIALECTS]))))


@by_name
def lookup(name: str) -> OpInfo | None:
    """The facts about an op, or None if it is not registered."""
    row = row_of(name)
    return OpInfo(name, row) if row.startswith("(") else None


def row_of(name: str) -> str:
    dialect = find_dialect(name.partition(".")[0])
    return (dialect.table.row(name) if dialect else None) or ""
