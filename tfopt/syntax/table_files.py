"""Where parse tables are kept, because making them takes a second.

Ours lie in the package: a wheel ships them, and a checkout makes them again when they are stale. Those of a
dialect from outside go in the user's cache folder. Where nothing can be written, each run makes them anew.
"""

import os
from contextlib import suppress
from typing import Any

from tfopt.errors import Error
from tfopt.files import read_bytes, write_bytes
from tfopt.opdefs import Dialect
from tfopt.syntax import tables


def load_tables(dialect: Dialect | None) -> dict[str, Any]:
    """The tables of a dialect that has a grammar, or else those of the builtin syntax alone."""
    if dialect is None:
        forms, path = b"", os.path.join(os.path.dirname(__file__), "mlir.tables")
    else:
        forms = dialect.grammar_text()
        path = os.path.join(dialect.folder or "", "forms.tables") if dialect.is_ours else _cache_path(forms)
    with suppress(Error):
        if stored := tables.unpack(read_bytes(path), forms):
            return stored
    data = _make(forms, dialect.name if dialect else "builtin")
    with suppress(Error, OSError):
        os.makedirs(os.path.dirname(path), mode=0o700, exist_ok=True)
        write_bytes(path, [data])
    return tables.unpack(data, forms) or {}


def _cache_path(forms: bytes) -> str:
    from hashlib import sha256

    from platformdirs import user_cache_dir

    name = f"{sha256(forms).hexdigest()[:32]}-{tables.common_checksum():08x}.tables"
    return os.path.join(user_cache_dir("tfopt", appauthor=False), name)


def _make(forms: bytes, dialect: str) -> bytes:
    from lark import LarkError

    try:
        return tables.make(forms, dialect)
    except (LarkError, UnicodeDecodeError) as error:
        raise Error(f"cannot read the grammar of dialect '{dialect}': {error}") from None
