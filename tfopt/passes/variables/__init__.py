"""Passes that spell out or remove variables, iterators and optionals, and passes on loops."""

from tfopt.passes.definition import ANY, FUNCTION, Option, Pass

TITLE = "Variables, iterators, optionals and loops"

PASSES = [
    Pass(
        "tf-device-decompose-resource-ops",
        "variables.decompose_resource_ops",
        "Spell optimizers and other compound variable ops as reads, arithmetic and writes",
        on=FUNCTION,
    ),
    Pass(
        "tf-device-decompose-resource-ops-in-cluster",
        "variables.decompose_resource_ops.in_cluster",
        "Decompose compound variable ops in clusters, and in the functions that those reach",
    ),
    Pass(
        "tf-promote-resources-to-args",
        "variables.promote_resources_to_args",
        "Turn a function's variables into tensor arguments and results",
        Option("functions", (), "The functions to change, in place of main"),
        takes_models=False,
    ),
    Pass(
        "tf-promote-var-handles-to-args",
        "variables.promote_var_handles_to_args",
        "Turn each function's variable handles into arguments",
        takes_models=False,
    ),
    Pass(
        "tf-localize-var-handles",
        "variables.localize_var_handles",
        "Give each variable access a handle of its own",
    ),
    Pass(
        "tf-name-anonymous-iterators",
        "variables.name_anonymous_iterators",
        "Turn anonymous iterators into named ones",
        takes_models=False,
    ),
    Pass(
        "tf-decompose-optionals",
        "variables.decompose_optionals",
        "Replace optionals by the tensors that they hold",
        takes_models=False,
    ),
    Pass(
        "tf-decompose-reduce-dataset",
        "variables.decompose_reduce_dataset",
        "Turn each tf.ReduceDataset that is to be compiled into a loop",
        on=FUNCTION,
        finds_functions=True,
    ),
    Pass(
        "tf-guarantee-all-funcs-one-use",
        "variables.guarantee_all_funcs_one_use",
        "Copy functions until at most one op names each",
    ),
    Pass(
        "tf-drop-while-shape-invariant",
        "variables.drop_while_shape_invariant",
        "Remove shape_invariant from every loop",
        on=FUNCTION,
    ),
    Pass(
        "tf-drop-while-shape-invariant-in-device-cluster",
        "variables.drop_while_shape_invariant_in_cluster",
        "Remove shape_invariant from the loops in clusters",
        on=FUNCTION,
    ),
    Pass(
        "tf-replicate-tensor-list-init-ops",
        "variables.replicate_tensor_list_init_ops",
        "Give each use of a new tensor list a list of its own",
        on=FUNCTION,
    ),
    Pass(
        "loop-invariant-code-motion",
        "variables.loop_invariant_code_motion",
        "Move pure ops that do not depend on the iteration out of loops",
        on=ANY,
    ),
    Pass(
        "tf-hoist-loop-invariant",
        "variables.hoist_loop_invariant",
        "Move invariant ops, and reads of read-only variables, out of loops",
        on=FUNCTION,
        finds_functions=True,
    ),
    Pass(
        "tf-functionalize-control-flow",
        "variables.functionalize",
        "Turn Switch, Merge and frames into tf.If, tf.Case and tf.While",
        minds_graph_edges=True,
    ),
]
