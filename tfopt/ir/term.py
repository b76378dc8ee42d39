"""What types, attributes and locations share: they are immutable, interned, and can spell themselves."""

import re
from collections.abc import Callable, Hashable, Iterable
from typing import Any, ClassVar, Self
from weakref import ref

from tfopt.ir.nesting import room_to_recurse

Show = Callable[["Term"], str]
"""Spells a nested term. It is `str`, unless the printer has aliases or elision to apply."""


class _Entry(ref[Any]):
    __slots__ = ("key",)
    key: tuple[Hashable, ...]


_LIVE: dict[tuple[Hashable, ...], _Entry] = {}
"""A `WeakValueDictionary` would do, but its methods are Python, and take longer than all else here."""


def _forget(entry: _Entry, live: dict[tuple[Hashable, ...], _Entry] = _LIVE) -> None:
    """`live` is bound here, since this still runs when Python has cleared the module at its exit."""
    if live.get(entry.key) is entry:
        del live[entry.key]


class Interned:
    """An immutable object of which equal copies are one object: compare with `is`, hash in constant time.

    A subclass lists its fields in `__match_args__`, and its `__new__` passes them to `_intern`.
    """

    __slots__ = ("__weakref__",)
    __match_args__: ClassVar[tuple[str, ...]] = ()
    _stored_as: ClassVar[tuple[str, ...]] = ()
    """The slots that hold the fields, where those are not what a pattern sees."""

    @classmethod
    def _intern(cls, *fields: Hashable) -> Self:
        key = (cls, *fields)
        entry = _LIVE.get(key)
        found: Self | None = None if entry is None else entry()
        if found is None:
            found = object.__new__(cls)
            for name, value in zip(cls._stored_as or cls.__match_args__, fields, strict=True):
                setattr(found, name, value)
            found._prepare()
            entry = _Entry(found, _forget)
            entry.key = key
            _LIVE[key] = entry
        return found

    def _prepare(self) -> None:
        """Fill in what follows from the fields."""

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return self._intern, tuple(getattr(self, name) for name in self._stored_as or self.__match_args__)


class Term(Interned):
    """A type, an attribute or a location. `str` gives its MLIR text."""

    __slots__ = ()

    def spell(self, show: Show) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        try:
            return _spell(self)
        except RecursionError:  # making room takes longer than spelling a usual term
            with room_to_recurse():
                return _spell(self)

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"


def _spell(term: Term) -> str:
    return term.spell(_spell)


def listed(terms: Iterable[Term], show: Show = str) -> str:
    return ", ".join(map(show, terms))


def to_bytes(text: str) -> bytes:
    """MLIR's strings are bytes. We hold them as UTF-8 text, with stray bytes as lone surrogates."""
    return text.encode(errors="surrogateescape")


def from_bytes(data: bytes) -> str:
    return data.decode(errors="surrogateescape")


_ESCAPES = [chr(byte) if 32 <= byte < 127 and byte != 34 else f"\\{byte:02X}" for byte in range(256)]
_ESCAPES[ord("\\")] = "\\\\"
_is_bare = re.compile(r"[A-Za-z_][A-Za-z0-9_$.]*").fullmatch


def quote(text: str) -> str:
    """Spell a string literal."""
    return f'"{to_bytes(text).decode("latin-1").translate(_ESCAPES)}"'


def identifier(name: str) -> str:
    """Spell the name of an attribute or a symbol: bare where it can be, else quoted."""
    return name if _is_bare(name) else quote(name)
