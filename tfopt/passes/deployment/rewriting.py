"""What the rules of this family share: how they are run, and how they read and make constants."""

from collections.abc import Sequence

from tfopt.dialects.tf.node_names import name_in_location
from tfopt.ir import DenseAttr, NameLoc, Operation, Value
from tfopt.opdefs import constant_of
from tfopt.passes.deployment.pruning import erase_unneeded
from tfopt.passes.deployment.straightening import straight_functions
from tfopt.passes.deployment.strip import follow_callees, settle_result_types
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rule_set import Rules

_QUANTIZERS = frozenset(
    (
        *(f"tf.FakeQuantWithMinMax{kind}" for kind in ("Args", "Vars", "VarsPerChannel")),
        *(f"tf.QuantizeAndDequantize{version}" for version in ("", "V2", "V3", "V4")),
    )
)


def rewrite_function(function: Operation, rules: Rules) -> None:
    apply_greedily(function, rules, top_down=True, region_simplify="disabled", unfolded=_QUANTIZERS)
    erase_unneeded(function)
    settle_result_types(function)


def rewrite_module(module: Operation, rules: Rules) -> bool:
    for function in straight_functions(module):
        rewrite_function(function, rules)
    follow_callees(module)
    return True


def is_all(value: Value, number: float) -> bool:
    constant = constant_of(value)
    return isinstance(constant, DenseAttr) and constant.is_splat and constant.splat_value() == number


def is_scalar(value: Value, number: float) -> bool:
    return is_all(value, number) and getattr(constant_of(value), "shape", None) == ()


def both_orders(op: Operation) -> Sequence[Sequence[Value]]:
    return op.operands, op.operands[::-1]


def sole_producer(value: Value, *names: str) -> Operation | None:
    """The op of one of these names that gives the value, if nothing else uses that."""
    return value.defined_by(*names) if value.has_one_use() else None


def named_after(op: Operation, part: str) -> NameLoc:
    """The location for a new node that serves `op`."""
    return NameLoc(f"{name_in_location(op).partition(';')[0] or op.name.removeprefix('tf.')}/{part}")
