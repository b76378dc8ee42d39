"""Moving some ops of a block into a function of their own."""

from collections.abc import Sequence

from tfopt.ir import Block, Builder, FunctionType, Operation, Region, Value, functions
from tfopt.rewrite.rewiring import replace_operands


def _with_contents(ops: Sequence[Operation]) -> list[Operation]:
    return [inner for op in ops for inner in op.walk(post_order=True)]


def values_entering(ops: Sequence[Operation]) -> list[Value]:
    """The values from elsewhere that the ops use, each once, with nested uses first."""
    users = _with_contents(ops)
    inside = set(users)
    operands = dict.fromkeys(operand for user in users for operand in user.operands)
    return [each for each in operands if (each.op or (each.block and each.block.parent)) not in inside]


def values_leaving(ops: Sequence[Operation]) -> list[Value]:
    """The results of the ops that others use."""
    inside = set(_with_contents(ops))
    return [result for op in ops for result in op.results if not inside.issuperset(result.users())]


def outline_ops(name: str, ops: Sequence[Operation], call: Operation, outputs: Sequence[Value]) -> Operation:
    """Make a public function of the ops, which is in no module yet, and let `call` stand for them.

    The operands of `call` must be the `values_entering`. Its results take the outside uses of `outputs`.
    """
    users = _with_contents(ops)
    inside = set(users)
    body = Block(call.operand_types, call.where)
    arguments: dict[Value, Value] = dict(zip(call.operands, body.arguments, strict=True))
    replace_operands(users, arguments)
    for output, result in zip(outputs, call.results, strict=True):
        output.replace_uses(result, only=lambda user: user not in inside)
    for op in ops:
        body.append(op)
    Builder(body, where=call.where).op("func.return", outputs)
    type = FunctionType(call.operand_types, call.result_types)
    return functions.create(name, type, Region([body]), call.where)
