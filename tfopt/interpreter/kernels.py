"""What a kernel is, and how it gets its arguments. Nothing here loads numpy.

    @DIALECT.kernel("MatMul")
    @inexact
    def matmul(a: Array, b: Array, *, transpose_a: bool, transpose_b: bool) -> Array: ...

A kernel is a plain function. It takes an array for each operand, and must not write to them. Its keyword-only
parameters are attributes, as Python values; one with a default of its own may be absent from the op. Before
the operands it may have a parameter `op`, for the `OpView`, and then one named `state`, for the `State`.

It returns an array or a number, a list with one for each result, or None if the op has no results. Each is
then converted to the result's element type. Strings are arrays of `bytes` objects, and resources and variants
are arrays of whatever objects their kernels agree on. `policy` says how a kernel declines.
"""

from collections.abc import Callable, Hashable, Mapping
from functools import cache, partial
from typing import Any, NamedTuple, TypeVar

from tfopt.interpreter.policy import Unsupported
from tfopt.ir import (
    I1,
    UNIT,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    ShapeAttr,
    StringAttr,
    TypeAttr,
)
from tfopt.opdefs import Hook, OpView, require
from tfopt.opdefs.dialect import KERNEL

Kernel = Callable[..., Any]
_Kernel = TypeVar("_Kernel", bound=Kernel)

State = dict[Hashable, Any]
"""What outlives an op in one run of a program, such as variables, under keys that the kernels choose."""

KERNEL_ATTRIBUTES: Hook[Callable[[OpView], Mapping[str, Any]]] = Hook("attributes", "kernel_attributes")
"""Attributes as Python values, from a dialect that knows more of them than its rows say.

It is asked before a kernel runs, and may refuse the op, as for element types that the op cannot run on.
"""

_INEXACT: set[Kernel] = set()
_REFERENCES: dict[Kernel | None, int] = {}


def inexact(kernel: _Kernel) -> _Kernel:
    """Mark a kernel whose float results IEEE leaves open, and so may be off in the last digits."""
    _INEXACT.add(kernel)
    return kernel


def is_inexact(name: str) -> bool:
    """Whether the kernel of the op so named has that mark."""
    return KERNEL.find(name) in _INEXACT


def takes_references(count: int) -> Callable[[_Kernel], _Kernel]:
    """Mark a kernel whose first operands are variables that it changes. Other kernels get their values."""

    def mark(kernel: _Kernel) -> _Kernel:
        _REFERENCES[kernel] = count
        return kernel

    return mark


def references_taken(name: str) -> int:
    return _REFERENCES.get(KERNEL.find(name), 0)


def has_kernel(op: Operation) -> bool:
    return KERNEL.find(op.name) is not None


class _Parameters(NamedTuple):
    takes_op: bool
    takes_state: bool
    attributes: tuple[str, ...]
    optional: frozenset[str]


@cache
def _parameters_of(kernel: Kernel) -> _Parameters:
    import inspect  # slow to import, but numpy has done so by now

    if not inspect.isfunction(inspect.unwrap(kernel)):  # a ufunc, say, which takes the operands alone
        return _Parameters(False, False, (), frozenset())
    parameters = inspect.signature(kernel).parameters.values()
    positional = [each.name for each in parameters if each.kind is not each.KEYWORD_ONLY]
    keywords = [each for each in parameters if each.kind is each.KEYWORD_ONLY]
    takes_op = positional[:1] == ["op"]
    return _Parameters(
        takes_op=takes_op,
        takes_state=positional[takes_op:][:1] == ["state"],
        attributes=tuple(each.name for each in keywords),
        optional=frozenset(each.name for each in keywords if each.default is not each.empty),
    )


def bound_kernel(op: Operation, state: State | None) -> Kernel:
    """The op's kernel, with all its arguments but the operands."""
    kernel = KERNEL.find(op.name)
    if kernel is None:
        raise Unsupported("has no kernel")
    view = OpView(op)
    ask_dialect = KERNEL_ATTRIBUTES.find(op.name)
    given = ask_dialect(view) if ask_dialect else {}
    parameters = _parameters_of(kernel)
    keywords = {}
    for name in parameters.attributes:
        if name in given:
            keywords[name] = given[name]
        elif (found := view.find(name)) is not None:
            keywords[name] = python_value(found)
        else:
            require(name in parameters.optional, f"requires attribute '{name}'")
    leading: list[object] = [view] if parameters.takes_op else []
    if parameters.takes_state:
        if state is None:
            raise Unsupported("needs the state of a running program")
        leading.append(state)
    return partial(kernel, *leading, **keywords)


def python_value(attribute: Attribute) -> Any:
    """A bool, number, string, `Type` or `Shape`, or a list of them. Any other attribute stays as it is."""
    if isinstance(attribute, IntegerAttr) and attribute.type is I1:
        return bool(attribute.value)
    if isinstance(attribute, IntegerAttr | FloatAttr | StringAttr | TypeAttr):
        return attribute.value
    if isinstance(attribute, ArrayAttr):
        return list(map(python_value, attribute))
    if isinstance(attribute, DenseArrayAttr):
        return list(attribute.values)
    if isinstance(attribute, ShapeAttr):
        return attribute.shape
    return True if attribute is UNIT else attribute
