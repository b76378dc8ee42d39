"""Show the side-effect analysis in remarks, for tests. The IR does not change.

    "tf.AssignVariableOp"(%v, %x)              remark: ID: 0, and Successors: {1}
    "tf.ReadVariableOp"(%v)            =>      remark: ID: 1, and Predecessors: {0}

The ops of each function are numbered in post-order, and each lists its predecessors and successors.
"""

from collections.abc import Iterable

from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.ir import Operation
from tfopt.ir.functions import functions_in


def run(module: Operation) -> bool:
    effects = SideEffects(module)
    for function in functions_in(module):
        _show(function, Ordering(effects, function))
    return False


def _show(function: Operation, order: Ordering) -> None:
    numbers = {op: str(number) for number, op in enumerate(function.walk(post_order=True))}

    def listed(ops: Iterable[Operation]) -> str:
        return "{" + ",".join([numbers[op] for op in ops]) + "}"

    for op, number in numbers.items():
        op.remark(f"ID: {number}")
    for op in numbers:
        if predecessors := order.predecessors(op):
            op.remark(f"Predecessors: {listed(predecessors)}")
        if successors := order.successors(op):
            op.remark(f"Successors: {listed(successors)}")
        if op.name == "func.return":
            op.remark(f"Sinks: {listed(order.sinks)}")
