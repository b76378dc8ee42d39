"""Simulated quantization."""

from tfopt.dialects.verifier.rules import Rules
from tfopt.dialects.verifier.tf.operands import differ, require
from tfopt.ir import F32, Operation

RULES = Rules()


def _check_bits(op: Operation) -> None:
    require(op, 2 <= op.integer("num_bits", 8) <= 16, "requires num_bits to be between 2 and 16, inclusive")


def _check_range(op: Operation, rank: int) -> None:
    for name, type in zip(("min", "max"), op.operand_types[1:], strict=True):
        is_valid = type.rank is None or (type.rank == rank and type.element is F32)
        require(op, is_valid, f"requires {name} to be a {rank}d float tensor")


@RULES.on_signature("tf.FakeQuantWithMinMaxArgs")
def with_arguments(op: Operation) -> None:
    low = op.real("min", -6.0)
    high = op.real("max", 6.0)
    require(op, not low >= high, f"range is invalid: [{low:f},{high:f}]")
    _check_bits(op)


@RULES.on_signature("tf.FakeQuantWithMinMaxVars")
def with_variables(op: Operation) -> None:
    _check_range(op, 0)
    _check_bits(op)


@RULES.on_signature("tf.FakeQuantWithMinMaxVarsPerChannel")
def per_channel(op: Operation) -> None:
    inputs, low, high = op.operand_types
    _check_range(op, 1)
    if inputs.rank == 0:
        raise op.error("requires inputs to be at least 1d float tensor")
    _check_bits(op)
    depth = inputs.shape[-1] if inputs.shape else None
    message = "requires min and max to have same size as last dimension of inputs"
    require(op, not differ(low.size, depth) and not differ(high.size, depth), message)
