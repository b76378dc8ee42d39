"""The `tf.Xla…` ops that stand for one HLO op each."""

from collections.abc import Sequence
from typing import Any

from tfopt.dialects.stablehlo.builder import Computation, HloBuilder
from tfopt.dialects.tf.xla_shapes import dimension_numbers
from tfopt.ir import StringAttr, SymbolRefAttr, TensorType, Value
from tfopt.ir.functions import name_of, type_of
from tfopt.opdefs import OpView, Refusal, require
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import (
    constant_axis,
    constant_list,
    constant_number,
    constant_pairs,
    is_float,
    rank,
    ranked_shape,
    static_shape,
)
from tfopt.passes.legalize.tables import NATIVE

_PRECISIONS = "DEFAULT", "HIGH", "HIGHEST"
_ALGORITHMS = {1: "PHILOX", 2: "THREE_FRY", 3: "DEFAULT"}


def _fields(op: OpView, message: str) -> dict[str, Any]:
    """The serialized dimension numbers. HLO names their fields as XLA does, but for `batching`."""
    numbers = dimension_numbers(op.operation, message)
    return {
        field.name.replace("hs_batch_", "hs_batching_"): value if isinstance(value, int) else list(value)
        for field in numbers.DESCRIPTOR.fields
        for value in [getattr(numbers, field.name)]
    }


def _precisions(op: OpView) -> list[str] | None:
    from google.protobuf.message import DecodeError

    from tfopt.protos.schema import message_class

    try:
        config = message_class("PrecisionConfig", "xla").FromString(
            op.attr("precision_config", StringAttr).data
        )
    except DecodeError:
        raise Refusal("'precision_config' is not a serialized PrecisionConfig") from None
    levels = list(config.operand_precision)
    require(len(levels) in (0, 2) and set(levels) <= {0, 1, 2}, "has precisions that HLO lacks")
    return [_PRECISIONS[level] for level in levels] or None


def _calling(op: OpView, hlo: TargetBuilder, key: str) -> Computation:
    """A region that calls the function which the attribute names."""
    function = hlo.symbols.function(op.operation, op.find(key))
    if function is None:
        raise Refusal(f"has no function as '{key}'")
    type, attributes = type_of(function), {"callee": SymbolRefAttr(name_of(function))}

    def call(inner: HloBuilder, *arguments: Value) -> Sequence[Value]:
        fits = type.inputs == tuple(each.type for each in arguments) and all(
            each.rank == 0 for each in type.results
        )
        require(fits, f"requires a function of scalars as '{key}', but has one of type '{type}'")
        return inner.builder.op("func.call", arguments, type.results, attributes).results

    return call


@NATIVE.on("tf.XlaDot", "tf.XlaDotV2")
def dot(op: OpView, hlo: TargetBuilder) -> Value:
    """xla_dot(x, y)  =>  dot_general(x, y), in the result's element type"""
    x, y = (hlo.to(each, op.result.type.element) for each in op.operands)
    numbers = _fields(op, "DotDimensionNumbers")
    return hlo.value("dot_general", x, y, dot_dimension_numbers=numbers, precision_config=_precisions(op))


@NATIVE.on("tf.XlaConvV2")
def convolution(op: OpView, hlo: TargetBuilder) -> Value:
    """xla_conv(x, filter, ...)  =>  convolution(x, filter), in the result's element type"""
    x, filter = (hlo.to(each, op.result.type.element) for each in op.operands[:2])
    return hlo.convolution(
        x,
        filter,
        _fields(op, "ConvolutionDimensionNumbers"),
        padding=constant_pairs(op, "padding"),
        feature_group_count=constant_number(op, "feature_group_count"),
        batch_group_count=op.integer("batch_group_count"),
        precision_config=_precisions(op),
        **{key: constant_list(op, key) for key in ("window_strides", "lhs_dilation", "rhs_dilation")},
    )


