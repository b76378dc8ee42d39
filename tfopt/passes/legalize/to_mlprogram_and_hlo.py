"""Lower an imported SavedModel to `stablehlo`, with an `ml_program` global for each variable.

    tfopt saved_model.mlir -tf-lower-to-mlprogram-and-hlo

IREE runs the result, and XLA does not. Each exported name becomes a public function. As in TensorFlow, tensor
lists are not decomposed, and an op that cannot be lowered stays with no diagnostic. TensorFlow's steps for
XLA clusters are left out.
"""

from tfopt.passes.definition import FUNCTION, OnEach, Stage, WithOptions
from tfopt.passes.legalize.to_hlo_pipeline import LEGALIZE_FOR_CPU


def run() -> list[Stage]:
    return [
        OnEach(FUNCTION, "tf-executor-graph-pruning", "tf-executor-to-functional-conversion"),
        "tf-guarantee-all-funcs-one-use",
        "tf-shape-inference",
        OnEach(FUNCTION, "canonicalize"),
        "tf-shape-inference",
        OnEach(FUNCTION, "canonicalize"),
        WithOptions("inline", default_pipeline=""),
        "tf-resource-op-lifting",
        "tf-saved-model-optimize-global-tensors",
        "tf-saved-model-convert-session-initializer-to-function",
        OnEach(FUNCTION, "tf-device-decompose-resource-ops"),
        "tf-name-anonymous-iterators",
        "tf-functional-control-flow-to-regions",
        "tf-saved-model-lower-variable-ops-to-mlprogram",
        "tf-saved-model-lower-globals-to-mlprogram",
        "tf-localize-var-handles",
        "tf-saved-model-add-functions-for-exported-names",
        "tf-strip-saved-module-metadata",
        "tf-remove-unused-arguments",
        OnEach(FUNCTION, "tf-remove-unused-while-results"),
        "inline",
        "canonicalize",
        "symbol-dce",
        "tf-shape-inference",
        LEGALIZE_FOR_CPU,
        "tf-strip-tf-attributes",
        "canonicalize",
        "inline",
        "symbol-dce",
        "canonicalize",
        "tf-order-by-dialect",
        "hlo-legalize-to-stablehlo",
    ]
