"""Passes that change how a program is laid out: its constants, signatures and forms of control flow."""

from tfopt.passes.definition import ANY, FUNCTION, Pass

TITLE = "Structure"

PASSES = [
    Pass(
        "sccp", "structure.sccp", "Propagate constants through branches and calls", on=ANY, takes_models=False
    ),
    Pass(
        "mhlo-sink-constants-to-control-flow",
        "structure.sink_constants",
        "Give each region its own copy of the constants that it uses",
        on=FUNCTION,
    ),
    Pass(
        "tf-remove-unused-arguments",
        "structure.remove_unused_arguments",
        "Drop the unused arguments of private functions, and results that repeat an argument",
        takes_models=False,
    ),
    Pass(
        "tf-remove-unused-while-results",
        "structure.remove_unused_while_results",
        "Stop carrying values round a tf.WhileRegion that nothing reads",
        on=FUNCTION,
    ),
    Pass(
        "tf-functional-control-flow-to-cfg",
        "structure.functional_to_cfg",
        "Turn tf.If and tf.While into branches between blocks",
        on=FUNCTION,
        finds_functions=True,
        takes_models=False,
    ),
    Pass(
        "convert-tf-control-flow-to-scf",
        "structure.regions_to_scf",
        "Turn tf.IfRegion and tf.WhileRegion into scf.if and scf.while",
        takes_models=False,
    ),
    Pass(
        "tf-order-by-dialect",
        "structure.order_by_dialect",
        "Reorder ops so that those of one dialect stand together",
        takes_models=False,
    ),
    Pass(
        "tf-group-by-dialect",
        "structure.group_by_dialect",
        "Outline each run of ops of one dialect into a function",
        takes_models=False,
    ),
    Pass(
        "tf-strip-noinline-attribute",
        "structure.strip_noinline",
        "Remove tf._noinline from functions",
        minds_graph_edges=True,
    ),
    Pass(
        "tf-strip-tf-attributes",
        "structure.strip_tf_attributes",
        "Remove TensorFlow's attributes from the module and its functions",
        takes_models=False,
    ),
    Pass(
        "tf-test-clustering-policy",
        "structure.clustering_policy_remarks",
        "Show how constraints on results reach operands",
        on=FUNCTION,
        for_tests=True,
        minds_graph_edges=True,
    ),
]
