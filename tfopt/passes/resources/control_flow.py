"""Checks and edits of control flow that the passes of this family share."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

from tfopt.ir import (
    Builder,
    DictAttr,
    IntegerAttr,
    Operation,
    StringAttr,
    Type,
    Value,
    clone,
    functions,
)
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.interfaces import functions_of, is_loop
from tfopt.rewrite.rewriter import inherited_attributes

GENERATOR_PARTS = ("init", "next", "finalize")
MAX_CALL_DEPTH = 500


def checked_functions(op: Operation, symbols: SymbolTables) -> list[Operation]:
    """The op's functions, each of which must be one block. A loop's body comes first, as passes visit it."""
    found = functions_of(op, symbols)
    return [checked(op, function) for function in (found[::-1] if is_loop(op) else found)]


def checked(user: Operation, function: Operation | None) -> Operation:
    if function is None:
        raise user.op_error("refers to something that is not a function")
    if (count := len(function.regions[0].blocks)) != 1:
        raise user.op_error(f"needs a body of one block in @{functions.name_of(function)}, which has {count}")
    if not functions.returns_of(function):
        raise user.op_error(f"needs @{functions.name_of(function)} to end in a return")
    return function


def returned(function: Operation) -> Sequence[Value]:
    return function.body.terminator.operands


def argument_number(value: Value) -> int | None:
    return value.index if value.op is None else None


def private_copy(function: Operation, suffix: str) -> Operation:
    """A copy that is in no module yet."""
    copy = clone(function)
    copy.set_attr("sym_name", StringAttr(functions.name_of(function) + suffix))
    copy.set_attr("sym_visibility", StringAttr("private"))
    return copy


def rebuilt(op: Operation, operands: Iterable[Value], result_types: Iterable[Type]) -> Operation:
    """An op like this one, in front of it, which takes over its regions."""
    return Builder.before(op).op(op.name, operands, result_types, op.attributes, op.regions)


def carried_attributes(op: Operation) -> DictAttr:
    """Those that an If, a Case or a While keeps when it changes form."""
    kept = inherited_attributes(op) | op.attributes.only("is_stateless")
    if is_loop(op):
        iterations = IntegerAttr(op.integer("parallel_iterations", 10))
        kept = kept | op.attributes.only("shape_invariant") | {"parallel_iterations": iterations}
    return kept


def generator_attributes(op: Operation) -> DictAttr:
    kept = op.attributes.only("operandSegmentSizes", "output_types", "output_shapes")
    return kept | {"metadata": StringAttr(op.string("metadata", ""))}


class CallStack:
    """The functions that a pass is inside. It cannot follow recursion, nor calls without end."""

    def __init__(self) -> None:
        self._active: set[Operation] = set()

    @contextmanager
    def entering(self, user: Operation, function: Operation) -> Iterator[None]:
        if function in self._active:
            raise user.op_error(f"reaches @{functions.name_of(function)} recursively, which is not supported")
        if len(self._active) >= MAX_CALL_DEPTH:
            raise user.op_error(f"nests calls deeper than the limit of {MAX_CALL_DEPTH}")
        self._active.add(function)
        try:
            yield
        finally:
            self._active.remove(function)
