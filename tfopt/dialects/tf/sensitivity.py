"""Whether a tiny change in a float could become a large one further on.

Each question looks at a bounded number of ops, so that asking it for every op stays linear.
"""

from collections.abc import Iterator, Sequence

from tfopt.dialects.tf_executor import GRAPH, ISLAND
from tfopt.ir import ComplexType, FloatType, IntegerType, Operation, Value
from tfopt.ir.functions import is_public
from tfopt.opdefs import is_pure

_MOST_USES = 64

_SEE_THE_SIGN_OF_ZERO = frozenset(
    f"tf.{name}"
    for name in (
        *("Div", "RealDiv", "FloorDiv", "TruncateDiv", "Xdivy", "Reciprocal", "Inv", "Rsqrt", "Pow"),
        *("Atan2", "Complex", "NextAfter", "Digamma", "Polygamma", "Zeta"),
        *("Bitcast", "AsString", "StringFormat", "SerializeTensor", "Fingerprint"),
        *("PartitionedCall", "SymbolicGradient", "XlaCallModule"),
    )
)
_IGNORE_THE_SIGN_OF_ZERO = frozenset(
    f"tf.{name}" for name in ("Abs", "Square", "Exp", "Cos", "Sigmoid", "Softplus", "Softmax", "LogSoftmax")
)
_STEPS = frozenset(
    f"tf.{name}"
    for name in (
        *("Floor", "Ceil", "Round", "Rint", "FloorDiv", "TruncateDiv", "FloorMod", "Mod", "TruncateMod"),
        *("Equal", "NotEqual", "Less", "LessEqual", "Greater", "GreaterEqual", "Bucketize"),
    )
)
_ROUTES = frozenset(f"tf_executor.{name}" for name in ("Switch", "_SwitchN", "Merge", "Enter", "Exit"))


def shows_sign_of_zero(value: Value) -> bool:
    """Whether -0.0 in place of 0.0 might give a result that compares unequal, as it does in 1 / x."""
    if not _is_inexact(value):
        return False
    users = _downstream(value, _IGNORE_THE_SIGN_OF_ZERO)
    return any(user is None or user.name in _SEE_THE_SIGN_OF_ZERO for user in users)


def reaches_a_step(value: Value) -> bool:
    """Whether the value is seen to be rounded or compared, where its last bit can decide the outcome."""
    return any(user is not None and _is_step(user) for user in _downstream(value, frozenset()))


def _is_step(op: Operation) -> bool:
    return op.name in _STEPS or (op.name == "tf.Cast" and isinstance(op.result.type.element, IntegerType))


def _is_inexact(value: Value) -> bool:
    return isinstance(value._type.element, (FloatType, ComplexType))


def _downstream(value: Value, ends: frozenset[str]) -> Iterator[Operation | None]:
    """The ops that the value reaches through floats, up to any of `ends`. None stands for unseen ops."""
    reached = [value]
    seen = {value}
    budget = _MOST_USES
    for each in reached:
        uses = each.uses()
        budget -= len(uses)
        if budget < 0:
            yield None
            return
        for user, index in uses:
            yield user
            results = [] if user.name in ends else _results_fed(user, index)
            if results is None:
                yield None
            for result in results or ():
                if result._uses and result not in seen and _is_inexact(result):
                    seen.add(result)
                    reached.append(result)


def _results_fed(user: Operation, index: int) -> Sequence[Value] | None:
    """The values that an operand goes into, if they are all known."""
    if user.next is None and (holder := user.parent):
        if user.name == "func.return":
            return [] if is_public(holder) else None
        if holder.name in (ISLAND, GRAPH):
            return holder.results[index : index + 1]
    if (user.name.startswith("tf.") and user.results and is_pure(user)) or user.name in _ROUTES:
        return user.results
    return None
