"""TensorFlow's op registry: the signature of every op that a graph may hold, in the dialect or not.

scripts/generate/write_op_registry.py writes `registry.table`, one row an op, which is parsed on first use:

    NAME (INPUTS) -> (OUTPUTS) {ATTRIBUTES} [stateful]

    x: DT_FLOAT, y: T          a tensor of a fixed type, and one whose type is an attribute
    values: N*T                as many tensors of one type as an attribute says
    args: Tin...               one tensor for each item of a list of types
    ref: &T                    a reference
    N: int >= 2 = 3            an attribute's type, its minimum (or least length) and its default
    T: type in DT_HALF|DT_INT8 the values that it allows

A default is a Python literal without spaces.
"""

from functools import cache
from typing import Any

from tfopt.dialects.tf import TF
from tfopt.opdefs.tables import Table, take_list

_TABLE = Table(TF.file("registry.table"))


class ArgDef:
    """An input or output. Exactly one of `dtype`, `type_attr` and `type_list_attr` is not None."""

    __slots__ = ("dtype", "is_ref", "name", "number_attr", "type_attr", "type_list_attr")

    def __init__(self, text: str) -> None:
        self.name, _, text = text.partition(": ")
        self.is_ref = text.startswith("&")
        number, _, type = text.removeprefix("&").rpartition("*")
        self.number_attr = number or None
        self.dtype = type if type.startswith("DT_") else None
        self.type_list_attr = type.removesuffix("...") if type.endswith("...") else None
        self.type_attr = None if self.dtype or self.type_list_attr else type


class AttrDef:
    """An attribute. `type` is as TensorFlow spells it: `int`, `list(shape)`, `func`, ...

    `allowed` has the names of the types, or the strings, that it is limited to; None allows any.
    """

    __slots__ = ("_default", "allowed", "minimum", "name", "type")

    def __init__(self, text: str) -> None:
        label, self.type, *words = text.split(" ")
        clauses = dict(zip(words[::2], words[1::2], strict=True))
        self.name = label.removesuffix(":")
        self.minimum = int(clauses[">="]) if ">=" in clauses else None
        self.allowed = tuple(clauses["in"].split("|")) if "in" in clauses else None
        self._default = clauses.get("=")

    @property
    def has_default(self) -> bool:
        return self._default is not None

    @property
    def default(self) -> Any:
        """The default, which must exist: a number, a bool, bytes for a string, or a list of such things.

        A type is its name, such as "DT_FLOAT"; a shape is a `Shape`; a tensor is (type, shape, values).
        """
        from ast import literal_eval

        assert self._default is not None
        return literal_eval(self._default)


class OpDef:
    __slots__ = ("attributes", "inputs", "is_stateful", "name", "outputs")

    def __init__(self, name: str, row: str) -> None:
        inputs, row = take_list(row, "(", ") ->")
        outputs, row = take_list(row, "(", ")")
        attributes, row = take_list(row, "{", "}")
        self.name = name
        self.inputs = [ArgDef(text) for text in inputs]
        self.outputs = [ArgDef(text) for text in outputs]
        self.attributes = {attribute.name: attribute for attribute in map(AttrDef, attributes)}
        self.is_stateful = row == "stateful"


@cache
def find_op(name: str) -> OpDef | None:
    """The definition of an op, by its name in a graph: `AddV2`, not `tf.AddV2`."""
    row = _TABLE.row(name)
    return None if row is None else OpDef(name, row)


def op_names() -> list[str]:
    return _TABLE.names()
