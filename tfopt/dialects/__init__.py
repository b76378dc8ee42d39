"""Facts about ops, and the verifier that holds IR to them."""

from tfopt.dialects.groups import named_groups, operand_groups, result_groups
from tfopt.dialects.table import AttributeInfo, Effect, Group, OpInfo, lookup
from tfopt.ir import Attribute, Operation

__all__ = [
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

    For a tf op that the dialect does not define, TensorFlow's op registry decides.
    """
    if op.name == "tf.XlaCallModule":
        return not op.attr("function_list")
    if info := lookup(op.name):
        return "NoMemoryEffect" in info.traits
    if not op.name.startswith("tf."):
        return False
    from tfopt.dialects.op_registry import find_op

    definition = find_op(op.name.removeprefix("tf."))
    return definition is not None and not definition.is_stateful


def attr_or_default(op: Operation, name: str) -> Attribute | None:
    """The attribute, or else the default that the op's row gives it, if any."""
    found = op.attr(name)
    if found is None and (info := lookup(op.name)) and name in info.attributes:
        return info.attributes[name].default
    return found