@NATIVE.on("tf.XlaGather")
def gather(op: OpView, hlo: TargetBuilder) -> Value:
    """xla_gather(x, starts, sizes)  =>  gather(x, starts)"""
    return hlo.gather(
        *op.operands[:2],
        dimension_numbers=_fields(op, "GatherDimensionNumbers"),
        slice_sizes=constant_list(op, "slice_sizes"),
        indices_are_sorted=op.flag("indices_are_sorted"),
    )


@NATIVE.on("tf.XlaOptimizationBarrier")
def barrier(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """barrier(values)  =>  the same"""
    types = [TensorType(ranked_shape(each), each.type.element) for each in op.operands]
    require(len(types) == len(op.results), "requires a result for each operand")
    return hlo.op("optimization_barrier", *op.operands, types=types).results


@NATIVE.on("tf.XlaReducePrecision")
def reduce_precision(op: OpView, hlo: TargetBuilder) -> Value:
    """reduce_precision(x)  =>  the same"""
    return hlo.reduce_precision(
        op["operand"], **{key: op.integer(key) for key in ("exponent_bits", "mantissa_bits")}
    )


def _window(op: OpView, *more: str) -> dict[str, Any]:
    lists = {key: constant_list(op, key) for key in ("window_dimensions", "window_strides", *more)}
    return {"padding": constant_pairs(op, "padding"), **lists}


@NATIVE.on("tf.XlaReduceWindow")
def reduce_window(op: OpView, hlo: TargetBuilder) -> Value:
    """reduce_window(x, initial, ..., f)  =>  the same, with a region that calls f"""
    window = _window(op, "base_dilations", "window_dilations")
    return hlo.reduce_window(op["input"], op["init_value"], _calling(op, hlo, "computation"), **window)


@NATIVE.on("tf.XlaSelectAndScatter")
def select_and_scatter(op: OpView, hlo: TargetBuilder) -> Value:
    """select_and_scatter(x, ..., source, initial, f, g)  =>  the same, with regions that call f and g"""
    select, scatter = _calling(op, hlo, "select"), _calling(op, hlo, "scatter")
    return hlo.select_and_scatter(
        op["operand"], op["source"], op["init_value"], select, scatter, **_window(op)
    )


@NATIVE.on("tf.XlaVariadicReduceV2")
def reduce_together(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """reduce(inputs, initials, f)  =>  the same, with a region that calls f"""
    inputs, initials = op.group("inputs"), op.group("init_values")
    require(
        len(inputs) == len(initials) == len(op.results),
        "requires an initial value and a result for each input",
    )
    return hlo.reduce_together(
        inputs, initials, op.integers("dimensions_to_reduce"), _calling(op, hlo, "reducer")
    )


@NATIVE.on("tf.XlaSort")
def sort(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """sort(x)  =>  sort along the last axis, where floats are in their total order"""
    x = op["input"]
    order = "TOTALORDER" if is_float(x) else None
    return hlo.sort(
        [x], rank(x) - 1, lambda inner, a, b: inner.compare("LT", a, b, compare_type=order), False
    )


@NATIVE.on("tf.XlaVariadicSort")
def sort_together(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """sort(inputs, axis, f)  =>  the same, with a region that calls f"""
    inputs = op.group("inputs")
    require(len(inputs) == len(op.results) > 0, "requires a result for each input")
    axis = constant_axis(op, "dimension", of=inputs[0])
    return hlo.sort(inputs, axis, _calling(op, hlo, "comparator"), op.flag("is_stable"))


@NATIVE.on("tf.XlaRngBitGenerator")
def random_bits(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """rng_bit_generator(algorithm, state, shape)  =>  rng_bit_generator(state)"""
    algorithm, state = _ALGORITHMS.get(constant_number(op, "algorithm")), op["initial_state"]
    require(algorithm, "has an unknown algorithm")
    bits = TensorType(constant_list(op, "shape"), op.results[1].type.element)
    types = [TensorType(static_shape(state), state.type.element), bits]
    return hlo.op("rng_bit_generator", state, types=types, rng_algorithm=algorithm).results
