"""The names of nodes, which ops keep in their locations."""

from collections.abc import Iterator

from tfopt.ir import CallSiteLoc, FusedLoc, Location, NameLoc, Operation, Value, Where, fuse

COLOCATED = "loc:@"


class Names:
    """The names in one scope."""

    def __init__(self, first_suffix: int = 1) -> None:
        self._first_suffix = first_suffix
        self._next_suffix: dict[str, int] = {}

    def __contains__(self, name: str) -> bool:
        return name in self._next_suffix

    def claim(self, base: str, separator: str = "") -> str:
        """`base` if it is free, and otherwise that with the separator and the next free number."""
        name = base
        while name in self._next_suffix:
            name = f"{base}{separator}{self._next_suffix[base]}"
            self._next_suffix[base] += 1
        self._next_suffix[name] = self._first_suffix
        return name


def name_in_location(located: Operation | Value) -> str:
    """The name of the node that an op came from; several are joined by `;`. It is empty if there is none."""
    where = located.where if isinstance(located, Operation) else located.location
    names = [] if isinstance(where, tuple) else list(_names_in(where))
    return ";".join(names) if any(names) else ""


def outside_calls(where: Where) -> Where:
    """The location that an op had before it was inlined."""
    while isinstance(where, CallSiteLoc):
        where = where.callee
    return where


def _names_in(location: Location) -> Iterator[str]:
    pending = [location]
    while pending:
        match pending.pop():
            case NameLoc(name):
                if not (name := name.partition("@")[0]).endswith(":"):
                    yield name
            case CallSiteLoc(callee):
                pending.append(callee)
            case FusedLoc(parts):
                pending += reversed(parts)
            case _:
                yield ""


def origins(location: Location, node: str) -> Iterator[tuple[str, str]]:
    """The nodes that a location says `node` was made from, each with its function's name, if any."""
    pending = [location]
    while pending:
        match _without_op_type(pending.pop()):
            case CallSiteLoc(callee) if isinstance(named := _without_op_type(callee), NameLoc):
                name, _, function = named.name.partition("@")
                if function or name != node:
                    yield name, function
            case FusedLoc(parts):
                pending += reversed(parts[:-1])


def _without_op_type(location: Location) -> Location:
    match location:
        case FusedLoc([NameLoc(name), *rest]) if name.endswith(":"):
            return fuse(rest)
    return location


def partner_in(entry: str) -> str:
    """The node that an entry of a `_class` attribute asks to be placed with."""
    return entry.removeprefix(COLOCATED)
