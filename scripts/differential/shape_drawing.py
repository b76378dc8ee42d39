"""Writing one random op as a function, for diff_shapes.py. The op registry supplies types and defaults."""

import json
import random
from collections.abc import Sequence
from typing import Any, NamedTuple

from tfopt.dialects.tf.registry import ArgDef, AttrDef, find_op
from tfopt.opdefs import lookup

NUMBERS = {"DT_FLOAT": "f32", "DT_DOUBLE": "f64", "DT_HALF": "f16", "DT_INT32": "i32", "DT_INT64": "i64"}
ELEMENTS = NUMBERS | {
    "DT_BOOL": "i1",
    "DT_COMPLEX64": "complex<f32>",
    **{f"DT_{name.upper()}": f"!tf_type.{name}" for name in ("qint8", "resource", "string", "variant")},
    **{f"DT_UINT{width}": f"ui{width}" for width in (8, 32, 64)},
}


class Constant(NamedTuple):
    """An operand whose value matters: a number, or nested lists of them."""

    value: Any
    may_hide: bool = True


class Holder(NamedTuple):
    """A resource or a tensor list, and the shape of what it holds."""

    shape: list[int]


Operand = list[int] | Constant | Holder


def spell_shape(shape: Sequence[int | None] | None) -> list[str]:
    return ["*"] if shape is None else ["?" if size is None else str(size) for size in shape]


def tensor_type(shape: Sequence[int | None] | None, element: str) -> str:
    return f"tensor<{'x'.join([*spell_shape(shape), element])}>"


def shape_of(value: Any) -> list[int]:
    return [len(value), *(shape_of(value[0]) if value else [])] if isinstance(value, list) else []


