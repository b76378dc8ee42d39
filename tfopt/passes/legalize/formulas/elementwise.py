"""Elementwise ops, gradients of activations, and ops that only hand a value on."""

import math

from tfopt.dialects.stablehlo.builder import HloBuilder
from tfopt.ir import I1, ComplexType, TensorType, Value
from tfopt.opdefs import OpView, require
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.passes.legalize.formulas.table import formula, known_numbers, result_shape, widened
from tfopt.passes.legalize.formulas.traced import Traced, stack, where
from tfopt.passes.legalize.tables import PORTABLE


@formula("EnsureShape")
def ensure_shape(op: OpView, x: Traced) -> Traced:
    require(shapes_compatible(x.shape, op.shape("shape")), f"always fails, since it gets '{x.value.type}'")
    return x


@PORTABLE.on("tf.FakeParam")
def fake_parameter(op: OpView, hlo: HloBuilder) -> Value:
    """Nothing reads it, so zeros will do."""
    return hlo.splat(0, TensorType(result_shape(op), op.result.type.element))


@formula("ToBool")
def to_bool(op: OpView, x: Traced) -> Traced:
    """A scalar is true unless it is 0, and any other tensor unless it is empty."""
    return x.full(all(x.shape), element=I1) if x.rank else x.differs(0)


@formula("ApproximateEqual")
def approximate_equality(op: OpView, x: Traced, y: Traced) -> Traced:
    """|x - y| <= tolerance"""
    return abs(x - y) <= op.real("tolerance")


@formula("Relu6Grad")
def relu6_gradient(op: OpView, gradient: Traced, x: Traced) -> Traced:
    """g where 0 < x < 6, else 0"""
    return where((x > 0) & (x < 6), gradient, 0)


@formula("SoftplusGrad")
def softplus_gradient(op: OpView, gradient: Traced, x: Traced) -> Traced:
    """g * sigmoid(x)"""
    return gradient * x.logistic()


@formula("ReciprocalGrad InvGrad")
def reciprocal_gradient(op: OpView, y: Traced, gradient: Traced) -> Traced:
    """-g * conj(y)^2, and 0 where g is"""
    y = y.real().complex(-y.imag()) if isinstance(y.element, ComplexType) else y
    return where(gradient.equals(0), 0, -gradient * y * y)


@formula("TruncateMod")
def truncated_remainder(op: OpView, x: Traced, y: Traced) -> Traced:
    return x.remainder(y)


@formula("PopulationCount")
def population_count(op: OpView, x: Traced) -> Traced:
    return x.popcnt().astype(op.result.type.element)


@formula("Cross")
def cross_product(op: OpView, a: Traced, b: Traced) -> Traced:
    left, right = ([each.along(-1, index) for index in range(3)] for each in (a, b))
    return stack([left[i] * right[j] - left[j] * right[i] for i, j in ((1, 2), (2, 0), (0, 1))], -1)


@formula("CumulativeLogsumexp")
def cumulative_log_sum_exp(op: OpView, x: Traced, _: Traced) -> Traced:
    """A scan that doubles its reach at each step."""
    axis = known_numbers(op, 1, "axis")[0] % x.rank
    size, turned = x.shape[axis], [axis] if op.flag("reverse") else []

    def shifted(values: Traced, count: int) -> Traced:
        edges = [(count if each == axis else 0, 0) for each in range(x.rank)]
        return values.pad(edges, -math.inf).along(axis, slice(size))

    total = widened(x).flip(*turned)
    total = shifted(total, 1) if op.flag("exclusive") else total
    for step in range(max(size - 1, 0).bit_length()):
        earlier = shifted(total, 1 << step)
        gap = where(total.equals(earlier), 0, -abs(total - earlier))
        total = total.maximum(earlier) + gap.exponential().log_plus_one()
    return total.flip(*turned).astype(x.element)
