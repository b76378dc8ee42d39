"""Dataset ops: their functions learn the types of the elements that they are called on."""

from collections.abc import Sequence

from tfopt.ir import Operation, ShapeAttr, TensorType, Type, TypeAttr, Value, functions, report
from tfopt.passes.shapes.control_flow import named_functions
from tfopt.passes.shapes.inference import Inference
from tfopt.passes.shapes.precision import completed
from tfopt.passes.shapes.tables import Results
from tfopt.rewrite.identity import source_of

RESULTS = Results()

_DESCRIBED = (
    "tf.BatchDatasetV2",
    "tf.MapDataset",
    "tf.ParallelMapDataset",
    "tf.ParallelMapDatasetV2",
    "tf.RepeatDataset",
    "tf.TakeDataset",
    "tf.TakeWhileDataset",
)


@RESULTS.on("tf.MapDataset", "tf.TakeWhileDataset")
def map_dataset(inference: Inference, op: Operation) -> bool:
    """The function takes an element, and then the other operands."""
    function = _own_function(inference, op, "f" if op.name == "tf.MapDataset" else "predicate")
    if function is None:
        return False
    elements = _element_types(op.operands[0])
    if elements is None:
        op.warn("unexpected dataset input; skipping function refinement")
        return False
    return _refine(inference, function, [*elements, *op.operand_types[1:]])


@RESULTS.on("tf.ReduceDataset")
def reduce_dataset(inference: Inference, op: Operation) -> bool:
    """The function takes the state, an element, and the other operands."""
    function = _own_function(inference, op, "f")
    if function is None:
        return False
    arguments = function.body.argument_types
    state = _declared_types(op)
    others = op.operand_types[1 + len(state) :]
    elements = _element_types(op.operands[0])
    if elements is None:
        elements = arguments[len(state) : len(arguments) - len(others)]
    if len(state) + len(elements) + len(others) != len(arguments):
        report(
            op.op_error("propagating shapes for ReduceDataset failed due to inconsistent number of arguments")
        )
        return False
    return _refine(inference, function, [*state, *elements, *others])


def _own_function(inference: Inference, op: Operation, attribute: str) -> Operation | None:
    """The op's function, if it has a body and no other user."""
    for function in named_functions(inference, op, attribute):
        if len(inference.users_of(function)) == 1 and not functions.is_declaration(function):
            return function
    return None


def _declared_types(op: Operation) -> list[Type]:
    pairs = zip(
        op.items("output_shapes", ShapeAttr) or (), op.items("output_types", TypeAttr) or (), strict=False
    )
    return [TensorType(shape.shape, type.value.element) for shape, type in pairs]


def _element_types(dataset: Value) -> Sequence[Type] | None:
    producer = source_of(dataset).defined_by(*_DESCRIBED)
    return None if producer is None else _declared_types(producer)


def _refine(inference: Inference, function: Operation, types: Sequence[Type]) -> bool:
    arguments = function.body.argument_types
    refined = tuple(map(completed, arguments, types))
    if len(types) != len(arguments) or refined == arguments:
        return False
    inference.push(function, refined)
    return function.body.argument_types != arguments
