"""The `{-# ... #-}` section at the end of a file: the blobs of constants, and other tools' settings."""

from collections.abc import Iterable

from tfopt.ir.elements import Blob
from tfopt.ir.term import identifier, quote

Resources = dict[str, dict[str, str | bool]]
"""Values by owner and key."""


def spell_resources(blobs: Iterable[Blob], external: Resources, longest: int | None = None) -> str:
    """The section, or nothing if it would be empty. Values of more than `longest` characters are left out."""
    data = {blob.name: f'"0x{blob.data.hex().upper()}"' for blob in blobs if blob.data is not None}
    settings = {
        owner: {key: _spell_value(value) for key, value in values.items()}
        for owner, values in external.items()
    }
    sections = [
        _group(title, [_owner(owner, values, longest) for owner, values in owners.items()], "  ")
        for title, owners in (("dialect_resources", {"builtin": data}), ("external_resources", settings))
    ]
    body = ",\n".join(filter(None, sections))
    return f"\n{{-#\n{body}\n#-}}\n" if body else ""


def _spell_value(value: str | bool) -> str:
    return str(value).lower() if isinstance(value, bool) else quote(value)


def _owner(owner: str, values: dict[str, str], longest: int | None) -> str:
    kept = {key: text for key, text in values.items() if longest is None or len(text) <= longest}
    return _group(
        identifier(owner), [f"      {identifier(key)}: {text}" for key, text in kept.items()], "    "
    )


def _group(name: str, entries: list[str], indent: str) -> str:
    body = ",\n".join(filter(None, entries))
    return f"{indent}{name}: {{\n{body}\n{indent}}}" if body else ""
