"""Conditionals and loops: with functions, with regions, and as a v1 graph has them."""

from collections.abc import Mapping, Sequence
from functools import reduce

from tfopt.dialects.tf import TF, model_marks
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import SCALAR, either_shape, scalars, with_rank
from tfopt.inference.hooks import MAY_CHANGE_SHAPES
from tfopt.ir import (
    Attribute,
    FunctionType,
    IntegerType,
    Operation,
    Shape,
    SymbolRefAttr,
    TensorType,
    Type,
    functions,
)
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.ir.term import listed
from tfopt.opdefs import OpView, Refusal
from tfopt.opdefs.type_rules import cast_compatible
from tfopt.opdefs.verifier.hooks import ON_ENTRY, ON_EXIT, ON_SYMBOLS

_LOOP_PAIRS = (
    ("input", "result"),
    ("input", "condition input"),
    ("input", "body input"),
    ("result", "body result"),
    ("result", "condition input"),
    ("result", "body input"),
    ("body result", "condition input"),
    ("body result", "body input"),
    ("condition input", "body input"),
)


@TF.shape("Switch RefSwitch")
def switch_shape(op: ShapeView, data: Shape, predicate: Shape) -> list[Handle]:
    scalars(predicate)
    return [Handle(data, *op.held(0))] * 2


@TF.shape("_SwitchN")
def switch_n_shape(op: ShapeView, data: Shape, index: Shape) -> list[Handle]:
    scalars(index)
    return [Handle(data, *op.held(0))] * len(op.results)


@TF.shape("Merge RefMerge")
def merge_shape(op: ShapeView, first: Shape, *others: Shape) -> list[Shape]:
    """Whichever input arrives, and its position."""
    return [reduce(either_shape, others, first), SCALAR]


@TF.shape("Enter")
def enter_shape(op: ShapeView, data: Shape) -> Handle:
    """A loop may change the shape of anything but its constants."""
    return Handle(data if op.flag("is_constant") else None, *op.held(0))


@TF.shape("Exit NextIteration RefEnter RefExit RefNextIteration")
def next_frame_shape(op: ShapeView, data: Shape) -> Handle:
    return Handle(data, *op.held(0))


@TF.shape("LoopCond")
def loop_condition_shape(op: ShapeView, predicate: Shape) -> Shape:
    return with_rank(predicate, 0)


def _match(
    op: Operation, label: str, types: Sequence[Type], other_label: str, others: Sequence[Type]
) -> None:
    if len(types) != len(others):
        raise op.op_error(
            f"{label}s (size = {len(types)}) should have the same number of values as "
            f"{other_label}s (size = {len(others)})"
        )
    for index, (type, other) in enumerate(zip(types, others, strict=True)):
        if type is not other and not cast_compatible(type, other):
            raise op.op_error(
                f"{label} type {type} is incompatible with {other_label} type {other} at index {index}"
            )


def _check_branches(op: Operation, table: SymbolTable, branches: Mapping[str, Attribute]) -> None:
    inputs = []
    for label, reference in branches.items():
        function = table.function(reference)
        if function is None:
            raise op.op_error(f"expects {label} ({reference}) to point to a defined function")
        type = functions.type_of(function)
        _match(op, f"{label} input", type.inputs, "input", op.operand_types[1:])
        _match(op, f"{label} result", type.results, "result", op.result_types)
        inputs.append(type.inputs)
    for index, types in enumerate(zip(*inputs, strict=True)):
        if not cast_compatible(*types):
            raise op.op_error(
                f"expects all branch input type(s) ({listed(types)}) at index {index} to be cast compatible"
            )


@TF.on(ON_SYMBOLS, "If")
def verify_if(op: Operation, table: SymbolTable) -> None:
    _check_branches(op, table, {f"'{key}'": op.attributes[key] for key in ("then_branch", "else_branch")})


@TF.verifier("Case CaseRegion")
def verify_branch_index(op: OpView) -> None:
    if op.operands[0].type.rank:
        raise Refusal(f"expects 'branch_index' to be a scalar, but got '{op.operands[0].type}'")


