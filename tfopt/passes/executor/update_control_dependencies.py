"""Replace the control edges of each function's islands and fetch with those that side effects require.

    island wraps "tf.AssignVariableOp"(%v, %x)           %c = island wraps "tf.AssignVariableOp"(%v, %x)
    island wraps "tf.ReadVariableOp"(%v)           =>    island(%c) wraps "tf.ReadVariableOp"(%v)

Ops whose `_parallel_execution_ids` put them in different branches of one group get no edge between them.
Left alone: nested graphs, and graphs that cannot run in one order, where edges mean more than order. In a
model the old edges stay, since they also say which outputs have which effects.
"""

import re

from tfopt import quirks
from tfopt.analysis.access_history import ParallelIds
from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf.tpu_names import PARALLEL_IDS
from tfopt.dialects.tf_executor import FETCH, ISLAND, data_operands
from tfopt.dialects.tf_executor.islands import control_of, first_op
from tfopt.dialects.tf_executor.one_order import obstacle_to_one_order
from tfopt.ir import Operation
from tfopt.ir.functions import functions_in
from tfopt.passes.executor.preconditions import check_exportable, only_graph

_GROUP_AND_BRANCH = re.compile(r"([pr][0-9]*):([0-9]+)")


def run(module: Operation) -> bool:
    check_exportable(module)
    parallel_ids = {island: ids for island in module.walk(ISLAND) if (ids := _parallel_ids(first_op(island)))}
    effects = SideEffects(module)
    for graph in map(only_graph, functions_in(module)):
        is_model = is_in_model(graph)
        if (is_model or not quirks.enabled()) and obstacle_to_one_order(graph):
            continue
        order = Ordering(effects, graph, nested=False, parallel_ids=parallel_ids)
        for op in graph.body:
            if op.name in (ISLAND, FETCH):
                islands = [each for each in order.predecessors(op) if each.name == ISLAND and each is not op]
                kept = list(op.operands) if is_model else data_operands(op)
                present = set(kept)
                op.set_operands([*kept, *(each for each in map(control_of, islands) if each not in present)])
    return True


def _parallel_ids(op: Operation) -> ParallelIds:
    ids = {}
    for item in op.string(PARALLEL_IDS, "").split(","):
        if match := _GROUP_AND_BRANCH.fullmatch(item):
            ids[match[1]] = match[2]
        elif item.strip(" \t\n\v\f\r"):
            raise op.error(f"Malformed {PARALLEL_IDS} attribute")
    return ids
