"""Which resources of a module may be written to."""

from collections.abc import Collection, Iterable, Iterator

from tfopt.dialects.tf.handle_flow import (
    bodies_of,
    exposed_functions,
    handovers_of,
    is_forwarder,
    is_resource_value,
    leading_to,
)
from tfopt.dialects.tf.variable_names import HANDLE, READ, variable_key
from tfopt.ir import Operation, Value, functions
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs import is_terminator
from tfopt.opdefs.interfaces import kind_of

_SEEN_THROUGH = ("tf.IfRegion", "tf.WhileRegion")


class WrittenVariables:
    """Any op but a read, a call, a branch or a loop counts as writing the resources that it is given.

    What the functions in `ignored` do does not count. As in TensorFlow, an identity, a cast, a `tf.Case` and
    any use within an island or a cluster count as writes too, unless the analysis `is_precise`.
    """

    def __init__(
        self, module: Operation, ignored: Collection[Operation] = (), is_precise: bool = False
    ) -> None:
        symbols = SymbolTable(module)
        scanned = [each for each in functions.functions_in(module) if each not in ignored]
        ops = [op for function in scanned for op in function.regions[0].walk()]
        handovers = [each for op in ops for each in handovers_of(op, symbols)]
        written = list(other_uses(module, ops, (READ,)))
        if not is_precise:
            written += [value for op in ops for value in _suspected(op)]
        self._values = leading_to(written, handovers)
        self._keys = {variable_key(op) for op in module.walk(HANDLE) if op.result in self._values}

    def __contains__(self, resource: Value) -> bool:
        handle = resource.defined_by(HANDLE)
        return variable_key(handle) in self._keys if handle else resource in self._values


def other_uses(module: Operation, ops: Iterable[Operation], accesses: Collection[str]) -> Iterator[Value]:
    """The resources that these ops neither just hand on nor give to an op named in `accesses`."""
    symbols = SymbolTable(module)
    exposed = set(exposed_functions(module, symbols))
    for op in ops:
        resources = list(filter(is_resource_value, op.operands))
        if resources and op.name not in accesses and not _hands_on(op, symbols, exposed):
            yield from resources


def _hands_on(op: Operation, symbols: SymbolTable, exposed: Collection[Operation]) -> bool:
    if op.successors:
        return bool(handovers_of(op, symbols))
    if not is_terminator(op):
        return is_forwarder(op) or bool(bodies_of(op, symbols))
    parent = op.parent
    assert parent is not None
    if parent.name == "func.func":
        return parent not in exposed
    return kind_of(parent.name) is not None


def _suspected(op: Operation) -> Iterator[Value]:
    if is_forwarder(op) or op.name == "tf.Case":
        yield from filter(is_resource_value, op.operands)
    elif op.name not in _SEEN_THROUGH:
        yield from (
            value for region in op.regions for value in region.captured_values() if is_resource_value(value)
        )