class Case:
    """An op in the making. A recipe draws its operands, and sets those `attributes` that must fit them."""

    def __init__(self, name: str, generator: random.Random) -> None:
        definition = find_op(name)
        assert definition is not None, name
        self.name = name
        self.definition = definition
        self.random = generator
        self.attributes: dict[str, Any] = {}
        self._arguments: list[str] = []
        self._lines: list[str] = []

    # Drawing

    def chance(self, probability: float) -> bool:
        return self.random.random() < probability

    def size(self) -> int:
        return self.random.choice([1, 1, 2, 2, 3, 3, 4, 5, 6, 8, 0 if self.chance(0.3) else 7])

    def shape(self, least: int = 0, most: int = 4) -> list[int]:
        return [self.size() for _ in range(self.random.randint(least, max(least, most)))]

    def axis(self, rank: int) -> int:
        return self.random.randrange(-rank, rank) if rank and self.chance(0.95) else rank

    def choose(self, attribute: str, *values: Any) -> Any:
        """Set an attribute to one of these values, and return that."""
        return self.attributes.setdefault(attribute, self.random.choice(values))

    def blur(self, shape: Sequence[int]) -> list[int | None] | None:
        """Hide some of a shape, and now and then get it wrong."""
        if self.chance(0.1):
            return None
        if self.chance(0.02):
            return [*self.shape()]
        hidden = self.random.choice([0, 0, 0.4])
        return [None if self.chance(hidden) else size + self.chance(0.02) for size in shape]

    def attribute(self, name: str) -> Any:
        """The value that the recipe set, or else the default, or else any."""
        if name not in self.attributes:
            self.attributes[name] = self._any_value(self.definition.attributes[name])
        return self.attributes[name]

    def _any_value(self, attribute: AttrDef) -> Any:
        if attribute.type == "type":
            allowed = [name for name in attribute.allowed or NUMBERS if name in ELEMENTS]
            return self.random.choice([name for name in allowed if name in NUMBERS] or allowed)
        if attribute.type == "shape":
            return self.blur(self.shape())
        if attribute.type == "list(shape)":
            return [self.blur(self.shape())]
        if attribute.has_default and attribute.type != "list(type)":
            return attribute.default
        plain = {"int": max(attribute.minimum or 1, 1), "float": 1.0, "bool": self.chance(0.5)}
        others = {"string": (attribute.allowed or ["a"])[0], "list(type)": ["DT_FLOAT"]}
        return (plain | others).get(attribute.type, [])

    def elements(self, arguments: Sequence[ArgDef]) -> list[str]:
        """The element type of each tensor of the op's inputs or outputs."""
        names = []
        for each in arguments:
            if each.type_list_attr:
                names += self.attribute(each.type_list_attr)
            else:
                count = self.attribute(each.number_attr) if each.number_attr else 1
                names += [each.dtype or self.attribute(each.type_attr)] * count
        return [ELEMENTS[name] for name in names]

    # Writing

    def function(self, name: str, operands: Sequence[Operand]) -> str:
        values = list(map(self._operand, operands, self.elements(self.definition.inputs)))
        results = [tensor_type(None, self._result(each)) for each in self.elements(self.definition.outputs)]
        returned = ", ".join(f"%op#{index}" for index in range(len(results)))
        types = ", ".join(results)
        operation = _operation(self.name, values, self._spell_attributes(), f"({types})")
        lines = [*self._lines, f"%op:{len(results)} = {operation}", f"return {returned} : {types}"]
        if not results:
            lines[-2:] = [operation, "return"]
        body = "".join(f"  {line}\n" for line in lines)
        return f"func.func @{name}({', '.join(self._arguments)}) -> ({types}) {{\n{body}}}\n"

    def _result(self, element: str) -> str:
        if self.name not in ("EmptyTensorList", "TensorListReserve", "VarHandleOp"):
            return element
        return f"{element}<{tensor_type(None, self._held_element())}>"

    def _held_element(self) -> str:
        return ELEMENTS[self.choose("element_dtype", self.choose("dtype", "DT_FLOAT"))]

    def _operand(self, operand: Operand, element: str) -> tuple[str, str]:
        if isinstance(operand, Holder):
            held = f"<{tensor_type(self.blur(operand.shape), self._held_element())}>"
            return self._argument([], element + held * self.chance(0.9))
        if not isinstance(operand, Constant):
            return self._argument(self.blur(operand), element)
        shape = shape_of(operand.value)
        if operand.may_hide and self.chance(0.15):
            return self._argument(self.blur(shape), element)
        if len(shape) == 1 and operand.value and self.chance(0.2):
            pieces = [self._operand(Constant(each), element) for each in operand.value[1:]]
            return self._define(
                "Pack", [self._argument([], element), *pieces], "", tensor_type(shape, element)
            )
        text = "" if 0 in shape else json.dumps(operand.value if element[0] != "f" else float(operand.value))
        type = tensor_type(shape, element)
        return self._define("Const", [], f"value = dense<{text}> : {type}", type)

    def _argument(self, shape: Sequence[int | None] | None, element: str) -> tuple[str, str]:
        value = f"%arg{len(self._arguments)}", tensor_type(shape, element)
        self._arguments.append(": ".join(value))
        return value

    def _define(
        self, name: str, operands: list[tuple[str, str]], attributes: str, type: str
    ) -> tuple[str, str]:
        value = f"%{len(self._lines)}"
        self._lines.append(f"{value} = {_operation(name, operands, attributes, type)}")
        return value, type

    def is_left_out(self, name: str) -> bool:
        return self.definition.attributes[name].has_default and self.chance(0.03)

    def _spell_attributes(self) -> str:
        info = lookup(f"tf.{self.name}")
        entries = [
            f"{name} = {_spell(attribute.type, self.attribute(name))}"
            for name, attribute in self.definition.attributes.items()
            if not (info and name in info.derived) and not self.is_left_out(name)
        ]
        if info and "operandSegmentSizes" in info.attributes:
            entries.append(f"operandSegmentSizes = {self._segments(self.definition.inputs)}")
        if info and "resultSegmentSizes" in info.attributes:
            entries.append(f"resultSegmentSizes = {self._segments(self.definition.outputs)}")
        return ", ".join(entries)

    def _segments(self, arguments: Sequence[ArgDef]) -> str:
        return f"array<i32: {', '.join(str(len(self.elements([each]))) for each in arguments)}>"


def _operation(name: str, operands: list[tuple[str, str]], attributes: str, results: str) -> str:
    names, types = (", ".join(operand[part] for operand in operands) for part in (0, 1))
    return f'"tf.{name}"({names}) {{{attributes}}} : ({types}) -> {results}'


def _spell(kind: str, value: Any) -> str:
    if kind.startswith("list("):
        return f"[{', '.join(_spell(kind[5:-1], item) for item in value)}]"
    if kind == "type":
        return ELEMENTS[value]
    if kind == "shape":
        return f"#tf_type.shape<{'x'.join(spell_shape(value))}>"
    if kind == "float":
        return f"{value:e} : f32"
    if kind == "tensor":
        return "dense<1.0> : tensor<2xf32>"
    return "@nothing" if kind == "func" else json.dumps(value.decode() if isinstance(value, bytes) else value)
