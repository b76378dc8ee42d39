"""Passes that replace an op by the ops that it is composed of."""

from tfopt.passes.definition import ANY, Option, Pass

TITLE = "Compositions"

PASSES = [
    Pass(
        "tfr-expand",
        "composition.expand",
        "Replace custom ops by the standard ops that their compositions give",
        Option("optional", False, "Do nothing if there are no compositions, rather than fail"),
        minds_graph_edges=True,
    ),
    Pass(
        "tfr-decompose",
        "composition.decompose",
        "Replace custom ops by the bodies of their compositions",
        on=ANY,
        takes_models=False,
    ),
    Pass("tfr-raise-to-tf", "composition.raise_to_tf", "Turn each tfr.call into a tf op", on=ANY),
    Pass(
        "tfr-rewrite-quantized-io",
        "composition.rewrite_quantized_io",
        "Give quantized arguments and results their storage types",
    ),
]
