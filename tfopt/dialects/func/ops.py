"""Functions, returns and calls."""

from tfopt.dialects.func import FUNC
from tfopt.ir import DictAttr, FunctionType, Operation, functions
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.opdefs import OpView, Trait, has_trait
from tfopt.opdefs.verifier.hooks import (
    ON_ARGUMENT_ATTRIBUTE,
    ON_ENTRY,
    ON_EXIT,
    ON_RESULT_ATTRIBUTE,
    ON_SYMBOLS,
)
from tfopt.opdefs.verifier.messages import quoted, unproven
from tfopt.opdefs.verifier.symbols import check_symbol


@FUNC.on(ON_ENTRY, "func")
def verify_function(op: Operation, symbols: SymbolTables) -> None:
    check_symbol(op, functions.is_declaration(op))
    check_signature(op, symbols)


def check_signature(op: Operation, symbols: SymbolTables) -> None:
    """For a function of any dialect."""
    type = functions.type_of(op)
    _check_attribute_list(op, "arg_attrs", "argument", len(type.inputs), symbols)
    _check_attribute_list(op, "res_attrs", "result", len(type.results), symbols)
    if functions.is_declaration(op) or op.body.argument_types == type.inputs:
        return
    if len(op.body.arguments) != len(type.inputs):
        raise op.op_error(f"entry block must have {len(type.inputs)} arguments to match function signature")
    for argument, expected in zip(op.body.arguments, type.inputs, strict=True):
        if argument.type is not expected:
            raise op.op_error(
                f"type of entry block argument #{argument.index}('{argument.type}') must match "
                f"the type of the corresponding argument in function signature('{expected}')"
            )


def _check_attribute_list(op: Operation, key: str, noun: str, count: int, symbols: SymbolTables) -> None:
    dictionaries = op.items(key, DictAttr)
    if dictionaries is None:
        return
    if len(dictionaries) != count:
        raise op.op_error(
            f"expects {noun} attribute array to have the same number of elements as the number of "
            f"function {noun}s, got {len(dictionaries)}, but expected {count}"
        )
    hook = ON_ARGUMENT_ATTRIBUTE if noun == "argument" else ON_RESULT_ATTRIBUTE
    for index, dictionary in enumerate(dictionaries):
        for name, value in dictionary.entries:
            if "." not in name:
                raise op.op_error(f"{noun}s may only have dialect attributes")
            if check := hook.find(name):
                check(op, index, name, value, symbols)


@FUNC.on(ON_EXIT, "func")
def verify_returns(op: Operation) -> None:
    expected = functions.type_of(op).results
    for block in op.regions[0].blocks:
        last = block.terminator
        if last.operand_types == expected or not has_trait(last, Trait.ReturnLike):
            continue
        name = functions.name_of(op)
        if len(last.operands) != len(expected):
            count = f"has {len(last.operands)} operands"
            raise last.op_error(f"{count}, but enclosing function (@{name}) returns {len(expected)}")
        for index, (found, type) in enumerate(zip(last.operand_types, expected, strict=True)):
            if found is not type:
                raise last.error(
                    f"type of return operand {index} ('{found}') doesn't match "
                    f"function result type ('{type}') in function @{name}"
                )


@FUNC.on(ON_SYMBOLS, "call")
def verify_call(op: Operation, table: SymbolTable) -> None:
    callee = table.function(op.attr("callee"))
    if callee is None:
        raise op.op_error(f"'{op.symbol('callee')}' does not reference a valid function")
    type = functions.type_of(callee)
    if len(op.operands) != len(type.inputs):
        counts = f"expected {len(type.inputs)}, but got {len(op.operands)}"
        raise op.op_error(f"incorrect number of operands for callee: {counts}")
    for index, (found, expected) in enumerate(zip(op.operand_types, type.inputs, strict=True)):
        if found is not expected:
            types = f"expected operand type '{expected}', but provided '{found}'"
            raise op.op_error(f"operand type mismatch: {types} for operand number {index}")
    if len(op.results) != len(type.results):
        counts = f"expected {len(type.results)}, but got {len(op.results)}"
        raise op.op_error(f"incorrect number of results for callee: {counts}")
    for index, (found, expected) in enumerate(zip(op.result_types, type.results, strict=True)):
        if found is not expected:
            error = op.op_error(f"result type mismatch at index {index}")
            error.note(op.where, f"      op result types: {quoted(*op.result_types)}")
            raise error.note(op.where, f"function result types: {quoted(*type.results)}")


@FUNC.verifier("call_indirect")
def verify_call_indirect(op: OpView) -> None:
    callee, *arguments = op.operand_types
    assert isinstance(callee, FunctionType)
    if callee.inputs != tuple(arguments):
        raise unproven(op.operation, "callee input types match argument types")
    if callee.results != op.result_types:
        raise unproven(op.operation, "callee result types match result types")


@FUNC.on(ON_SYMBOLS, "constant")
def verify_constant(op: Operation, table: SymbolTable) -> None:
    target = table.function(op.attr("value"))
    if target is None:
        raise op.op_error(f"reference to undefined function '{op.symbol('value')}'")
    if functions.type_of(target) is not op.result.type:
        raise op.op_error("reference to function with mismatched type")
