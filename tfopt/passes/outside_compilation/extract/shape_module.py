"""The copy of a group of host ops from which the compiler works out the shapes of their results."""

from collections.abc import Sequence

from tfopt.ir import Block, Builder, FunctionType, Operation, Region, Value, clone, functions
from tfopt.ir.symbols import MODULE
from tfopt.passes.outside_compilation.extract.groups import HostGroup
from tfopt.syntax.printer import to_pieces
from tfopt.syntax.style import Style


def shape_module(group: HostGroup, inputs: Sequence[Value], outputs: Sequence[Value]) -> str:
    """The text, with locations, of a module whose `@host_func` goes from the inputs to the outputs."""
    where = group.members[0].where
    body = Block([value.type for value in inputs], where)
    copies: dict[Value, Value] = dict(zip(inputs, body.arguments, strict=True))
    for op in group.inside:
        for operand in op.operands:
            if operand not in copies and not group.defines(operand):
                raise op.op_error(
                    f"uses a value of type '{operand.type}' that the device cannot supply, so the compiler "
                    "cannot work out the dynamic shapes that it gets from the host"
                )
    builder = Builder(body, where=where)
    for op in group.members:
        builder.insert(clone(op, copies))
    returned = builder.op("func.return", [copies[output] for output in outputs])
    type = FunctionType(body.argument_types, returned.operand_types)
    module = Operation(MODULE, regions=[Region([Block()])])
    module.body.append(functions.create("host_func", type, Region([body]), where))
    return "".join(to_pieces(module, Style(debug_info=True))).rstrip("\n") + "\n"
