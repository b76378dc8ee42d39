"""Which types can be made more precise, and how one is completed from another."""

from functools import lru_cache

from tfopt.ir import Operation, TensorType, TfType, Type
from tfopt.opdefs.type_rules import is_handle, merge_shapes


@lru_cache(maxsize=4096)
def is_refinable(type: Type) -> bool:
    """Whether this is a tensor with something unknown about its shape, or about what it holds."""
    if not isinstance(type, TensorType):
        return False
    if type.static_shape is None:
        return True
    return is_handle(type) and (not type.subtypes or any(map(is_refinable, type.subtypes)))


def has_refinable_result(op: Operation) -> bool:
    for result in op.results:  # noqa: SIM110  # a generator takes thrice as long
        if is_refinable(result._type):
            return True
    return False


@lru_cache(maxsize=4096)
def completed(a: Type, b: Type) -> Type:
    """`a`, with what it leaves unknown taken from `b`. Where they conflict, `a` wins."""
    if not isinstance(a, TensorType) or not isinstance(b, TensorType):
        return a
    if a.rank != b.rank and None not in (a.rank, b.rank):
        return a
    shape = merge_shapes(a.shape, b.shape)
    element = a.element
    if isinstance(element, TfType) and is_handle(a) and len(b.subtypes) == 1 and len(a.subtypes) <= 1:
        element = TfType(
            element.name, [completed(a.subtypes[0], b.subtypes[0])] if a.subtypes else b.subtypes
        )
    return a if shape == a.shape and element is a.element else TensorType(shape, element)
