"""Quantization, real and simulated."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import length, same_shape, same_size, scalars, size_at
from tfopt.inference.common_rules import same_as_first, same_as_operand
from tfopt.ir import F32, Shape
from tfopt.opdefs import OpView, named_groups, require
from tfopt.opdefs.type_rules import differ, may_have_rank

TF.shape("FakeQuantWithMinMaxArgs")(same_as_operand)
TF.shape("UniformDequantize UniformQuantize UniformRequantize")(same_as_first)
TF.shape("FakeQuantWithMinMaxArgsGradient")(same_as_first)
TF.shape("QuantizeAndDequantizeV2 QuantizeAndDequantizeV3 QuantizeAndDequantizeV4")(same_as_first)


def _check_bits(op: OpView) -> None:
    require(2 <= op.integer("num_bits") <= 16, "requires num_bits to be between 2 and 16, inclusive")


def _check_range(op: OpView, rank: int) -> None:
    for name, type in zip(("min", "max"), op.operand_types[1:], strict=True):
        is_valid = type.rank is None or (type.rank == rank and type.element is F32)
        require(is_valid, f"requires {name} to be a {rank}d float tensor")


@TF.verifier("FakeQuantWithMinMaxVars")
def verify_with_variables(op: OpView) -> None:
    _check_range(op, 0)
    _check_bits(op)


@TF.shape("FakeQuantWithMinMaxVars")
def fake_quant_shape(op: ShapeView, x: Shape, low: Shape, high: Shape) -> Shape:
    scalars(low, high)
    return x


@TF.verifier("FakeQuantWithMinMaxVarsPerChannel")
def verify_per_channel(op: OpView) -> None:
    inputs, low, high = op.operand_types
    _check_range(op, 1)
    if inputs.rank == 0:
        raise op.error("requires inputs to be at least 1d float tensor")
    _check_bits(op)
    depth = inputs.shape[-1] if inputs.shape else None
    message = "requires min and max to have same size as last dimension of inputs"
    require(not differ(low.size, depth) and not differ(high.size, depth), message)


@TF.shape("FakeQuantWithMinMaxVarsPerChannel")
def fake_quant_per_channel_shape(op: ShapeView, x: Shape, low: Shape, high: Shape) -> Shape:
    same_size(size_at(x, -1), length(low), length(high))
    return x


@TF.verifier("FakeQuantWithMinMaxArgs")
def verify_with_arguments(op: OpView) -> None:
    low = op.real("min")
    high = op.real("max")
    require(not low >= high, f"range is invalid: [{low:f},{high:f}]")
    _check_bits(op)


@TF.verifier(
    "UniformQuantize UniformDequantize UniformRequantize UniformQuantizedAdd UniformQuantizedClipByValue",
    "UniformQuantizedDot UniformQuantizedDotHybrid UniformQuantizedConvolution",
    "UniformQuantizedConvolutionHybrid",
)
def verify_uniform_parameters(op: OpView) -> None:
    """Each quantized tensor has scales and zero points: one of each, or one for each place along an axis."""
    prefixes = [name.removesuffix("scales") for name in named_groups(op.operation) if name.endswith("scales")]
    for prefix in prefixes:
        scales, zero_points = op[f"{prefix}scales"].type, op[f"{prefix}zero_points"].type
        rank = int(op.integer(f"{prefix}quantization_axis") != -1)
        premise = f"quantization_axis is {'not -1' if rank else '-1'}"
        require(may_have_rank(scales, rank), f"{premise}, scales must have {rank} rank.")
        require(may_have_rank(zero_points, rank), f"{premise}, zero_points must have {rank} rank.")
        message = "scales and zero points must have same number of elements."
        require(not differ(scales.size, zero_points.size), message)


@TF.shape("FakeQuantWithMinMaxVarsGradient FakeQuantWithMinMaxVarsPerChannelGradient")
def fake_quant_grad_shape(op: ShapeView, gradient: Shape, x: Shape, low: Shape, high: Shape) -> list[Shape]:
    x = same_shape(gradient, x)
    bound = same_shape(low, high, (size_at(x, -1),) if "PerChannel" in op.name else ())
    return [x, bound, bound]
