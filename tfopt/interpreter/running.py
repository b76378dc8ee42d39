"""Running one op on arrays. Importing this module loads numpy."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from tfopt.interpreter.kernels import State, bound_kernel
from tfopt.interpreter.policy import (
    CURRENT_POLICY,
    KernelPolicy,
    Unsupported,
    allowed_shape,
    require_supported,
)
from tfopt.ir import Attribute, DenseAttr, DenseStringAttr, Operation, TensorType, Type
from tfopt.ir.arrays import Array, from_array, numpy_dtype, to_array, unbroadcast
from tfopt.opdefs import Refusal
from tfopt.opdefs.type_rules import is_handle


def run_op(
    op: Operation, operands: Sequence[Array], policy: KernelPolicy, state: State | None = None
) -> list[Array]:
    """The op's results, or else one of `policy.DECLINES` is raised.

    Operands and results have the dtypes of their elements. A result may be a read-only view of an operand.
    """
    with _under(policy):
        return _run(op, operands, state)


def run_on_constants(op: Operation, operands: Sequence[Attribute], policy: KernelPolicy) -> list[Attribute]:
    """Like `run_op`, from dense constants to dense constants."""
    if not all(isinstance(type, TensorType) and not is_handle(type) for type in op.result_types):
        raise Unsupported("has a result that no dense constant can hold")
    with _under(policy):
        arrays = _run(op, list(map(_read, operands)), state=None)
    return [from_array(array, result.type.element) for array, result in zip(arrays, op.results, strict=True)]


def as_array(result: Any) -> Array:
    """A single string becomes an object, since numpy's own strings drop their last NULs."""
    return np.asarray(result, object if isinstance(result, bytes) else None)


@contextmanager
def _under(policy: KernelPolicy) -> Iterator[None]:
    token = CURRENT_POLICY.set(policy)
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        CURRENT_POLICY.reset(token)


def _run(op: Operation, operands: Sequence[Array], state: State | None) -> list[Array]:
    kernel = bound_kernel(op, state)
    dtypes = [_dtype_of(result.type.element) for result in op.results]
    for array, operand in zip(operands, op.operands, strict=True):
        element = operand.type.element
        if array.dtype != _dtype_of(element):
            raise Refusal(f"requires {element} elements, but got {array.dtype}")
        allowed_shape(array.shape, array)
    returned = kernel(*operands)
    if not isinstance(returned, list):
        returned = [] if returned is None else [returned]
    return [_converted(as_array(result), dtype) for result, dtype in zip(returned, dtypes, strict=True)]


def _dtype_of(element: Type) -> np.dtype[Any]:
    if is_handle(element):
        return np.dtype(object)
    try:
        return numpy_dtype(element)
    except TypeError:
        raise Unsupported(f"is not supported with {element} elements") from None


def _read(constant: Attribute) -> Array:
    if not isinstance(constant, DenseAttr | DenseStringAttr):
        raise Unsupported("is not supported with a constant that is not dense")
    require_supported(not is_handle(constant.type), "a constant resource or variant")
    allowed_shape(constant.shape, np.empty(0, _dtype_of(constant.type.element)))
    return to_array(constant)


def _converted(array: Array, dtype: np.dtype[Any]) -> Array:
    return array if array.dtype == dtype else np.broadcast_to(unbroadcast(array).astype(dtype), array.shape)
