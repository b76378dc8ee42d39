"""Making one replicated computation of the parts that a function of the staggered loop calls."""

from collections.abc import Collection, Iterator

from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE, REPLICATION_INFO
from tfopt.dialects.tf.tpu_names import (
    COMPILATION_RESULT,
    METADATA,
    OUTSIDE_COMPILATION,
    REPLICATED_INPUT,
    REPLICATED_OUTPUT,
)
from tfopt.ir import I64, Attribute, Builder, DenseAttr, Operation, TensorType, Value, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.passes.embedding.outlining import CALL, rename_group
from tfopt.passes.embedding.seeds import MARK
from tfopt.rewrite.inlining import inline_call

_PLACEMENT = (REPLICATION_INFO, COMPILE_DEVICE_TYPE, MARK, OUTSIDE_COMPILATION, "device")


def merge_parts(
    function: Operation, callees: Collection[Attribute], symbols: SymbolTable, offsets: Iterator[int]
) -> None:
    """Inline the calls of `callees`. Each `tf.GlobalIterId` is shifted by the next of the `offsets`."""
    for call in _ops(function, CALL):
        if call.attr("f") in callees and (callee := symbols.function(call.attr("f"))):
            inline_call(call, callee)
    for op in _ops(function, "tf.GlobalIterId"):
        _shift(op, next(offsets))
    rename_group(function, f"{functions.name_of(function)}_repl_info")
    if statuses := _ops(function, COMPILATION_RESULT):
        metadata = _ops(function, METADATA)
        if not metadata:
            raise function.error("Expected to find TPUReplicateMetadataOps but found none.")
        for op in (*statuses[1:], *metadata[1:]):
            op.replace_with(statuses[0].results if op.results else ())
        for output in _ops(function, REPLICATED_OUTPUT):
            _remove_bridge(output, function)
    first_inputs: dict[Value, Operation] = {}
    for input in _ops(function, REPLICATED_INPUT):
        if len(input.operands) == 1 and input.operands[0].op is None:
            first = first_inputs.setdefault(input.operands[0], input)
            if first is not input:
                input.replace_with(first.results)


def _ops(function: Operation, name: str) -> list[Operation]:
    return [op for op in function.body if op.name == name]


def _shift(op: Operation, offset: int) -> None:
    builder, attributes = Builder.after(op), op.attributes.only(*_PLACEMENT)
    constant = builder.const(DenseAttr.of(TensorType((), I64), [offset]))
    constant.op.attributes |= attributes
    shifted = builder.value("tf.AddV2", [op.result, constant], op.result.type, attributes)
    op.result.replace_uses(shifted, only=lambda user: user is not shifted.op)


def _remove_bridge(output: Operation, function: Operation) -> None:
    inputs = [user for user in output.users() if user.name == REPLICATED_INPUT]
    if len(inputs) > 1:
        raise function.error("Found multiple TPUReplicatedInput ops but only expected 1.")
    if inputs and list(inputs[0].operands) == list(output.results):
        inputs[0].replace_with(output.operands)
        if not output.has_uses():
            output.erase()
