"""The tf_device ops that have a custom form."""

from typing import NamedTuple

from tfopt.dialects.func.forms import print_return
from tfopt.dialects.tf_device import TF_DEVICE
from tfopt.ir import (
    I32,
    NO_ATTRIBUTES,
    DenseArrayAttr,
    DictAttr,
    FunctionType,
    IntegerAttr,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    Type,
    Value,
)
from tfopt.syntax.parser import Parser, TypedUses
from tfopt.syntax.printer import Printer
from tfopt.syntax.scopes import Name, NamedArgument

MAX_REPLICATED_RESULTS = 100_000


class _Input(NamedTuple):
    uses: list[Name]
    parameter: NamedArgument
    is_packed: bool


class _Header(NamedTuple):
    operands: list[Value]
    attributes: DictAttr
    replicas: int


def _input(
    parser: Parser, uses: list[Name], keyword: object, parameter: NamedArgument, is_packed: bool
) -> _Input:
    if keyword is None:
        what = "packed input" if is_packed else "replicated inputs"
        message = f"custom op 'tf_device.replicate' expected 'as' between {what} and block argument"
        raise parser.error(message, parameter.name.offset)
    return _Input(uses, parameter, is_packed)


@TF_DEVICE.action
def device_replicated_input(
    parser: Parser, uses: list[Name] | None, keyword: object, parameter: NamedArgument
) -> _Input:
    return _input(parser, uses or [], keyword, parameter, is_packed=False)


@TF_DEVICE.action
def device_packed_input(parser: Parser, use: Name, keyword: object, parameter: NamedArgument) -> _Input:
    return _input(parser, [use], keyword, parameter, is_packed=True)


@TF_DEVICE.action
def device_replicate_header(parser: Parser, inputs: list[_Input] | None, written: DictAttr | None) -> _Header:
    written = written or NO_ATTRIBUTES
    inputs = sorted(inputs or [], key=lambda input: input.is_packed)
    count = written.get("n")
    replicas = count.value if isinstance(count, IntegerAttr) else 0
    if replicas < 2:
        raise parser.custom_error(f"expects 'n' to be at least 2, got {replicas}", parser.after_name())
    operands: list[Value] = []
    for index, (uses, parameter, is_packed) in enumerate(inputs):
        if not is_packed and len(uses) != replicas:
            message = f"for replicated input {index} to be 'n' ({replicas}), got {len(uses)}"
            raise parser.custom_error(f"expects number of operands {message}", parser.after_name())
        operands += parser.resolve(uses, [parameter.type] * len(uses))
    packed = sum(input.is_packed for input in inputs)
    sizes = DenseArrayAttr([len(operands) - packed, packed], I32)
    parser.entry_parameters = [input.parameter for input in inputs]
    return _Header(operands, DictAttr({"operandSegmentSizes": sizes}) | written, replicas)


@TF_DEVICE.action
def device_replicate(parser: Parser, header: _Header, body: Region) -> Operation:
    if len(body.blocks) > 1:
        raise parser.custom_error("expects a single block region", parser.after_name())
    terminator = parser.terminate(body, "tf_device.return")
    if terminator.name != "tf_device.return":
        raise parser.custom_error("expects a tf_device.return terminator", parser.after_name())
    if len(terminator.operands) * header.replicas > MAX_REPLICATED_RESULTS:
        raise parser.custom_error(f"has more results than the limit of {MAX_REPLICATED_RESULTS:,}")
    types = [type for type in terminator.operand_types for _ in range(header.replicas)]
    return parser.create("tf_device.replicate", header.operands, types, header.attributes, [body])


@TF_DEVICE.printer("replicate")
def print_replicate(printer: Printer, op: Operation) -> None:
    replicas = op.integer("n", 1)
    replicated = (op.integers("operandSegmentSizes") or [0])[0]
    groups = [f"[{printer.values(op.operands[at : at + replicas])}]" for at in range(0, replicated, replicas)]
    groups += [printer.values([operand]) for operand in op.operands[replicated:]]
    printer.name_values(op.regions[0])
    inputs = [
        f"{group} as {printer.values([argument])}: {printer.show(argument.type)}"
        for group, argument in zip(groups, op.body.arguments, strict=True)
    ]
    printer.write(
        f"({', '.join(inputs)})" if inputs else "", printer.attributes(op, "operandSegmentSizes"), " "
    )
    printer.region(op.regions[0])


@TF_DEVICE.action
def device_return(parser: Parser, written: DictAttr | None, values: TypedUses | None) -> Operation:
    return parser.create("tf_device.return", parser.resolve_typed(values), (), written)


TF_DEVICE.printer("return")(print_return)


@TF_DEVICE.action
def device_remote_run(
    parser: Parser, host: str, callee: str, uses: list[Name], written: DictAttr | None, type: FunctionType
) -> Operation:
    operands = parser.resolve(uses, type.inputs)
    return parser.create(
        "tf_device.remote_run",
        operands,
        type.results,
        written,
        host=StringAttr(host),
        callee=SymbolRefAttr(callee),
    )


@TF_DEVICE.printer("remote_run")
def print_remote_run(printer: Printer, op: Operation) -> None:
    printer.write(f" {op.attr('host')} {op.attr('callee')}({printer.values(op.operands)})")
    printer.write(printer.attributes(op, "host", "callee"), " : ", printer.function_type(op))


@TF_DEVICE.action
def device_send(
    parser: Parser, use: Name, key: str, host: str, written: DictAttr | None, type: Type
) -> Operation:
    operands = parser.resolve([use], [type])
    return parser.create(
        "tf_device.send", operands, (), written, key=StringAttr(key), dst_host=StringAttr(host)
    )


@TF_DEVICE.printer("send")
def print_send(printer: Printer, op: Operation) -> None:
    printer.write(f" {printer.values(op.operands)} {op.attr('key')} {op.attr('dst_host')}")
    printer.write(printer.attributes(op, "key", "dst_host"), " : ", printer.types(op.operand_types))


@TF_DEVICE.action
def device_receive(parser: Parser, key: str, host: str, written: DictAttr | None, type: Type) -> Operation:
    return parser.create(
        "tf_device.receive", (), [type], written, key=StringAttr(key), src_host=StringAttr(host)
    )


@TF_DEVICE.printer("receive")
def print_receive(printer: Printer, op: Operation) -> None:
    printer.write(f" {op.attr('key')} {op.attr('src_host')}", printer.attributes(op, "key", "src_host"))
    printer.write(" : ", printer.types(op.result_types))
