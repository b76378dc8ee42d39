"""The parts of a summary, as plain values that JSON can hold. docs/summary.md describes them."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TypedDict

from tfopt.ir import Shape, TensorType, Type
from tfopt.opdefs.type_rules import drop_ref, storage_bytes

_BOOKKEEPING = ("i1", "i32", "i64", "ui32", "ui64", "string", "variant", "resource")


class TensorFacts(TypedDict):
    name: str
    tensor: str
    op: str | None
    type: str | None
    shape: list[int | None] | None


class SignatureFacts(TypedDict):
    inputs: list[TensorFacts]
    outputs: list[TensorFacts]


class WeightFacts(TypedDict):
    tensors: int
    elements: int
    bytes: int
    types: dict[str, int]


def type_name(element: Type) -> str:
    return str(drop_ref(element)).removeprefix("!tf_type.").partition("<tensor")[0]


def tensor_facts(name: str, tensor: str, op: str | None, element: Type | None, shape: Shape) -> TensorFacts:
    type = None if element is None else type_name(element)
    return TensorFacts(name=name, tensor=tensor, op=op, type=type, shape=None if shape is None else [*shape])


def is_weight(constant: TensorType) -> bool:
    """Scalars are settings, and wide integers and their like are shapes, axes and names."""
    return constant.shape != () and type_name(constant.element) not in _BOOKKEEPING


def weight_facts(types: Iterable[TensorType]) -> WeightFacts:
    """A tensor whose shape is unknown, or is that of no real tensor, adds no elements."""
    tensors, size, elements = 0, 0, Counter[str]()
    for type, count in Counter(types).items():
        shape = type.static_shape
        each = math.prod(shape) if shape is not None and math.prod(map(float, shape)) < 2**63 else 0
        tensors += count
        size += count * each * (storage_bytes(drop_ref(type.element)) or 0)
        elements[type_name(type.element)] += count * each
    return WeightFacts(tensors=tensors, elements=elements.total(), bytes=size, types=by_count(elements))


def by_count(counts: Mapping[str, int]) -> dict[str, int]:
    return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0])))
