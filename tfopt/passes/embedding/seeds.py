"""The ops that are marked as the embedding lookup and update, and the training step that they are in."""

from collections.abc import Mapping
from typing import NamedTuple

from tfopt.dialects.tf.replication import COMPILATION_STATUS, REPLICATION_INFO
from tfopt.dialects.tf.tpu_names import COMPILATION_RESULT, METADATA
from tfopt.ir import Operation, StringAttr, functions
from tfopt.ir.symbols import symbol_uses_by_region

MARK = "_embedding_pipelining"
_SEQUENTIAL = ("forward_sequential", "backward_sequential")


class TrainingStep(NamedTuple):
    body: Operation
    group: str
    metadata: Operation
    status: Operation | None
    forward: list[Operation]
    backward: list[Operation]


def find_step(module: Operation, *, takes_sequential: bool) -> TrainingStep | None:
    """Take the marks off the seeds. There is no step if there are none, or some that are not to be taken."""
    marks = {op: mark for op in module.walk(post_order=True) if (mark := op.string(MARK)) is not None}
    for op, mark in marks.items():
        if mark not in ("forward", "backward", *_SEQUENTIAL):
            raise op.op_error(f"embedding op has unknown {MARK} attribute value {mark}.")
    if not marks or (not takes_sequential and any(mark in _SEQUENTIAL for mark in marks.values())):
        return None
    forward, backward = _take(marks, "forward"), _take(marks, "backward")
    if not forward:
        raise backward[0].op_error("embedding backwards pass op with no forwards pass ops.")
    first = forward[0]
    for op in (*forward, *backward):
        if op.block is not first.block:
            raise op.op_error("embedding ops in two different regions")
        if difference := _difference(first, op, REPLICATION_INFO):
            raise op.op_error(f"embedding ops with different replication info {difference}")
    body = first.parent
    if body is None or body.name != "func.func" or len(body.regions[0].blocks) != 1:
        raise first.op_error("must be directly in a function of one block")
    metadata = _only(body, METADATA, first, REPLICATION_INFO)
    status = _only(body, COMPILATION_RESULT, first, COMPILATION_STATUS)
    if metadata is None:
        raise body.op_error(f"number of {METADATA} in loop body is not 1")
    return TrainingStep(body, first.string(REPLICATION_INFO, ""), metadata, status, forward, backward)


def _take(marks: Mapping[Operation, str], direction: str) -> list[Operation]:
    seeds = [op for op, mark in marks.items() if mark.startswith(direction)]
    for op in seeds:
        op.remove_attr(MARK)
    return seeds


def _difference(seed: Operation, op: Operation, key: str) -> str | None:
    group, own = seed.attr(REPLICATION_INFO, StringAttr), op.attr(key, StringAttr)
    return None if group is own else " vs ".join(str(each or "<<NULL ATTRIBUTE>>") for each in (group, own))


def _only(body: Operation, name: str, seed: Operation, key: str) -> Operation | None:
    ops = [op for op in body.body if op.name == name]
    if ops and (difference := _difference(seed, ops[0], key)):
        raise ops[0].op_error(f"is not part of the replication region {difference}")
    if len(ops) > 1:
        raise body.op_error(f"number of {name} in loop body is not 1")
    return ops[0] if ops else None


def find_loop(module: Operation, body: Operation) -> Operation | None:
    """The one op that names the body, which must be a `tf.While`."""
    name, loop = functions.name_of(body), None
    for user, reference in symbol_uses_by_region(module):
        if reference.name == name:
            if user.name != "tf.While":
                raise user.op_error("non while use of function.")
            if loop is not None:
                raise user.op_error("multiple users of function.")
            loop = user
    return loop
