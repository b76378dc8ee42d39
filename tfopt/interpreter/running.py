"""Running one op on arrays. Importing this module loads numpy."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np

from tfopt.interpreter.data import Datum, Variable, constant_array, dereferenced, dtype_of
from tfopt.interpreter.kernels import State, bound_kernel, references_taken
from tfopt.interpreter.policy import (
    CURRENT_POLICY,
    KernelPolicy,
    Unsupported,
    allowed_shape,
)
from tfopt.ir import Attribute, DenseAttr, DenseStringAttr, Operation, TensorType
from tfopt.ir.arrays import Array, from_array, unbroadcast
from tfopt.opdefs import Refusal
from tfopt.opdefs.type_rules import is_handle


def run_op(
    op: Operation, operands: Sequence[Array], policy: KernelPolicy, state: State | None = None
) -> list[Array]:
    """The op's results, or else one of `policy.DECLINES` is raised.

    Operands and results have the dtypes of their elements. A result may be a read-only view of an operand.
    """
    with under(policy):
        return prepare_op(op, state)(operands)


def run_on_constants(op: Operation, operands: Sequence[Attribute], policy: KernelPolicy) -> list[Attribute]:
    """Like `run_op`, from dense constants to dense constants."""
    if not all(isinstance(type, TensorType) and not is_handle(type) for type in op.result_types):
        raise Unsupported("has a result that no dense constant can hold")
    with under(policy):
        constants = list(map(_read, operands))
        arrays = prepare_op(op, state=None)(constants)
    return [from_array(array, result.type.element) for array, result in zip(arrays, op.results, strict=True)]


def as_array(result: Any) -> Array:
    """A single string becomes an object, since numpy's own strings drop their last NULs."""
    return np.asarray(result, object if isinstance(result, bytes) else None)


@contextmanager
def under(policy: KernelPolicy) -> Iterator[None]:
    token = CURRENT_POLICY.set(policy)
    try:
        with np.errstate(all="ignore"):
            yield
    finally:
        CURRENT_POLICY.reset(token)


def prepare_op(op: Operation, state: State | None) -> Callable[[Sequence[Datum]], list[Datum]]:
    """Like `run_op`, for an op that runs often. The caller puts it `under` a policy."""
    kernel = bound_kernel(op, state)
    taken = [dtype_of(operand.type.element) for operand in op.operands]
    given = [dtype_of(result.type.element) for result in op.results]
    references = references_taken(op.name)

    def run(operands: Sequence[Datum]) -> list[Datum]:
        arrays = [*operands[:references], *map(dereferenced, operands[references:])]
        for position in range(references, len(arrays)):
            array = arrays[position]
            if array.dtype != taken[position]:
                raise Refusal(
                    f"requires {op.operands[position].type.element} elements, but got {array.dtype}"
                )
            allowed_shape(array.shape, array)
        returned = kernel(*arrays)
        if not isinstance(returned, list):
            returned = [] if returned is None else [returned]
        return [
            result if isinstance(result, Variable) else _converted(as_array(result), dtype)
            for result, dtype in zip(returned, given, strict=True)
        ]

    return run


def _read(constant: Attribute) -> Array:
    if not isinstance(constant, DenseAttr | DenseStringAttr):
        raise Unsupported("is not supported with a constant that is not dense")
    return constant_array(constant)


def _converted(array: Array, dtype: np.dtype[Any]) -> Array:
    return array if array.dtype == dtype else np.broadcast_to(unbroadcast(array).astype(dtype), array.shape)
