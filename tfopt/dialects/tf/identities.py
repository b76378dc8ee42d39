"""Looking through identities, and routing users around them."""

from collections.abc import Callable, Iterator
from functools import partial

from tfopt.dialects.tf import model_marks
from tfopt.ir import Operation, Value
from tfopt.ir.symbols import MODULE
from tfopt.opdefs import is_terminator, lookup
from tfopt.opdefs.type_rules import is_ref

IDENTITIES = ("tf.Identity", "tf.IdentityN")
GRADIENT = "_gradient_op_type"


def is_paired(op: Operation) -> bool:
    """Whether each result has an operand. An IdentityN is valid without that, but then means nothing."""
    return len(op.operands) == len(op.results)


def is_mere_copy(op: Operation) -> bool:
    """Whether it `is_paired`, and no model needs it for a custom gradient or to read a reference variable."""
    if not is_paired(op):
        return False
    if not model_marks.is_in_model(op):
        return True
    return not (has_stored_gradient(op) or any(map(is_ref, op.operand_types)))


def has_stored_gradient(op: Operation) -> bool:
    """Whether the op has a custom gradient whose function its model stores."""
    module = op.enclosing(MODULE) if op.has_attr(GRADIENT) else None
    return module is not None and op.string(GRADIENT) in (module.strings(model_marks.STORED_GRADIENTS) or ())


def remove(op: Operation) -> None:
    """Point all users at the operands, whatever their types, and erase the identity."""
    if is_paired(op) and set(op.operands).isdisjoint(op.results):  # a graph region allows a cycle
        op.replace_with(op.operands)


def remove_where_valid(op: Operation) -> None:
    """Like `remove`, but the identity stays for the users that need the type that it gives."""
    if all(result.type is operand.type for operand, result in zip(op.operands, op.results, strict=False)):
        remove(op)
    elif is_paired(op) and not reads_reference(op):
        bypass(op, accepts=lambda user: not needs_exact_types(user))


def reads_reference(op: Operation) -> bool:
    """Whether it gives the value of a reference variable. Not every user would take the reference itself."""
    pairs = zip(op.operand_types, op.result_types, strict=False)
    return any(is_ref(operand) and not is_ref(result) for operand, result in pairs)


def needs_exact_types(user: Operation) -> bool:
    """Whether the verifier may refuse an operand of `user` that has become more or less specific."""
    if user.dialect == "tf_executor":
        return is_terminator(user)
    return user.dialect not in ("tf", "tf_device") and lookup(user.name) is not None


def accepts_any_type(user: Operation) -> bool:
    """Whether an operand of `user` may become more or less specific."""
    return user.dialect == "tf" and not is_terminator(user)


def bypass_among_tf_ops(op: Operation, rewriter: object) -> Value | None:
    """The rule that removes a `tf.Identity` whose users all accept any type."""
    return op.operands[0] if is_mere_copy(op) and all(map(accepts_any_type, op.users())) else None


def is_no_terminator(user: Operation) -> bool:
    return not is_terminator(user)


def forward(op: Operation, accepts: Callable[[Operation], bool] = accepts_any_type) -> None:
    """Point the users of an identity at its operands; where that changes a type, those that accept it."""
    for operand, result in zip(op.operands, op.results, strict=True):
        result.replace_uses(operand, only=None if result.type is operand.type else accepts)


def bypass(op: Operation, accepts: Callable[[Operation], bool] = accepts_any_type) -> None:
    """`forward`, and erase the identity if it has no users left."""
    forward(op, accepts)
    if not op.has_uses():
        op.erase()


def trace(
    value: Value, *, identity_n: bool = True, reads: bool = False, single_use: bool = False
) -> Iterator[Value]:
    """Yield `value`, then each value that it is a copy of, back to the source.

    `identity_n` and `reads` say whether to cross `tf.IdentityN` and `tf.ReadVariableOp`. With `single_use`,
    the way leads on only from a value that has exactly one use.
    """
    crossed = {"tf.Identity": True, "tf.IdentityN": identity_n, "tf.ReadVariableOp": reads}
    seen = set()
    while value not in seen:
        seen.add(value)
        yield value
        op = value.op
        if op is None or not crossed.get(op.name) or not is_paired(op):
            return
        if single_use and not value.has_one_use():
            return
        value = op.operands[value.index]


def source_of(
    value: Value, *, identity_n: bool = True, reads: bool = False, single_use: bool = False
) -> Value:
    """The last value of `trace`."""
    *_, source = trace(value, identity_n=identity_n, reads=reads, single_use=single_use)
    return source


class Sources:
    """`source_of` for many values of IR that does not change meanwhile: each chain is followed only once."""

    def __init__(self, *, identity_n: bool = True, reads: bool = False) -> None:
        self._trace = partial(trace, identity_n=identity_n, reads=reads)
        self._known: dict[Value, Value] = {}

    def of(self, value: Value) -> Value:
        trail = []
        for step in self._trace(value):
            trail.append(step)
            if step in self._known:
                break
        source = self._known.get(trail[-1], trail[-1])
        self._known.update(dict.fromkeys(trail, source))
        return source