@TF.on(ON_SYMBOLS, "Case")
def verify_case(op: Operation, table: SymbolTable) -> None:
    branches = op.items("branches", SymbolRefAttr) or []
    _check_branches(op, table, {f"branch #{index}": branch for index, branch in enumerate(branches)})


def _declared(op: ShapeView) -> list[Shape]:
    return op.shapes("output_shapes") if op.has("output_shapes") else []


@TF.shape("Case If StatelessCase StatelessIf")
def branches_shape(op: ShapeView, *inputs: Shape) -> list[Shape]:
    return _declared(op) or [None] * len(op.results)


def _check_loop(op: Operation, condition_inputs: Sequence[Type], body: FunctionType) -> None:
    types = {
        "input": op.operand_types,
        "result": op.result_types,
        "condition input": condition_inputs,
        "body input": body.inputs,
        "body result": body.results,
    }
    for first, second in _LOOP_PAIRS[1:] if op.has_attr("shape_invariant") else _LOOP_PAIRS:
        _match(op, first, types[first], second, types[second])


def _type_of_part(op: Operation, table: SymbolTable, key: str) -> FunctionType:
    function = table.function(op.attr(key))
    if function is None:
        raise op.op_error(f"{key} refers to an undefined function : {op.symbol(key)}")
    return functions.type_of(function)


@TF.on(ON_SYMBOLS, "While")
def verify_while(op: Operation, table: SymbolTable) -> None:
    condition = _type_of_part(op, table, "cond")
    body = _type_of_part(op, table, "body")
    if len(condition.results) != 1:
        raise op.op_error("requires cond function to have exactly one result")
    _check_loop(op, condition.inputs, body)


@TF.shape("While StatelessWhile")
def loop_shape(op: ShapeView, *inputs: Shape) -> list[Shape]:
    return _declared(op) or list(inputs)


@TF.on(ON_ENTRY, "CaseRegion")
def verify_case_region(op: Operation, symbols: SymbolTables) -> None:
    if not op.regions:
        raise op.op_error("expects to have at least 1 region")
    for index, region in enumerate(op.regions):
        _match(
            op, f"branch #{index} result", region.entry.terminator.operand_types, "result", op.result_types
        )


@TF.on(ON_EXIT, "IfRegion")
def verify_if_region(op: Operation) -> None:
    yielded = [region.entry.terminator.operand_types for region in op.regions]
    for index, types in enumerate(yielded):
        if len(types) != len(op.results):
            raise op.op_error(
                f"region control flow edge from Region #{index} to parent results: "
                f"source has {len(types)} operands, but target successor needs {len(op.results)}"
            )
    for label, types in zip(("then result", "else result"), yielded, strict=True):
        _match(op, label, types, "result", op.result_types)


def _is_predicate(type: Type) -> bool:
    if not isinstance(type, TensorType) or type.shape != ():
        return False
    return isinstance(type.element, IntegerType) and type.element.width == 1


@TF.on(ON_ENTRY, "WhileRegion")
def verify_while_region(op: Operation, symbols: SymbolTables) -> None:
    condition, body = (region.entry for region in op.regions)
    yielded = condition.terminator.operands
    if len(yielded) not in (1, 1 + len(condition.arguments)):
        raise op.op_error("condition should yield a tensor<i1> and forward the arguments")
    if not _is_predicate(yielded[0].type):
        raise op.op_error("condition should have a single tensor<i1> result")
    _check_loop(
        op, condition.argument_types, FunctionType(body.argument_types, body.terminator.operand_types)
    )
    if yielded[1:] and list(yielded[1:]) != list(condition.arguments):
        raise op.op_error("arguments on condition block aren't forwarded to yield")


@TF.on(MAY_CHANGE_SHAPES, "While WhileRegion")
def may_change_shapes(op: Operation) -> bool:
    """In the dialect, a loop without `shape_invariant` promises not to. No loop of a model does."""
    return op.flag("shape_invariant") or model_marks.is_in_model(op)
