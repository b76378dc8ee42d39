"""Locations as `-mlir-pretty-debuginfo` prints them: easier to read, but not to be parsed."""

from tfopt.ir import UNKNOWN_LOC, CallSiteLoc, FileLoc, FusedLoc, Location, NameLoc
from tfopt.ir.term import Show, quote


def spell_pretty(location: Location, show: Show) -> str:
    match location:
        case FileLoc():
            return location.file + location.body(show).removeprefix(quote(location.file))
        case NameLoc(name, child):
            return quote(name) if child is UNKNOWN_LOC else f"{quote(name)}({show(child)})"
        case CallSiteLoc(callee, caller):
            is_one_frame = isinstance(callee, NameLoc) and isinstance(caller, FileLoc)
            return (" at " if is_one_frame else "\n at ").join([show(callee), show(caller)])
        case FusedLoc(parts, metadata):
            prefix = "" if metadata is None else f"<{show(metadata)}>"
            return f"{prefix}[{', '.join(map(show, parts))}]"
    return "[unknown]"
