"""Turn each stack into two local variables: a buffer, and the number of elements in it.

    %s = "tf.StackV2"(%capacity)             %buffer = "tf.MlirLocalVarOp"(), %size = "tf.MlirLocalVarOp"()
    "tf.StackPushV2"(%s, %x)         =>      %buffer[%size] = %x, %size += 1

The capacity must be a constant, and some push must have a static shape. The pass starts at `@main`, and
removes all identities on its way through control flow and partitioned calls.
"""

from collections.abc import Sequence
from functools import partial

from tfopt.ir import Operation, Type, Value, functions
from tfopt.passes.resources.collections.buffers import INDEX, Buffers
from tfopt.passes.resources.collections.walk import (
    SIZE,
    Collection,
    Collections,
    Decomposition,
    replace_forwarding,
)
from tfopt.passes.resources.control_flow import rebuilt


def run(module: Operation) -> bool:
    return _Stacks(module).run()


def _pushed_type(user: Operation) -> Type | None:
    return user.operands[1].type if user.name == "tf.StackPushV2" else None


def _create(walk: Decomposition, op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    element = walk.element_type(op.result, _pushed_type)
    if element is None:
        raise op.op_error("cannot infer element shape of stack")
    zeros = new.zeros([new.capacity(op.operands[0]), *(element.shape or ())], element.element)
    handle = new.variable(zeros.type)
    size = new.variable(INDEX)
    new.save(size, new.vector([0]))
    new.save(handle, zeros)
    known[handle] = Collection({SIZE: size})
    return [handle]


def _variables(op: Operation, known: Collections) -> tuple[Value, Value]:
    if op.operands[0] not in known:
        raise op.op_error(_Stacks.UNKNOWN)
    return op.operands[0], known[op.operands[0]].size


def _push(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    handle, size = _variables(op, known)
    buffer, index = new.load(handle), new.load(size)
    new.save(handle, new.put(buffer, index, op.operands[1]))
    new.save(size, new.step("AddV2", index))
    return [op.operands[1]]


def _pop(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    handle, size = _variables(op, known)
    buffer = new.load(handle)
    index = new.step("Sub", new.load(size))
    element = new.get(buffer, index)
    new.save(size, index)
    return [element]


def _close(op: Operation, new: Buffers, known: Collections) -> Sequence[Value]:
    known.pop(op.operands[0], None)
    return []


class _Stacks(Decomposition):
    UNKNOWN = "unknown stack"
    COPY_SUFFIX = "_stack_decomposed"
    COPIES_GO_FIRST = True

    def __init__(self, module: Operation) -> None:
        super().__init__(module)
        self.recipes = {
            "tf.StackV2": partial(_create, self),
            "tf.StackPushV2": _push,
            "tf.StackPopV2": _pop,
            "tf.StackCloseV2": _close,
        }

    def loop(self, op: Operation, *callees: Operation, known: Collections) -> None:
        body, condition = callees
        needs = self.needs(op, callees, known)
        inner = self.pass_into(op, body.body, needs, known)
        body.body.terminator.add_operands(each.size for each in inner.values())
        self.pass_into(op, condition.body, needs, known)
        for function, there in ((body, inner), (condition, {})):
            functions.update_type(function)
            self.visit_function(op, function, there)
        if needs:
            new = rebuilt(op, self.extended_operands(op, needs, known), body.body.argument_types)
            replace_forwarding(op, new, [body])

    def branches(self, op: Operation, callees: list[Operation], known: Collections) -> None:
        needs = self.needs(op, callees, known)
        for branch in dict.fromkeys(callees):
            self.enter(op, branch, needs, known)
        if needs:
            new = rebuilt(op, self.extended_operands(op, needs, known), functions.type_of(callees[0]).results)
            replace_forwarding(op, new, callees)
