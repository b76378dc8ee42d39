"""The names under which a running program knows placeholders, variables, tables and sources of random
numbers.

Each is the same before and after passes, so that two runs can be compared.
"""

from tfopt.dialects.tf.model_marks import VALUE
from tfopt.dialects.tf.node_names import name_in_location, outside_calls
from tfopt.dialects.tf.variable_names import ANONYMOUS_NAME
from tfopt.ir import Attribute, Operation, TensorType, Type
from tfopt.ir.locations import resolve
from tfopt.opdefs import OpView
from tfopt.opdefs.type_rules import drop_ref

ORIGIN = "_tfopt_origin"
"""The attribute that keeps `origin_of` an op when a graph is written, which may rename its node."""

VARIABLES = ("tf.VarHandleOp", "tf.Variable", "tf.VariableV2")


def node_name(op: Operation) -> str:
    """An op that came from no node is called by its place in the text."""
    if name := op.string("name") or name_in_location(op):
        return name
    position = resolve(outside_calls(op.where)).position()
    return op.name.removeprefix("tf.") + (f"@{position.line}:{position.column}" if position else "")


def origin_of(op: Operation) -> str:
    """The node that an op was before any inlining."""
    return op.string(ORIGIN) or node_name(Operation(op.name, where=outside_calls(op.where)))


def shared_name(op: Operation) -> str | None:
    """That of the variable or the table that an op looks up, or None if it makes a new one each time."""
    name, container = op.string("shared_name") or node_name(op), op.string("container")
    if name == ANONYMOUS_NAME:
        return None
    return f"{container}/{name}" if container else name


def given_values(module: Operation) -> dict[str, Attribute]:
    """What the variables of a serving graph start with."""
    values = ((shared_name(op), op.attr(VALUE)) for op in module.walk(*VARIABLES))
    return {name: value for name, value in values if name and value is not None}


def declared_variables(module: Operation) -> dict[str, Type]:
    """The type of each variable that has a name."""
    found: dict[str, Type] = {}
    for op in module.walk(*VARIABLES):
        if op.name == "tf.VarHandleOp":
            types = op.result.type.subtypes
        else:
            types = (TensorType(OpView(op).shape("shape"), drop_ref(op.result.type.element)),)
        if types and (name := shared_name(op)):
            found.setdefault(name, types[0])
    return found
