"""Fitting a program with symbolic sizes, as JAX exports one, to the types of its actual arguments.

Such a program reads its sizes from its arguments, and computes the shapes of its dynamic ops from them. One
walk in order settles all: it inlines calls, evaluates the arithmetic on sizes, and applies the shape rules.
"""

from collections.abc import Sequence

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.settings import setting
from tfopt.inference.algebra import MAX_RANK, same_shape
from tfopt.inference.hooks import OWN_TYPES
from tfopt.inference.rules import infer_result_types
from tfopt.interpreter.evaluation import evaluate
from tfopt.ir import (
    Attribute,
    Block,
    Builder,
    DenseAttr,
    IntegerType,
    Operation,
    TensorType,
    Type,
    Value,
    clone,
)
from tfopt.ir.functions import is_declaration, update_type
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import OpView, Refusal, constant_of, is_pure, require
from tfopt.opdefs.interfaces import functions_of, is_branch, is_call, is_loop
from tfopt.rewrite.inlining import inline_call

_DEEPEST_CALL = 200


def refine_function(function: Operation, types: Sequence[Type]) -> None:
    """Give the arguments these types too. Raises `Refusal` if the program cannot take them.

    A loop's variables are taken to keep their shapes, so the caller must verify what comes of this.
    """
    _narrow(function.body.arguments, types)
    _refine_block(function.body, SymbolTables(), 0)
    update_type(function)


def _narrow(values: Sequence[Value], types: Sequence[Type]) -> None:
    for value, type in zip(values, types, strict=True):
        if isinstance(value.type, TensorType) and value.type is not type:
            require(value.type.element is type.element, f"is given '{type}' in place of '{value.type}'")
            shape = same_shape(value.type.shape, type.shape)
            value.type = value.type if shape == value.type.shape else TensorType(shape, type.element)


def _refine_block(block: Block, symbols: SymbolTables, depth: int) -> None:
    pending = [(op, depth) for op in reversed(block.ops())]
    while pending:
        op, depth = pending.pop()
        if is_call(op):
            require(depth < _DEEPEST_CALL, "has calls that never end")
            pending += [(each, depth + 1) for each in reversed(_inline(op, symbols))]
            continue
        for region in op.regions:
            if is_loop(op):
                _narrow(region.entry.arguments, op.operand_types)
            for inner in region.blocks:
                _refine_block(inner, symbols, depth)
        _narrow(op.results, _result_types(op))
        _settle(op)


def _inline(call: Operation, symbols: SymbolTables) -> list[Operation]:
    """The copy of the callee takes the operands' types first, so that no cast hides them."""
    (callee,) = functions_of(call, symbols)
    if callee is None or is_declaration(callee) or len(callee.regions[0].blocks) > 1:
        raise Refusal("calls a function that cannot be inlined")
    require(not callee.contains(call), "has calls that never end")
    copy = clone(callee)
    _narrow(copy.body.arguments, call.operand_types)
    _narrow(call.results, copy.body.terminator.operand_types)
    return inline_call(call, copy, move=True)


def _result_types(op: Operation) -> Sequence[Type]:
    if is_branch(op):
        outcomes = {region.entry.terminator.operand_types for region in op.regions}
        return outcomes.pop() if len(outcomes) == 1 else op.result_types
    compute = OWN_TYPES.find(op.name)
    return compute(OpView(op)) if compute else infer_result_types(op) or op.result_types


def _settle(op: Operation) -> None:
    """Replace a computation on known sizes by its value, and erase an assertion that holds."""
    if op.name == "stablehlo.custom_call" and setting(op, "call_target_name") == "shape_assertion":
        verdict = OpView(op).number(0) if op.operands else None
        require(verdict != 0, f"fails an assertion: {assertion_message(op, OpView(op).constants()[1:])}")
        if verdict and not op.results:
            op.erase()
    elif value := _known_sizes(op):
        op.replace_with([Builder.before(op).value(STABLEHLO.constant, (), op.result.type, {"value": value})])


def assertion_message(op: Operation, values: Sequence[object]) -> str:
    """That of a `shape_assertion`, with the values of its other operands filled in."""
    message = op.string("error_message", "")
    for number, value in enumerate(values):
        shown = value.splat_value() if isinstance(value, DenseAttr) else value
        message = message.replace(f"{{{number}}}", "?" if shown is None else str(shown))
    return message


def _known_sizes(op: Operation) -> Attribute | None:
    if len(op.results) != 1 or not op.operands or op.regions or not is_pure(op):
        return None
    type = op.result.type
    if not isinstance(type.element, IntegerType) or type.size is None or type.size > MAX_RANK:
        return None
    if op.name == "stablehlo.get_dimension_size":
        size = (op.operands[0].type.shape or ())[setting(op, "dimension")]
        return None if size is None else DenseAttr.of(type, [size])
    known = [constant for operand in op.operands if (constant := constant_of(operand)) is not None]
    values = evaluate(op, known) if len(known) == len(op.operands) else None
    return values[0] if values else None
