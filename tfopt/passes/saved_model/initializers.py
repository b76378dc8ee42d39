"""The functions that run when a model is loaded, and what they do to variables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from tfopt import quirks
from tfopt.dialects.tf.handle_flow import is_resource_value
from tfopt.dialects.tf.variable_names import HANDLE, variable_key
from tfopt.dialects.tf_saved_model import SESSION_INITIALIZER
from tfopt.ir import Block, Operation, SymbolRefAttr, Value
from tfopt.ir.block import ops_in
from tfopt.ir.symbols import SymbolTable
from tfopt.ir.traversal import post_order
from tfopt.opdefs import is_terminator


def initializer_list(module: Operation) -> Operation | None:
    return next((op for op in module.body if op.name == SESSION_INITIALIZER), None)


def initializers_of(module: Operation) -> list[Operation]:
    """Those that have bodies, in the order in which they run."""
    listing, symbols = initializer_list(module), SymbolTable(module)
    names = listing.items("initializers", SymbolRefAttr) if listing else None
    return [each for each in map(symbols.function, names or ()) if each and each.regions[0].blocks]


def own_handles(function: Operation) -> list[Operation]:
    """The variable handles directly in a function's blocks."""
    return [op for op in ops_in(function.regions) if op.name == HANDLE]


def inputs_of(op: Operation) -> list[Value]:
    return [*op.operands, *(value for region in op.regions for value in region.captured_values())]


def variable_work(body: Block, handles: Iterable[Operation]) -> set[Operation]:
    """These handles, and the ops of the block that depend on them, less all that other work needs.

    Other work is an op on another resource, such as a table that is filled from a variable.
    """

    def users(op: Operation) -> Iterator[Operation]:
        return (each for each in map(body.ancestor_of, op.users()) if each and not is_terminator(each))

    work = set(post_order(handles, users))
    twins = defaultdict(list)
    for op in body:
        if op.name == HANDLE:
            twins[variable_key(op)].append(op)

    def needs(op: Operation) -> Iterator[Operation]:
        yield from (value.op for value in inputs_of(op) if value.op is not None and value.op in work)
        if any(map(is_resource_value, op.results)):
            yield from users(op)
        if op.name == HANDLE:
            yield from twins.pop(variable_key(op), ())

    others = [
        op for op in work if any(is_resource_value(each) and each.op not in work for each in inputs_of(op))
    ]
    return work if quirks.enabled() else work.difference(post_order(others, needs))
