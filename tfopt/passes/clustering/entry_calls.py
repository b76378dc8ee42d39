"""The calls that the non-replicated bridge follows from the entry functions."""

from collections.abc import Callable, Iterator, Sequence

from tfopt.dialects.tf.partitioned_calls import PARTITIONED_CALLS
from tfopt.dialects.tf_device import CLUSTER_FUNC
from tfopt.ir import Operation, SymbolRefAttr
from tfopt.ir.symbols import SymbolTable

_SYMBOL_USERS = (
    *PARTITIONED_CALLS,
    *("func.call", "func.constant", CLUSTER_FUNC, "tf.If", "tf.Case", "tf.While", "tf.LegacyCall"),
    *("tf.TPUPartitionedCall", "tf.BatchFunction", "tf.XlaCallModule"),
)


def is_entry_function(op: Operation) -> bool:
    marks = ("tf.entry_function", "tf_saved_model.initializer_type")
    return op.name == "func.func" and any(map(op.has_attr, marks))


def named_functions(user: Operation, symbols: SymbolTable) -> list[Operation]:
    """The functions that an op names in attributes of their own. Arrays are not looked into."""
    found = []
    for reference in user.attributes.values():
        if isinstance(reference, SymbolRefAttr):
            function = symbols.function(reference)
            if function is None:
                raise user.error(f'Cannot find function "{reference.name}"')
            found.append(function)
    return found


def symbol_users_from(
    roots: Sequence[Operation],
    symbols: SymbolTable,
    seen: set[Operation],
    stops_at: Callable[[Operation], bool] = lambda _: False,
) -> Iterator[Operation]:
    """The ops that name functions, in these and in all that they lead to, but for those `seen` before."""
    pending = list(roots)
    while pending:
        function = pending.pop()
        if function not in seen:
            seen.add(function)
            for user in function.walk(*_SYMBOL_USERS):
                yield user
                if not stops_at(user):
                    pending += named_functions(user, symbols)
