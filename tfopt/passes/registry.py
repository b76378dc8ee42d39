"""The table of all passes. It feeds the flags, the help and the docs without importing any of them."""

from tfopt.passes.definition import ANY, FUNCTION, Option, Pass, Pipeline

IDENTITY = [
    Pass(
        "tf-remove-identities",
        "identity.remove_identities",
        "Remove every identity that no result, ordering, placement or name needs",
        Option("keep", (), "Names of more nodes that must stay"),
        Option(
            "gradients",
            "auto",
            "Identities with a custom gradient; auto keeps those whose function is stored",
            ("auto", "keep", "drop"),
        ),
        Option("explain", False, "List each identity that stays, with the reason"),
    ),
    Pass(
        "tf-tpu-identity-pruning",
        "identity.tpu_identity_pruning",
        "Remove identities from TPU clusters and the functions that they call",
    ),
    Pass("tf-identity-n-bypass", "identity.identity_n_bypass", "Forward tf.IdentityN operands", on=FUNCTION),
    Pass(
        "tf-identity-propagation",
        "identity.identity_propagation",
        "Route users around identities that carry no sharding",
        on=FUNCTION,
    ),
    Pass(
        "tf-tensor-device-copy",
        "identity.tensor_device_copy",
        "Remove identities that move no tensor between devices",
        on=FUNCTION,
    ),
]

EXECUTOR = [
    Pass(
        "tf-functional-to-executor-conversion",
        "executor.functional_to_executor",
        "Wrap a function's body in a graph with one island",
        on=FUNCTION,
    ),
    Pass(
        "tf-executor-to-functional-conversion",
        "executor.executor_to_functional",
        "Replace graphs by the ops in their islands",
        on=FUNCTION,
    ),
    Pass(
        "tf-executor-graph-pruning",
        "executor.graph_pruning",
        "Delete the graph ops that nothing needs",
        Option("ops-to-preserve", (), "Names of ops that stay even if unused"),
        on=FUNCTION,
    ),
    Pass(
        "tf-executor-island-coarsening",
        "executor.island_coarsening",
        "Merge islands into as few as possible",
        on=FUNCTION,
    ),
    Pass(
        "tf-executor-tpu-v1-island-coarsening",
        "executor.tpu_v1_island_coarsening",
        "Merge the islands of each TPU cluster",
    ),
    Pass(
        "tf-executor-break-up-islands",
        "executor.break_up_islands",
        "Give each op its own island, with control edges that keep the order of effects",
    ),
    Pass(
        "tf-executor-split-into-island-per-op",
        "executor.split_into_island_per_op",
        "Give each op its own island, without control edges",
        on=FUNCTION,
    ),
    Pass(
        "tf-executor-update-control-dependencies",
        "executor.update_control_dependencies",
        "Replace the control edges by those that side effects require",
    ),
    Pass(
        "tf-executor-check-control-dependencies",
        "executor.check_control_dependencies",
        "Warn of control edges that side effects do not justify",
    ),
    Pass(
        "tf-executor-convert-control-to-data-outputs",
        "executor.convert_control_to_data_outputs",
        "Turn the control outputs of loop bodies into loop-carried values",
        Option(
            "composite-tpuexecute-side-effects",
            False,
            "Chain TPU executions on composite devices by device too",
        ),
    ),
    Pass(
        "tf-test-resource-alias-analysis",
        "executor.resource_alias_remarks",
        "Report which resources may alias, as remarks",
    ),
    Pass(
        "tf-test-side-effect-analysis",
        "executor.side_effect_remarks",
        "Report which ops side effects put in order, as remarks",
    ),
]

