"""Passes that show or tidy the IR without changing what it computes."""

from tfopt.passes.definition import ANY, Option, Pass

TITLE = "Debugging"

PASSES = [
    Pass("tf-print", "debug.print_module", "Print the module, on stderr", minds_graph_edges=True),
    Pass(
        "strip-debuginfo",
        "debug.strip_debuginfo",
        "Make every location unknown",
        on=ANY,
        minds_graph_edges=True,
    ),
    Pass(
        "print-op-stats",
        "debug.op_stats",
        "Count the ops of each name, on stderr",
        Option("json", False, "Write JSON"),
        on=ANY,
        minds_graph_edges=True,
    ),
    Pass(
        "view-op-graph",
        "debug.op_graph",
        "Draw the IR for Graphviz, on stderr",
        Option("output", "", "Write to this file instead"),
        Option("max-label-len", 20, "Cut attributes to this many characters"),
        Option("print-attrs", True, "Show attributes"),
        Option("print-result-types", True, "Show result types"),
        on=ANY,
        minds_graph_edges=True,
    ),
]
