"""Turn TensorFlow 1 control flow into `tf.If`, `tf.Case` and `tf.While`, so that graphs hold only islands.

    %f, %t, %c = tf_executor.Switch %x, %p
    %a = "tf.Neg"(%t)                                =>      %y = "tf.If"(%p, %x) <{then_branch = @negates,
    %y, %i, %d = tf_executor.Merge %f, %a                                           else_branch = @forwards}>

Each branch, condition and body becomes a private function with one graph. Fetched values keep their names,
and effects their order. A graph with no functional form is an error: docs/control-flow.md has the reasons.
"""

from tfopt.dialects.tf_executor import GRAPH, has_control_flow
from tfopt.dialects.tf_executor.islands import contents
from tfopt.ir import Operation
from tfopt.ir.nesting import room_to_recurse
from tfopt.ir.symbols import nearest_module
from tfopt.passes.variables.functionalize import outputs
from tfopt.passes.variables.functionalize.emitting import emit_graph
from tfopt.passes.variables.functionalize.frames import find_frames
from tfopt.passes.variables.functionalize.guards import GuardedFrame
from tfopt.passes.variables.functionalize.scopes import NewFunctions


def run(module: Operation) -> bool:
    graphs = [graph for graph in module.walk(GRAPH, post_order=True) if has_control_flow(graph)]
    libraries: dict[Operation, NewFunctions] = {}
    with room_to_recurse():
        for graph in graphs:
            owner = nearest_module(graph) or module
            if owner not in libraries:
                libraries[owner] = NewFunctions(owner)
            _functionalize(graph, libraries[owner])
    return bool(graphs)


def _functionalize(graph: Operation, library: NewFunctions) -> None:
    outputs.drop_leftovers(graph)
    root = GuardedFrame(find_frames(graph))
    outputs.keep_apart(graph, root)
    old_ops = [*contents(graph), graph.body.terminator]
    body = emit_graph(root, graph.body.terminator, library)
    for op in reversed(old_ops):
        op.erase()
    graph.regions[0].set_blocks([body])
