"""Replace the control edges of each function's islands and fetch with those that side effects require.

Ops whose `_parallel_execution_ids` put them in different branches of one group get no edge between them.
Switch, Merge and their kin keep their operands, and so does everything in nested graphs.
"""

import re

from tfopt.analysis.access_history import ParallelIds
from tfopt.analysis.effect_order import Ordering
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf.model_marks import refuse_separate_fetches
from tfopt.dialects.tf_executor import FETCH, ISLAND, data_operands
from tfopt.ir import Operation
from tfopt.ir.functions import functions_in
from tfopt.passes.executor.preconditions import check_exportable, only_graph
from tfopt.rewrite.islands import control_of, first_op

_PARALLEL_IDS = "_parallel_execution_ids"
_GROUP_AND_BRANCH = re.compile(r"([pr][0-9]*):([0-9]+)")


def run(module: Operation) -> None:
    check_exportable(module)
    for function in functions_in(module):
        refuse_separate_fetches(function)
    parallel_ids = {island: ids for island in module.walk(ISLAND) if (ids := _parallel_ids(first_op(island)))}
    effects = SideEffects(module)
    for graph in map(only_graph, functions_in(module)):
        order = Ordering(effects, graph, nested=False, parallel_ids=parallel_ids)
        for op in graph.body:
            if op.name in (ISLAND, FETCH):
                islands = [each for each in order.predecessors(op) if each.name == ISLAND and each is not op]
                op.set_operands([*data_operands(op), *map(control_of, islands)])


def _parallel_ids(op: Operation) -> ParallelIds:
    ids = {}
    for item in op.string(_PARALLEL_IDS, "").split(","):
        if match := _GROUP_AND_BRANCH.fullmatch(item):
            ids[match[1]] = match[2]
        elif item.strip(" \t\n\v\f\r"):
            raise op.error(f"Malformed {_PARALLEL_IDS} attribute")
    return ids
