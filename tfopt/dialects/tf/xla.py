"""Ops that stand for XLA's own: some take functions of scalars, slide windows, or send work to the host."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tfopt.dialects.tf import TF, xla_checks, xla_shapes
from tfopt.inference import ShapeView
from tfopt.inference.algebra import is_static, unknown
from tfopt.inference.common_rules import forwarded, scalar_result
from tfopt.inference.hooks import OWN_TYPES, PUSH, REFINE
from tfopt.inference.vectors import few_integers_of, literal_integers
from tfopt.ir import (
    Builder,
    Operation,
    Shape,
    ShapeAttr,
    TensorType,
    Type,
    functions,
    report,
)
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import cast_compatible
from tfopt.opdefs.verifier.hooks import ON_ENTRY
from tfopt.opdefs.verifier.messages import inference_error

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver

_SCALAR_FUNCTIONS = {
    "tf.XlaReduceWindow": ["computation"],
    "tf.XlaSelectAndScatter": ["select", "scatter"],
    "tf.XlaVariadicReduceV2": ["reducer"],
    "tf.XlaVariadicSort": ["comparator"],
}

TF.shape("XlaSharding")(forwarded)


@TF.on(REFINE, "XlaSharding")
def refine_sharding(solver: "Solver", op: Operation) -> bool:
    return solver.merge_all(op, op.operand_types)


@TF.on(OWN_TYPES, "XlaSetDynamicDimensionSize")
def dynamic_dimension_types(op: OpView) -> Sequence[Type]:
    type = op.operands[0].type
    shape: Shape = unknown(type.rank)
    match type.shape, op.numbers("dim_index"):
        case tuple(sizes), [index]:
            require(0 <= index < len(sizes), f"dim_index ({index}) is out of range [0, {len(sizes)})")
            shape = (*sizes[:index], None, *sizes[index + 1 :])
    return [TensorType(shape, type.element)]


@TF.on(OWN_TYPES, "XlaBroadcastHelper")
def broadcast_helper_types(op: OpView) -> Sequence[Type]:
    """Spread the operand of lower rank to the rank of the other."""
    left, right = op.operand_types[:2]
    axes = op.numbers("broadcast_dims")
    if left.shape is None or right.shape is None or axes is None:
        return [TensorType(None, left.element), TensorType(None, right.element)]
    low, high = sorted((right.shape, left.shape), key=len)
    if not axes:
        require(
            not low or len(low) == len(high),
            "if broadcast_dims is empty, both arguments must have equal rank or at least one argument "
            "must be a scalar",
        )
        return left, right
    require(len(axes) == len(low), "broadcast_dims must have size equal to the smaller argument rank")
    sizes = {}
    for axis, size in zip(axes, low, strict=True):
        require(0 <= axis < len(high), "out of range broadcast dim")
        require(axis not in sizes, "broadcast_dims has duplicates")
        sizes[axis] = size
    spread = [sizes.get(axis, 1) for axis in range(len(high))]
    if len(left.shape) < len(right.shape):
        return TensorType(spread, left.element), right
    return left, TensorType(spread, right.element)


@TF.verifier("XlaBroadcastHelper XlaSetDynamicDimensionSize")
def verify_computed_types(op: OpView) -> None:
    compute = broadcast_helper_types if op.name == "tf.XlaBroadcastHelper" else dynamic_dimension_types
    try:
        types = compute(op)
    except Refusal as refusal:
        report(op.error(str(refusal)))
        raise Refusal("failed to infer returned types") from None
    if not all(map(cast_compatible, types, op.result_types)):
        raise inference_error(op.operation, *types)


TF.verifier("XlaConvV2")(xla_checks.verify_convolution)
TF.verifier("XlaVariadicReduce")(xla_checks.verify_uniform_reduce)
TF.verifier("_XlaHostComputeMlir")(xla_checks.verify_host_compute)
TF.on(ON_ENTRY, "XlaReduceWindow")(xla_checks.verify_window_reducer)
TF.verifier("XlaReduceWindow")(xla_checks.verify_reduce_window)
TF.on(ON_ENTRY, "XlaSelectAndScatter")(xla_checks.verify_select_and_scatter_functions)
TF.verifier("XlaSelectAndScatter")(xla_checks.verify_select_and_scatter)
TF.on(ON_ENTRY, "XlaVariadicReduceV2 XlaVariadicSort")(xla_checks.verify_single_block_function)
TF.verifier("XlaVariadicReduceV2")(xla_checks.verify_variadic_reduce)
TF.verifier("XlaVariadicSort")(xla_checks.verify_variadic_sort)


@TF.on(PUSH, "XlaReduceWindow XlaSelectAndScatter XlaVariadicReduceV2 XlaVariadicSort")
def push_scalars(solver: "Solver", op: Operation) -> None:
    for function in solver.functions_of(op, *_SCALAR_FUNCTIONS[op.name]):
        scalars = [TensorType((), type.element) for type in functions.type_of(function).inputs]
        if not solver.push(function, scalars):
            return


def _literals(op: Operation, start: int, stop: int) -> list[list[int]] | None:
    """The elements of some operands, if all are constant ops."""
    found = [literal_integers(operand) for operand in op.operands[start:stop]]
    return None if None in found else [each or [] for each in found]


@TF.on(REFINE, "XlaReduceWindow")
def refine_reduce_window(solver: "Solver", op: Operation) -> bool:
    source, initial = op.operand_types[:2]
    parameters = _literals(op, 2, 7)
    if not is_static(source.shape) or parameters is None:
        return False
    window, strides, base_dilations, dilations, padding = parameters
    try:
        shape = xla_shapes.windows(source.shape or (), window, strides, padding, base_dilations, dilations)
    except Refusal as error:
        raise op.op_error(str(error)) from None
    return solver.adopt(op.result, TensorType(shape, initial.element))


@TF.on(REFINE, "XlaSelectAndScatter")
def refine_select_and_scatter(solver: "Solver", op: Operation) -> bool:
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
    return solver.adopt(op.result, operand)


@TF.on(REFINE, "XlaConvV2")
def refine_xla_convolution(solver: "Solver", op: Operation) -> bool:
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
    return solver.adopt(
        op.result, TensorType(shape, max(elements, key=lambda type: getattr(type, "width", 0)))
    )


@TF.on(REFINE, "XlaGather")
def refine_xla_gather(solver: "Solver", op: Operation) -> bool:
    operand, indices, sizes = op.operands
    slice_sizes = few_integers_of(solver.facts.constant(sizes))
    if operand.type.static_shape is None or indices.type.shape is None or slice_sizes is None:
        return False
    try:
        axes = xla_shapes.dimension_numbers(op, "GatherDimensionNumbers")
        shape = xla_shapes.gather(operand.type.static_shape, indices.type.shape, slice_sizes, axes)
    except Refusal as error:
        report(op.error(str(error)))
        return False
    return solver.adopt(op.result, TensorType(shape, operand.type.element))


@TF.on(REFINE, "_XlaHostComputeMlir")
def refine_host_module(solver: "Solver", op: Operation) -> bool:
    """The results are those of the function in the attribute, given the operands' types."""
    if not op.string("host_mlir_module"):
        return False
    function = xla_checks.host_function(op)
    solver.apart().enter(function, op.operand_types)
    return solver.adopt_all(op, functions.type_of(function).results)


@TF.on(PUSH, "XlaHostCompute")
def push_host_graph(solver: "Solver", op: Operation) -> None:
    """The function that describes the host's work learns the operands' types and constants."""
    for function in solver.functions_of(op, "shape_inference_graph"):
        receivers = function.walk("tf._XlaRecvAtHost")
        if receivers:
            builder = Builder.at_start(function.body)
            for _, operand, received in zip(
                function.body.arguments, op.operands, receivers[0].results, strict=False
            ):
                solver.copy_constant(op, operand, received, builder)
            solver.unsettle(function)
            solver.enter(function, op.operand_types)


TF.shape("XlaReplicaId")(scalar_result)


@TF.shape("XlaRecvFromHost")
def received_shape(op: ShapeView) -> Shape:
    return op.attr("shape", ShapeAttr).shape
