"""XLA ops: those that take functions of scalars, slide windows, or send work to the host."""

from tfopt.errors import Error
from tfopt.inference.algebra import is_static
from tfopt.inference.facts import integers_in, literal
from tfopt.ir import Builder, Operation, TensorType, functions, report
from tfopt.ir.diagnostic import reporting_to
from tfopt.opdefs import Refusal
from tfopt.passes.shapes import xla_shapes
from tfopt.passes.shapes.control_flow import copy_constant, named_functions
from tfopt.passes.shapes.inference import Inference
from tfopt.passes.shapes.tables import Pushes, Results
from tfopt.syntax import parse

PUSHES = Pushes()
RESULTS = Results()

_SCALAR_FUNCTIONS = {
    "tf.XlaReduceWindow": ["computation"],
    "tf.XlaSelectAndScatter": ["select", "scatter"],
    "tf.XlaVariadicReduceV2": ["reducer"],
    "tf.XlaVariadicSort": ["comparator"],
}


@PUSHES.on(*_SCALAR_FUNCTIONS)
def push_scalars(inference: Inference, op: Operation) -> None:
    for function in named_functions(inference, op, *_SCALAR_FUNCTIONS[op.name]):
        scalars = [TensorType((), type.element) for type in functions.type_of(function).inputs]
        if not inference.push(function, scalars):
            return


def _literals(op: Operation, start: int, stop: int) -> list[list[int]] | None:
    """The elements of some operands, if all are constant ops."""
    found = [integers_in(literal(operand)) for operand in op.operands[start:stop]]
    return None if None in found else [each or [] for each in found]


@RESULTS.on("tf.XlaReduceWindow")
def reduce_window(inference: Inference, op: Operation) -> bool:
    source, initial = op.operand_types[:2]
    parameters = _literals(op, 2, 7)
    if not is_static(source.shape) or parameters is None:
        return False
    window, strides, base_dilations, dilations, padding = parameters
    try:
        shape = xla_shapes.windows(source.shape or (), window, strides, padding, base_dilations, dilations)
    except Refusal as error:
        raise op.op_error(str(error)) from None
    return inference.adopt(op.result, TensorType(shape, initial.element))


@RESULTS.on("tf.XlaSelectAndScatter")
def select_and_scatter(inference: Inference, op: Operation) -> bool:
    operand = op.operands[0].type
    source = op.operands[4].type
    parameters = _literals(op, 1, 4)
    if operand.shape is not None and source.shape is not None and parameters is not None:
        window, strides, padding = parameters
        try:
            shape = xla_shapes.windows(operand.shape, window, strides, padding, [], [])
        except Refusal as error:
            raise op.op_error(str(error)) from None
        if shape != source.shape:
            report(op.op_error("Source shape does not match the shape of window-reduced operand."))
    return inference.adopt(op.result, operand)


@RESULTS.on("tf.XlaConvV2")
def convolution(inference: Inference, op: Operation) -> bool:
    if not all(is_static(type.shape) for type in op.operand_types):
        return False
    image, kernel = (type.static_shape or () for type in op.operand_types[:2])
    parameters, groups = _literals(op, 2, 6), _literals(op, 6, 7)
    batch_groups = op.integer("batch_group_count", 1)
    try:
        axes = xla_shapes.dimension_numbers(op, "ConvolutionDimensionNumbers")
        xla_shapes.check_axes(image, kernel, axes)
        if groups and groups[0]:
            xla_shapes.check_groups(image, kernel, axes, groups[0][0], batch_groups)
        if parameters is None:
            return False
        shape = xla_shapes.convolution(image, kernel, axes, batch_groups, parameters)
    except Refusal as error:
        report(op.op_error(str(error)))
        return False
    elements = op.operands[0].type.element, op.result.type.element
    return inference.adopt(
        op.result, TensorType(shape, max(elements, key=lambda type: getattr(type, "width", 0)))
    )


@RESULTS.on("tf.XlaGather")
def gather(inference: Inference, op: Operation) -> bool:
    operand, indices, sizes = op.operands
    slice_sizes = integers_in(inference.facts.constant(sizes))
    if operand.type.static_shape is None or indices.type.shape is None or slice_sizes is None:
        return False
    try:
        axes = xla_shapes.dimension_numbers(op, "GatherDimensionNumbers")
        shape = xla_shapes.gather(operand.type.static_shape, indices.type.shape, slice_sizes, axes)
    except Refusal as error:
        report(op.error(str(error)))
        return False
    return inference.adopt(op.result, TensorType(shape, operand.type.element))


@RESULTS.on("tf._XlaHostComputeMlir")
def host_module(inference: Inference, op: Operation) -> bool:
    """The results are those of the function in the attribute, given the operands' types."""
    try:
        with reporting_to(lambda diagnostic: None):
            module = parse(op.string("host_mlir_module", ""))
    except Error:
        return False
    function = inference.symbols.of(module).function("host_func")
    if function is None:
        return False
    inference.apart().enter(function, op.operand_types)
    return inference.adopt_all(op, functions.type_of(function).results)


@RESULTS.on("tf.XlaHostCompute")
def host_graph(inference: Inference, op: Operation) -> bool:
    """The function that describes the host's work learns the operands' types and constants."""
    for function in named_functions(inference, op, "shape_inference_graph"):
        receivers = function.walk("tf._XlaRecvAtHost")
        if receivers:
            builder = Builder.at_start(function.body)
            for _, operand, received in zip(
                function.body.arguments, op.operands, receivers[0].results, strict=False
            ):
                copy_constant(inference, operand, received, builder)
            inference.unsettle(function)
            inference.enter(function, op.operand_types)
    return False
