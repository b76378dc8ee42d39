"""Working out what a composition decides from its attributes: its branches, its loops and its lists."""

import math
from collections.abc import Container, Sequence

from tfopt.dialects.scf.canonicalize import trips_of
from tfopt.dialects.tfr.values import attribute_value
from tfopt.ir import I32, FloatAttr, IntegerAttr, IntegerType, Operation, StringAttr, Value, clone
from tfopt.opdefs import constant_of
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import CanonicalRules, Outcome, Rule, RuleSet

MOST_OPS = 50_000
"""How many ops unrolling may make in one run, and how many one custom op may grow to."""

_LEAST, _MOST = -128, 127
_ACTIVATION_BOUNDS = {"NONE": (None, None), "RELU": (0, None), "RELU6": (0, 6), "RELU_N1_TO_1": (-1, 1)}

ACTIVATION_RULES = RuleSet()


@ACTIVATION_RULES.on("tfr.quant_act_range")
def range_of_activation(op: Operation, rewriter: Rewriter) -> Outcome:
    """quant_act_range(name, scale, zero_point)  =>  the activation's bounds, quantized to 8 bits"""
    match [constant_of(operand) for operand in op.operands]:
        case [StringAttr("NONE"), _, _]:
            rewriter.matched(op.operands[0])
            bounds = [_LEAST, _MOST]
        case [StringAttr(name), FloatAttr() as scale, IntegerAttr(zero_point)] if (
            name in _ACTIVATION_BOUNDS and abs(scale.value) > 0
        ):
            rewriter.matched(*op.operands)
            bounds = [
                _MOST if bound is None else _quantized(bound, scale.value, zero_point)
                for bound in _ACTIVATION_BOUNDS[name]
            ]
        case _:
            return None
    builder = rewriter.before(op)
    return [
        builder.value("tfr.constant_tensor", [attribute_value(builder, IntegerAttr(bound, I32))], type)
        for bound, type in zip(bounds, op.result_types, strict=True)
    ]


def _quantized(number: float, scale: float, zero_point: int) -> int:
    steps = number / scale
    rounded = int(math.copysign(math.floor(abs(steps) + 0.5), steps))
    return min(max(rounded + zero_point, _LEAST), _MOST)


def simplify(function: Operation, extra: RuleSet, *, only_present: bool) -> None:
    """Fold all ops, but rewrite no `tf` op.

    With `only_present`, as in TensorFlow, only the kinds of op that the function has now are canonicalized.
    """
    names = {op.name for op in function.walk()} if only_present else None
    apply_greedily(function, _Rules(extra, names))


class _Rules:
    def __init__(self, extra: RuleSet, names: Container[str] | None) -> None:
        self._extra = extra
        self._names = names
        self._canonical = CanonicalRules()
        self._room = MOST_OPS

    def rules_for(self, name: str) -> Sequence[Rule]:
        is_wanted = not name.startswith("tf.") and (self._names is None or name in self._names)
        canonical = self._canonical.rules_for(name) if is_wanted else ()
        return [*canonical, *([self._unroll] if name == "scf.for" else ()), *self._extra.rules_for(name)]

    def _unroll(self, op: Operation, rewriter: Rewriter) -> Outcome:
        """for(constant bounds) body  =>  a copy of the body for each trip"""
        trips = trips_of(op)
        if trips is None or trips[self._room // (size := len(op.walk())) :]:
            return None
        self._room -= len(trips) * size
        builder = rewriter.before(op)
        index, *arguments = op.body.arguments
        assert isinstance(index.type, IntegerType)
        *body, terminator = op.body
        carried: Sequence[Value] = op.operands[3:]
        for trip in trips:
            copies: dict[Value, Value] = dict(zip(arguments, carried, strict=True))
            if index.has_uses():
                copies[index] = attribute_value(builder, IntegerAttr(trip, index.type))
            for inner in body:
                builder.insert(clone(inner, copies))
            carried = [copies.get(value, value) for value in terminator.operands]
        return carried
