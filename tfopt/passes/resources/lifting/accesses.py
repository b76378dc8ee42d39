"""Reads and writes of variables within one block."""

from collections import Counter
from collections.abc import Hashable, Iterable

from tfopt.analysis.resource_aliases import resources_among
from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.dialects.tf.identities import source_of
from tfopt.dialects.tf.variable_names import ANONYMOUS_NAME, READ, WRITE
from tfopt.ir import Block, Builder, Operation, Value


def is_access(user: Operation, operand: int) -> bool:
    """Whether this use of a handle reads or writes its variable. Storing the handle elsewhere does not."""
    return user.name in (READ, WRITE) and operand == 0


def variable_of(handle: Value) -> Hashable:
    """What is equal for the handles that are known to be the same variable: copies, and those of one name."""
    source = source_of(handle)
    op = source.defined_by("tf.VarHandleOp")
    name = op.string("shared_name") if op else None
    if op is None or not name or name == ANONYMOUS_NAME:
        return source
    return op.string("container", ""), name, op.string("device", "")


def aliased_among(values: Iterable[Value]) -> set[Value]:
    """The handles whose variable comes more than once among these values."""
    variables = [(value, variable_of(value)) for value in resources_among(values)]
    counts = Counter(variable for _, variable in variables)
    return {value for value, variable in variables if counts[variable] > 1}


def forward_stores(block: Block) -> None:
    """Replace each read after a write by what was written, and keep only the last write to each variable.

    Any other use of the variable in between may see or change it, so nothing crosses that.
    """
    writes: dict[Hashable, Operation] = {}
    for op in block:
        if op.name == WRITE:
            variable = variable_of(op.operands[0])
            if earlier := writes.get(variable):
                earlier.erase()
            writes[variable] = op
        elif op.name == READ:
            if earlier := writes.get(variable_of(op.operands[0])):
                op.replace_with([cast_to(Builder.after(earlier), earlier.operands[1], op.result.type)])
        elif writes:
            for inner in op.walk():
                for handle in resources_among(inner.operands):
                    writes.pop(variable_of(handle), None)
