"""Convolutions and their gradients."""

from tfopt.dialects.tf import TF
from tfopt.ir import TensorType
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import cast_compatible, may_have_rank, window_count
from tfopt.opdefs.verifier.messages import inference_error


def _check_steps(op: OpView, rank: int) -> None:
    for key in "strides", "dilations":
        steps = op.integers(key)
        if len(steps) != rank:
            raise op.error(f"requires {key} attribute length to be {rank}")
        if min(steps) <= 0:
            raise op.error(f"requires positive {key}")


def _check_paddings(op: OpView, rank: int) -> None:
    paddings = op.operation.integers("explicit_paddings") or []
    if op.string("padding") == "EXPLICIT":
        if not paddings:
            raise op.error("requires attribute 'explicit_paddings' with 'EXPLICIT' padding mode")
        if len(paddings) != 2 * rank:
            raise op.error(f"requires explicit_paddings attribute length to be {2 * rank}")
        if min(paddings) < 0:
            raise op.error("requires non negative explicit paddings")


def _is_channels_first(op: OpView) -> bool:
    return op.string("data_format", "").startswith("NC")


def _output_sizes(op: OpView, rank: int) -> list[int | None]:
    input, filter = (type.shape or (None,) * rank for type in op.operand_types)
    strides, dilations = op.integers("strides"), op.integers("dilations")
    padding = op.string("padding")
    paddings = op.operation.integers("explicit_paddings") or []
    first = 2 if _is_channels_first(op) else 1
    sizes: list[int | None] = []
    for axis, taps in enumerate(filter[:-2], first):
        size, stride = input[axis], strides[axis]
        if size is None or taps is None:
            sizes.append(None)
        elif padding == "SAME":
            sizes.append(-(-size // stride))
        else:
            size += sum(paddings[2 * axis : 2 * axis + 2]) if padding == "EXPLICIT" else 0
            sizes.append(window_count(size, taps, stride, dilations[axis]))
            require(sizes[-1] is not None, "failed to infer returned types")
    return [input[0], filter[-1], *sizes] if _is_channels_first(op) else [input[0], *sizes, filter[-1]]


@TF.verifier("Conv2D Conv3D")
def verify_convolution(op: OpView) -> None:
    rank = 4 if op.name == "tf.Conv2D" else 5
    input, filter = op.operand_types
    if not may_have_rank(input, rank) or not may_have_rank(filter, rank):
        raise op.error(f"requires operands to be {rank}D tensor")
    _check_paddings(op, rank)
    _check_steps(op, rank)
    channels = input.shape[1 if _is_channels_first(op) else -1] if input.shape else None
    filter_channels = filter.shape[-2] if filter.shape else None
    if channels is not None and filter_channels and channels % filter_channels:
        raise Refusal(
            "requires the number of input channels to be divisible by the number of filter input channels; "
            f"found {channels} and {filter_channels}, respectively"
        )
    inferred = TensorType(_output_sizes(op, rank), input.element)
    if not cast_compatible(inferred, op.result.type):
        raise inference_error(op.operation, inferred)


@TF.verifier("Conv2DBackpropInput")
def verify_convolution_backprop_input(op: OpView) -> None:
    _, filter, backprop = op.operand_types
    require(may_have_rank(backprop, 4) and may_have_rank(filter, 4), "requires operands to be 4D tensor")
    require(may_have_rank(op.result.type, 4), "requires result to be 4D tensor")
    _check_steps(op, 4)
