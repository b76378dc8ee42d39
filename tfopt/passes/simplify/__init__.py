"""Passes that simplify functions and modules."""

from tfopt.passes.definition import ANY, FUNCTION, Option, Pass, Pipeline

TITLE = "Simplification"

PASSES = [
    Pipeline(
        "tf-standard-pipeline",
        "simplify.standard_pipeline",
        "Simplify an imported model as TensorFlow does",
        Option("enable-inliner", False, "Inline calls too"),
        Option("form-clusters", False, "Gather the ops of each device into launches"),
        Option(
            "enable-stablehlo-shape-propagation",
            False,
            "Refine the modules in tf.XlaCallModule too",
        ),
    ),
    Pass(
        "canonicalize",
        "simplify.canonicalize",
        "Fold constants, erase dead ops and apply each op's rewrites",
        Option("top-down", True, "Visit the first op first"),
        Option(
            "region-simplify", "normal", "How much to clean up blocks", ("disabled", "normal", "aggressive")
        ),
        Option("max-iterations", 10, "Stop after this many rounds; -1 for no limit"),
        Option("max-num-rewrites", -1, "End a round after this many rewrites; -1 for no limit"),
        Option("test-convergence", False, "Fail if the last round still changed something"),
        Option("cse-between-iterations", False, "Merge equal ops after each round"),
        Option("disable-patterns", (), "Leave out the rules of these names"),
        Option("enable-patterns", (), "Use only the rules of these names"),
        on=ANY,
    ),
    Pass("cse", "simplify.cse", "Merge ops that compute the same value", on=ANY),
    Pass(
        "symbol-dce",
        "simplify.symbol_dce",
        "Erase the private symbols that nothing refers to",
        minds_graph_edges=True,
    ),
    Pass(
        "inline",
        "simplify.inline",
        "Replace calls by the bodies of their functions",
        Option("default-pipeline", "canonicalize", "Passes to run on each function on the way"),
        Option("op-pipelines", (), "The same for one kind of op, as func.func(...)"),
        Option("max-iterations", 4, "Most rounds over a group of functions that call each other"),
        Option("inlining-threshold", -1, "Largest callee, in percent of its caller's ops; -1 for any"),
        runs_passes=True,
    ),
    Pass(
        "tf-optimize",
        "simplify.optimize",
        "Fold multiplications into convolutions, and simplify broadcasts",
        on=FUNCTION,
    ),
    Pass(
        "tf-materialize-passthrough-op",
        "simplify.materialize_passthrough_op",
        "Inline the module that each tf.MlirPassthroughOp holds",
        on=FUNCTION,
    ),
]
