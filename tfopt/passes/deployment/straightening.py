"""From executor graphs to ops in program order, for a model whose outputs are all fetched together."""

import copy

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf_executor import GRAPH, has_control_flow
from tfopt.ir import Diagnostic, Operation, functions
from tfopt.opdefs.type_rules import is_ref
from tfopt.passes.executor.executor_to_functional import dissolve
from tfopt.passes.executor.graph_pruning import prune
from tfopt.passes.variables import functionalize


def straighten(module: Operation) -> None:
    """A graph stays if it has control flow with no functional form, or a reference variable.

    Only its edges say when such a variable is read.
    """
    graphs = module.walk(GRAPH)
    if not graphs:
        return
    for function in functions.functions_in(module):
        function.remove_attr(model_marks.FETCHED_SEPARATELY, model_marks.CARRIES_EFFECTS)
    if any(map(has_control_flow, graphs)) and not module.has_attr(model_marks.KEEPS_V1_FLOW):
        _functionalize(module)
    graphs = module.walk(GRAPH, post_order=True)
    for graph in graphs:
        if not has_control_flow(graph) and not _has_reference_variables(graph):
            prune(graph)
            dissolve(graph)


def _functionalize(module: Operation) -> None:
    trial = copy.deepcopy(module)
    try:
        functionalize.run(trial)
    except Diagnostic as refusal:
        module.set_attr(model_marks.KEEPS_V1_FLOW, refusal.message)
    else:
        module.regions[0].set_blocks(trial.regions[0].take_blocks())


def _has_reference_variables(graph: Operation) -> bool:
    return any(
        is_ref(op.result.type) for op in graph.walk("tf.Variable", "tf.VariableV2", "tf.TemporaryVariable")
    )


def straight_functions(module: Operation) -> list[Operation]:
    """Straighten the module, and return the functions that have no graph left."""
    straighten(module)
    return [each for each in functions.functions_in(module) if not each.walk(GRAPH)]
