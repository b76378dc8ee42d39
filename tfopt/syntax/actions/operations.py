"""The file, ops in generic form, regions and blocks."""

from tfopt.ir import Attribute, Block, DictAttr, FileLoc, FunctionType, Operation, Region, Type, Where
from tfopt.ir.term import Term
from tfopt.syntax.actions.locations import resolve_awaited_locations
from tfopt.syntax.actions.words import to_count, unquote
from tfopt.syntax.driver import HEX_HEAD
from tfopt.syntax.generic_form import merge_attributes
from tfopt.syntax.parser import Parser
from tfopt.syntax.scopes import Name, NamedArgument

_Resource = tuple[str, str, int]
_ResourceGroup = tuple[str, tuple[_Resource, ...]]


def file(parser: Parser, *_: object) -> Operation:
    """A file is its only op if that is a module, and else gets a module around it."""
    block = parser.scopes.finish()
    module = block.first
    if module is not None and module is block.last and module.name == "builtin.module":
        module.detach()
    else:
        parser.has_added_module = True
        module = Operation(
            "builtin.module", where=FileLoc(parser.source.name, 0, 0), regions=[Region([block])]
        )
    if parser.awaited_locations:
        resolve_awaited_locations(parser, module)
    return module


def alias_name(parser: Parser, name: str) -> str:
    parser.aliases.begin(name)
    return name


def attribute_alias(parser: Parser, name: str, value: Term) -> None:
    parser.aliases.define(name, value)


type_alias = attribute_alias


def resource(parser: Parser, name: str, value: str) -> _Resource:
    if len(value) == HEX_HEAD and value.startswith('"0x'):
        value = parser.text[parser.text.rfind(value, parser.start, parser.end) : parser.end]
    return name, value, parser.end - len(value)


def resource_group(parser: Parser, owner: str, *resources: _Resource) -> _ResourceGroup:
    return owner, resources


def metadata_section(parser: Parser, section: str, *groups: _ResourceGroup) -> None:
    from tfopt.syntax.actions.elements import fill_blob

    if section not in ("dialect_resources", "external_resources"):
        raise parser.error(f"unknown key '{section}' in file metadata dictionary")
    for owner, resources in groups:
        if section == "dialect_resources" and owner != "builtin":
            raise parser.error(f"cannot read the resources of dialect '{owner}'")
        for key, token, offset in resources:
            if section == "dialect_resources":
                fill_blob(parser, key, token, offset)
            else:
                parser.external_resources.setdefault(owner, {})[key] = _setting(parser, key, token, offset)


def _setting(parser: Parser, key: str, token: str, offset: int) -> str | bool:
    if token[0] == '"':
        return unquote(parser, token, offset)
    if token not in ("true", "false"):
        raise parser.error(f"expected a string, 'true' or 'false' for key '{key}'", offset)
    return token == "true"


def operation(
    parser: Parser, groups: list[tuple[Name, int]] | None, op: Operation, location: Where | None
) -> None:
    if groups:
        bound = sum(size for _, size in groups)
        if not op.results:
            raise parser.error("cannot name an operation with no results")
        if bound != len(op.results):
            raise parser.error(
                f"operation defines {len(op.results)} results but was provided {bound} to bind"
            )
        first = 0
        for name, size in groups:
            parser.scopes.define(name, op.results[first : first + size])
            first += size
    op.where = location or op.where
    parser.scopes.block.append(op)
    parser.read_ahead()


def result_group(parser: Parser, name: str, digits: str | None) -> tuple[Name, int]:
    size = 1 if digits is None else to_count(parser, digits, "number of results")
    if not size:
        raise parser.error("expected named operation to have at least 1 result")
    return Name(name, parser.start), size


def op_name(parser: Parser, token: str) -> str:
    name = unquote(parser, token, parser.start)
    if not name:
        raise parser.error("empty operation name is invalid")
    if "\0" in name:
        raise parser.error("null character not allowed in operation name")
    parser.check_dialect(name.partition(".")[0], "operation being parsed with an unregistered dialect")
    return name


def op_type_alias(parser: Parser, name: str) -> FunctionType:
    type = None if "." in name else parser.aliases.use(name)
    if not isinstance(type, FunctionType):
        raise parser.error("expected function type")
    return type


def generic_op(
    parser: Parser,
    name: str,
    uses: list[Name],
    successors: list[Block] | None,
    properties: Attribute | None,
    regions: list[Region] | None,
    written: DictAttr | None,
    type: FunctionType,
) -> Operation:
    if len(uses) != len(type.inputs):
        plural = "" if len(uses) == 1 else "s"
        raise parser.error(f"expected {len(uses)} operand type{plural} but had {len(type.inputs)}")
    merged = merge_attributes(name, properties, written, len(uses))
    if merged is None:
        raise parser.error(f"invalid properties {properties} for op {name}: expected a dictionary")
    attributes, properties = merged
    operands = parser.resolve(uses, type.inputs)
    return Operation(
        name, operands, type.results, attributes, parser.here(), regions or (), successors or (), properties
    )


def use(parser: Parser, name: str, suffix: str | None) -> Name:
    number = to_count(parser, suffix[1:], "result number") if suffix else 0
    return Name(f"{name}#{number}" if number else name, parser.start)


def successor(parser: Parser, name: str) -> Block:
    return parser.scopes.successor(Name(name, parser.start))


def region_start(parser: Parser) -> None:
    parameters = parser.entry_parameters
    parser.entry_parameters = ()
    parser.scopes.open_region(parameters)
    parser.read_ahead()


def region(parser: Parser, *_: None) -> Region:
    return parser.scopes.close_region()


def block_label(parser: Parser, name: str, *parameters: NamedArgument) -> None:
    parser.scopes.label(Name(name, parser.start), parameters)
    parser.read_ahead()


def block_argument(parser: Parser, name: str, type: Type, location: Where | None = None) -> NamedArgument:
    return NamedArgument(Name(name, parser.start), type, location or parser.here())
