"""A graph runs what its fetch waits for, and its ops that must always run. The rest is pruned."""

from collections.abc import Sequence

from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf_executor import ISLAND, TF_EXECUTOR, control_operands, data_operands
from tfopt.dialects.tf_executor.dataflow import Dataflow
from tfopt.dialects.tf_executor.schedule import Schedule
from tfopt.dialects.tf_executor.statefulness import must_execute
from tfopt.interpreter.data import Datum
from tfopt.interpreter.planning import EXECUTION, Action, Captured, Planner
from tfopt.ir import Operation, Value


@TF_EXECUTOR.on(EXECUTION, "graph")
def plan_graph(graph: Operation, planner: Planner) -> Action:
    fetch, demand = graph.body.terminator, planner.demand
    results = data_operands(fetch)
    positions = range(len(results)) if demand.results is None else sorted(demand.results)
    wanted = [results[position] for position in positions]
    if demand.effects:
        wanted += [*control_operands(fetch), *_obligatory(graph)]
    schedule = Schedule(graph, planner, wanted)

    def run(_: Sequence[Datum], captured: Captured) -> Sequence[Datum]:
        given = dict(zip(positions, Dataflow(schedule, planner.machine).run(captured), strict=False))
        return [given.get(position) for position in range(len(results))]

    return run


def _obligatory(graph: Operation) -> list[Value]:
    """Those that `-tf-executor-graph-pruning` keeps. A session has none, and cannot fetch from a loop."""
    if is_in_model(graph) or graph.walk("tf_executor.Enter"):
        return []
    islands = (op for op in graph.body if op.name == ISLAND)
    return [op.results[-1] for op in islands if any(must_execute(each.name) for each in op.walk())]
