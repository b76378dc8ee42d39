"""Control flow as a graph has it, and ops that spread values over replicas."""

from functools import reduce

from tfopt.ir import Shape
from tfopt.opdefs.by_op import tf_ops
from tfopt.shapes.algebra import (
    SCALAR,
    either_shape,
    same_shape,
    scalars,
    with_rank,
)
from tfopt.shapes.node import Handle, Node, RuleTable

SHAPES = RuleTable()


@SHAPES.on("tf.Switch", "tf.RefSwitch")
def switch(op: Node, data: Shape, predicate: Shape) -> list[Handle]:
    scalars(predicate)
    return [Handle(data, *op.held(0))] * 2


@SHAPES.on("tf._SwitchN")
def switch_n(op: Node, data: Shape, index: Shape) -> list[Handle]:
    scalars(index)
    return [Handle(data, *op.held(0))] * op.result_count


@SHAPES.on("tf.Merge", "tf.RefMerge")
def merge(op: Node, first: Shape, *others: Shape) -> list[Shape]:
    """Whichever input arrives, and its position."""
    return [reduce(either_shape, others, first), SCALAR]


@SHAPES.on("tf.Enter")
def enter(op: Node, data: Shape) -> Handle:
    """A loop may change the shape of anything but its constants."""
    return Handle(data if op.flag("is_constant") else None, *op.held(0))


@SHAPES.on(*tf_ops("Exit NextIteration RefEnter RefExit RefNextIteration"))
def next_frame(op: Node, data: Shape) -> Handle:
    return Handle(data, *op.held(0))


@SHAPES.on("tf.LoopCond")
def loop_condition(op: Node, predicate: Shape) -> Shape:
    return with_rank(predicate, 0)


@SHAPES.on(*tf_ops("Case If StatelessCase StatelessIf"))
def branches(op: Node, *inputs: Shape) -> list[Shape]:
    return _declared(op) or [None] * op.result_count


@SHAPES.on("tf.While", "tf.StatelessWhile")
def loop(op: Node, *inputs: Shape) -> list[Shape]:
    return _declared(op) or list(inputs)


def _declared(op: Node) -> list[Shape]:
    return op.shapes("output_shapes") if op.has("output_shapes") else []


@SHAPES.on("tf.TPUReplicatedInput")
def replicated_input(op: Node, first: Shape, *others: Shape) -> Handle:
    held = next(filter(None, map(op.held, range(len(others) + 1))), ())
    return Handle(same_shape(first, *others), *(held if op.element(0).is_tf("resource") else ()))


@SHAPES.on("tf.TPUReplicatedOutput")
def replicated_output(op: Node, x: Shape) -> list[Shape]:
    return [x] * op.result_count


@SHAPES.on("tf.CrossReplicaSum")
def cross_replica_sum(op: Node, x: Shape, groups: Shape) -> Shape:
    return x
