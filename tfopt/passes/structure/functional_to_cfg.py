"""Turn each `tf.If` and `tf.While` into branches between blocks that call its functions.

    %0 = "tf.If"(%c, %x) {then_branch = @f,           cf.cond_br %is_true, ^then, ^else
                          else_branch = @g}    =>   ^then:
                                                      %0 = call @f(%x)
                                                      cf.br ^rest(%0)

Values are cast where their types differ from a function's. Only ops directly in the function's blocks are
converted, and nothing is inlined.
"""

from collections.abc import Iterable, Sequence

from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.ir import (
    I1,
    I32,
    Block,
    Builder,
    DenseArrayAttr,
    Operation,
    SymbolRefAttr,
    TensorType,
    Type,
    Value,
    functions,
)
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs.interfaces import functions_of
from tfopt.opdefs.rows import OPERAND_SEGMENTS


def run(function: Operation, *, symbols: SymbolTable) -> bool:
    region = function.regions[0]
    plans = [(block, block.ops()) for block in region.blocks]
    callees = {
        op: list(filter(None, functions_of(op, symbols)))
        for _, ops in plans
        for op in ops
        if op.name in ("tf.If", "tf.While")
    }
    if not callees:
        return False
    blocks = []
    for block, ops in plans:
        blocks.append(block)
        for op in ops:
            op.detach()
        for op in ops:
            if op in callees:
                convert = _convert_if if op.name == "tf.If" else _convert_while
                blocks += convert(op, Builder(blocks[-1], where=op.where), *callees[op])
            else:
                blocks[-1].append(op)
    region.set_blocks(blocks)
    return True


def _convert_if(op: Operation, head: Builder, *branches: Operation) -> list[Block]:
    """Return the new blocks. The ops after `op` go into the last."""
    condition, *inputs = op.operands
    arms = [Block() for _ in branches]
    tail = Block(op.result_types, op.where)
    _branch(head, _test(head, condition), arms, ())
    for block, branch in zip(arms, branches, strict=True):
        arm = Builder(block, where=op.where)
        _jump(arm, tail, _call(arm, branch, inputs))
    op.replace_with(tail.arguments)
    return [*arms, tail]


def _convert_while(op: Operation, head: Builder, condition: Operation, body: Operation) -> list[Block]:
    test, step, tail = (
        Builder(Block(functions.type_of(function).inputs, op.where), where=op.where)
        for function in (condition, body, body)
    )
    _jump(head, test.block, op.operands)
    goes_on = _test(test, *_call(test, condition, test.block.arguments))
    carried = _fit(test, test.block.arguments, step.block.argument_types)
    _branch(test, goes_on, [step.block, tail.block], carried)
    _jump(step, test.block, _call(step, body, step.block.arguments))
    op.replace_with(_fit(tail, tail.block.arguments, op.result_types))
    return [test.block, step.block, tail.block]


def _fit(builder: Builder, values: Iterable[Value], types: Iterable[Type]) -> list[Value]:
    return [cast_to(builder, value, type) for value, type in zip(values, types, strict=True)]


def _test(builder: Builder, condition: Value) -> Value:
    return builder.value("tensor.extract", [builder.value("tf.ToBool", [condition], TensorType((), I1))], I1)


def _call(builder: Builder, function: Operation, values: Iterable[Value]) -> Sequence[Value]:
    type = functions.type_of(function)
    callee = SymbolRefAttr(functions.name_of(function))
    return builder.op(
        "func.call", _fit(builder, values, type.inputs), type.results, {"callee": callee}
    ).results


def _jump(builder: Builder, target: Block, values: Iterable[Value]) -> None:
    passed = _fit(builder, values, target.argument_types)
    builder.insert(Operation("cf.br", passed, where=builder.where, successors=[target]))


def _branch(builder: Builder, condition: Value, targets: Sequence[Block], values: Sequence[Value]) -> None:
    operands = [condition, *values, *values]
    sizes = {OPERAND_SEGMENTS: DenseArrayAttr([1, len(values), len(values)], I32)}
    builder.insert(Operation("cf.cond_br", operands, (), sizes, builder.where, successors=targets))
