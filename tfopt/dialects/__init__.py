"""Facts about ops, and the verifier that holds IR to them."""

from tfopt.dialects.groups import named_groups, operand_groups, result_groups
from tfopt.dialects.table import AttributeInfo, Effect, Group, OpInfo, lookup
from tfopt.ir import Attribute, Operation

__all__ = [
    "PLACEHOLDERS",
    "AttributeInfo",
    "Effect",
    "Group",
    "OpInfo",
    "attr_or_default",
    "has_trait",
    "is_known_dialect",
    "is_pure",
    "is_terminator",
    "lookup",
    "named_groups",
    "operand_groups",
    "result_groups",
]

CLOSED_DIALECTS = frozenset(
    {"arith", "builtin", "cf", "func", "tf_device", "tf_executor", "tf_saved_model", "tf_type"}
)
"""The dialects that have no ops but those in the table."""

_KNOWN_DIALECTS = CLOSED_DIALECTS | {
    *("tf", "tensor", "quantfork", "quantization"),
    *("chlo", "mhlo", "sdy", "stablehlo", "vhlo"),
    *("tfg", "tfl", "tfr", "tf_framework", "tosa"),
    *("affine", "complex", "linalg", "math", "memref", "ml_program", "quant", "scf", "shape"),
    *("sparse_tensor", "ub", "vector"),
}


PLACEHOLDERS = frozenset({"tf.Placeholder", "tf.PlaceholderV2", "tf.PlaceholderWithDefault"})
"""The ops that a caller feeds by name. No two are the same, and none has a value that can be known."""


def is_known_dialect(name: str) -> bool:
    """Whether the dialect's ops are accepted without `-allow-unregistered-dialect`."""
    return name in _KNOWN_DIALECTS


def has_trait(op: Operation, trait: str) -> bool:
    """Whether the op's row lists the trait. An unregistered op has none."""
    info = lookup(op.name)
    return info is not None and trait in info.traits


def is_terminator(op: Operation) -> bool:
    return has_trait(op, "IsTerminator")


def is_pure(op: Operation) -> bool:
    """Whether the op is declared free of side effects, whatever it calls or holds.

    For a tf op that the dialect does not define, TensorFlow's op registry decides. That calls an op stateless
    even if it changes a variable, table or queue through a reference, which we do not.
    """
    if op.name == "tf.XlaCallModule":
        return not op.attr("function_list")
    if info := lookup(op.name):
        return "NoMemoryEffect" in info.traits
    if not op.name.startswith("tf."):
        return False
    from tfopt.dialects.op_registry import find_op

    definition = find_op(op.name.removeprefix("tf."))
    if definition is None or definition.is_stateful:
        return False
    return not any(argument.is_ref for argument in definition.inputs)


def attr_or_default(op: Operation, name: str) -> Attribute | None:
    """The attribute, or else the default that the op's row gives it, if any."""
    found = op.attr(name)
    if found is None and (info := lookup(op.name)) and name in info.attributes:
        return info.attributes[name].default
    return found
