"""Locations."""

from tfopt.ir import UNKNOWN_LOC, Attribute, CallSiteLoc, FileLoc, Location, NameLoc, Operation, Where, fuse
from tfopt.ir.term import Term
from tfopt.syntax.actions.words import to_count
from tfopt.syntax.parser import Parser


def unknown_location(parser: Parser) -> Location:
    return UNKNOWN_LOC


def file_location(parser: Parser, file: str, *digits: str | None) -> Location:
    line, column, end_line, end_column = (
        None if text is None else to_count(parser, text, "line or column", bits=32) for text in digits
    )
    end = None if end_column is None else ((line if end_line is None else end_line) or 0, end_column)
    return FileLoc(file, line or 0, column or 0, end)


def name_location(parser: Parser, name: str, child: Location | None) -> Location:
    return NameLoc(name, child or UNKNOWN_LOC)


def call_site_location(parser: Parser, callee: Location, caller: Location) -> Location:
    return CallSiteLoc(callee, caller)


def fused_location(parser: Parser, metadata: Attribute | None, *parts: Location) -> Location:
    return fuse(parts, metadata)


def location_alias(parser: Parser, name: str) -> Location:
    return _as_location(parser, parser.aliases.use(name), parser.start)


def trailing_location_alias(parser: Parser, name: str) -> Where:
    """The location, or for now the place of its alias, which `resolve_awaited_locations` replaces."""
    if (value := parser.aliases.location(name)) is not None:
        return _as_location(parser, value, parser.start)
    parser.awaited_locations[parser.start] = name
    return parser.here()


def resolve_awaited_locations(parser: Parser, module: Operation) -> None:
    def resolve(where: Where) -> Where:
        if not isinstance(where, tuple) or where[1] not in parser.awaited_locations:
            return where
        name = parser.awaited_locations[where[1]]
        if (value := parser.aliases.location(name)) is None:
            raise parser.error(f"operation location alias was never defined: '{name}'", where[1])
        return _as_location(parser, value, where[1])

    for op in module.walk():
        op.where = resolve(op.where)
        for region in op.regions:
            for block in region.blocks:
                for argument in block.arguments:
                    argument.where = resolve(argument.where)


def _as_location(parser: Parser, value: Term, offset: int) -> Location:
    if not isinstance(value, Location):
        raise parser.error(f"expected location, but found '{value}'", offset)
    return value
