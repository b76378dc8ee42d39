"""Loops: a variable's type must hold before the first trip, of which there may be none, and after each."""

from tfopt.dialects.tf import model_marks
from tfopt.inference.algebra import either_shape
from tfopt.inference.facts import forwarded
from tfopt.ir import Block, Operation, TensorType, Type, Value
from tfopt.opdefs.type_rules import is_handle
from tfopt.passes.shapes.control_flow import named_functions
from tfopt.passes.shapes.inference import Inference
from tfopt.passes.shapes.tables import Pushes, Results

PUSHES = Pushes()
RESULTS = Results()

_LOOPS = ("tf.While", "tf.WhileRegion")
_LIST_UPDATES = frozenset(
    f"tf.TensorList{name}" for name in ("PopBack", "PushBack", "Resize", "ScatterIntoExistingList", "SetItem")
)


@PUSHES.on(*_LOOPS)
def push_loop(inference: Inference, op: Operation) -> None:
    body = _body(inference, op)
    if body is None:
        return
    types = _entering_types(inference, op, body)
    if _may_change_shapes(op):
        types = list(map(_invariant_type, types, op.result_types, body.argument_types))
    for region in op.regions:
        inference.push_into_region(region, types)
    for function in named_functions(inference, op, "cond", "body"):
        inference.push(function, types)


@RESULTS.on(*_LOOPS)
def loop_results(inference: Inference, op: Operation) -> bool:
    body = _body(inference, op)
    if body is None:
        return not _may_change_shapes(op) and inference.merge_all(op, op.operand_types)
    types = _entering_types(inference, op, body)
    if not _may_change_shapes(op):
        return inference.merge_all(op, types)
    returned = body.terminator.operand_types
    last = _passed_by_condition(op) or list(map(_either_type, types, returned))
    return inference.merge_all(op, last)


def keeps_handle(inference: Inference, loop: Operation, index: int) -> bool:
    """Whether a loop variable is the same resource, or an update of the same list, after every trip."""
    pending = [(loop, index)]
    seen = set(pending)
    for each, position in pending:
        body = _body(inference, each)
        if body is None or _passed_by_condition(each) or position >= len(body.terminator.operands):
            return False
        value: Value | None = body.terminator.operands[position]
        trail: set[Value] = set()
        while value is not None and value.op is not None and value not in trail:
            trail.add(value)
            if value.op.name in _LOOPS and (value.op, value.index) not in seen:
                seen.add((value.op, value.index))
                pending.append((value.op, value.index))
            value = _earlier_handle(value.op, value)
        if value not in body.arguments[position : position + 1]:
            return False
    return True


def _earlier_handle(op: Operation, result: Value) -> Value | None:
    if op.name in (*_LOOPS, "tf.IdentityN") or (op.name in _LIST_UPDATES and result.index == 0):
        return op.operands[result.index]
    return forwarded(result)


def _body(inference: Inference, op: Operation) -> Block | None:
    regions = op.regions or [
        function.regions[0] for function in named_functions(inference, op, "cond", "body")
    ]
    return regions[1].entry if regions and regions[1].blocks else None


def _passed_by_condition(op: Operation) -> list[Type]:
    """A condition region may yield the values that the body and the results get."""
    return list(op.regions[0].entry.terminator.operand_types[1:]) if op.regions else []


def _may_change_shapes(op: Operation) -> bool:
    """In the dialect, a loop without `shape_invariant` promises not to. No loop of a model does."""
    return op.flag("shape_invariant") or model_marks.is_in_model(op)


def _entering_types(inference: Inference, op: Operation, body: Block) -> list[Type]:
    """The types of the operands, less what a handle holds if the body may put another in its place."""
    types = list(op.operand_types)
    columns = zip(op.operand_types, body.argument_types, body.terminator.operand_types, strict=False)
    for index, (operand, argument, returned) in enumerate(columns):
        is_in_doubt = operand.subtypes and operand.element is not returned.element
        if is_in_doubt and not keeps_handle(inference, op, index):
            types[index] = TensorType(operand.shape, argument.element)
    return types


def _invariant_type(operand: Type, result: Type, argument: Type) -> Type:
    """The type of a loop variable in every trip."""
    if operand is result:
        return operand
    if operand.rank is not None and operand.rank == result.rank:
        return TensorType(either_shape(operand.shape, result.shape), _element(result, operand))
    return TensorType(argument.shape, _element(argument, operand))


def _either_type(entering: Type, returned: Type) -> Type:
    return TensorType(either_shape(entering.shape, returned.shape), entering.element)


def _element(type: Type, helper: Type) -> Type:
    """The element type, or the helper's if only that says what a handle holds."""
    return helper.element if is_handle(type) and helper.subtypes and not type.subtypes else type.element