SIMPLIFY = [
    Pipeline(
        "tf-standard-pipeline",
        "simplify.standard_pipeline",
        "Simplify an imported model as TensorFlow does",
        Option("enable-inliner", False, "Inline calls too"),
        Option("form-clusters", False, "Refused: it needs -tf-device-cluster-formation"),
        Option("enable-stablehlo-shape-propagation", False, "Refused: it needs StableHLO"),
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
    Pass("symbol-dce", "simplify.symbol_dce", "Erase the private symbols that nothing refers to"),
    Pass(
        "inline",
        "simplify.inline",
        "Replace calls by the bodies of their functions",
        Option("default-pipeline", "canonicalize", "Passes to run on each function on the way"),
        Option("op-pipelines", (), "The same for one kind of op, as func.func(...)"),
        Option("max-iterations", 4, "Most rounds over a group of functions that call each other"),
        Option("inlining-threshold", -1, "Largest callee, in percent of its caller's ops; -1 for any"),
    ),
    Pass(
        "tf-shape-inference",
        "shapes.shape_inference",
        "Make the types of values and functions more precise",
        Option("max-iterations", 10, "Most sweeps over one region"),
        Option("input-arg-shapes", "", "Shapes for the arguments of @main, as in 2,?::3"),
        Option("enable-stablehlo-propagation", False, "Refused: it needs StableHLO"),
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

DEVICE = [
    Pass(
        "tf-readonly-references-to-resources",
        "device.readonly_references_to_resources",
        "Turn reference variables that are only read into resource variables",
        on=FUNCTION,
    ),
    Pass(
        "tf-annotate-parameter-replication",
        "device.annotate_parameter_replication",
        "Mark the parameters of TPU functions that are equal on all replicas",
    ),
    Pass(
        "tf-replicate-invariant-op-hoisting",
        "device.replicate_invariant_op_hoisting",
        "Move ops that are the same for all replicas out of a replicate",
        on=FUNCTION,
    ),
    Pass(
        "tf-resource-device-inference",
        "device.resource_device_inference",
        "Spread the device of each resource to its identities and to callees",
    ),
    Pass(
        "tf-tpu-colocate-composite-resource-ops",
        "device.tpu_colocate_composite_resource_ops",
        "Pin accesses to packed variables to the first core of the replica",
        on=FUNCTION,
    ),
    Pass(
        "tf-tpu-device-propagation",
        "device.tpu_device_propagation",
        "Push TPU devices forward through an executor graph",
        on=FUNCTION,
    ),
    Pass(
        "tf-tpu-sharding-identification",
        "device.sharding",
        "Give each input and output of a TPU function a sharding",
    ),
    Pass(
        "tf-tpu-variable-runtime-reformatting",
        "device.tpu_variable_runtime_reformatting",
        "Keep a training loop's variables in the layout that the TPU program prefers",
    ),
]

RESOURCES = [
    Pass(
        "tf-functional-control-flow-to-regions",
        "resources.functional_to_regions",
        "Turn tf.If, tf.Case and tf.While into their region forms",
        Option(
            "allow-passthrough-args",
            False,
            "Let loop conditions yield their arguments; convert tf.GeneratorDataset too",
        ),
    ),
    Pass(
        "tf-region-control-flow-to-functional",
        "resources.regions_to_functional",
        "Turn the region forms of control flow into ops that name functions",
    ),
    Pass(
        "tf-resource-op-lifting",
        "resources.lifting",
        "Move variable reads before, and writes after, each cluster",
    ),
    Pass(
        "tf-resource-op-lifting-for-main-function",
        "resources.lifting.for_main",
        "Lift variable accesses out of the control flow in @main",
    ),
    Pass(
        "tf-stack-ops-decomposition",
        "resources.collections.stacks",
        "Turn stacks into variables that hold a buffer and a size",
    ),
    Pass(
        "tf-tensor-array-ops-decomposition",
        "resources.collections.arrays",
        "Turn tensor arrays into variables that hold a buffer",
    ),
    Pass(
        "tf-tensor-list-ops-decomposition",
        "resources.collections.lists",
        "Turn tensor lists into buffers of a fixed capacity",
    ),
    Pass(
        "tfl-lower-static-tensor-list",
        "resources.static_lists",
        "Turn tensor lists into tensors whose first dimension is the length",
        Option("allow-tensorlist-pass-through", False, "Succeed even if lists remain"),
        Option("default-to-single-batch", False, "Read a leading -1 in an element shape as 1"),
        Option("enable-dynamic-update-slice", False, "Set items with tf.XlaDynamicUpdateSlice"),
    ),
]

QUANTIZATION = [
    Pass(
        "quant-cast-bf16-ops-to-f32",
        "quantization.cast_bf16_ops_to_f32",
        "Compute in f32 what was computed in bf16",
    ),
    Pass(
        "quant-convert-tpu-model-to-cpu",
        "quantization.convert_tpu_model_to_cpu",
        "Strip TPU and batching ops, so that the model runs on a CPU",
    ),
    Pass("quant-quantize-weights", "quantization.quantize_weights", "Store float weights as int8"),
    Pass(
        "quant-convert-fake-quant-to-qdq",
        "quantization.convert_fake_quant_to_qdq",
        "Replace FakeQuant ops by a quantize and a dequantize op",
        on=FUNCTION,
    ),
    Pass(
        "tf-to-quant",
        "quantization.tf_to_quant",
        "Record the parameters of FakeQuant ops in quantized types",
        on=FUNCTION,
    ),
    Pass(
        "quant-prepare-lifting",
        "quantization.prepare_lifting",
        "Bring convolutions and products into the form that quantization expects",
        Option(
            "target-opset",
            "TF",
            "The ops that the quantized model will use",
            ("TF", "XLA", "UNIFORM_QUANTIZED"),
        ),
        on=FUNCTION,
    ),
    Pass(
        "quant-insert-main-function",
        "quantization.insert_main_function",
        "Add a @main that calls every exported signature",
    ),
    Pass(
        "quant-merge-save-function-ops-to-main",
        "quantization.merge_save_function_ops_to_main",
        "Move the graph of @tf_quant__save into @main",
    ),
    Pass(
        "quant-raise-flex-fallback",
        "quantization.raise_flex_fallback",
        "Wrap the ops that quantization cannot handle as TFLite Flex ops",
        Option("mode", "DEFAULT", "Which ops stay as they are: DEFAULT or LEGACY_INTEGER"),
        on=FUNCTION,
    ),
]

DEBUG = [
    Pass("strip-debuginfo", "debug.strip_debuginfo", "Make every location unknown", on=ANY),
    Pass(
        "print-op-stats",
        "debug.op_stats",
        "Count the ops of each name, on stderr",
        Option("json", False, "Write JSON"),
        on=ANY,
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
    ),
]

FAMILIES = {
    "Identities": IDENTITY,
    "Executor graphs": EXECUTOR,
    "Simplification": SIMPLIFY,
    "Devices and TPUs": DEVICE,
    "Resources and control flow": RESOURCES,
    "Quantization": QUANTIZATION,
    "Debugging": DEBUG,
}

PASSES = {row.name: row for family in FAMILIES.values() for row in family}
