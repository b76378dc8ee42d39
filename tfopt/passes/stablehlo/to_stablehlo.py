"""Convert a model, or a module of `tf` ops, to StableHLO that XLA and IREE run.

    tfopt saved_model/ -tf-to-stablehlo -tf-input-arrays=x -tf-input-shapes=1,224,224,3 -o model.mlir

It freezes and folds as `-tf-optimize-for-inference` does, makes tensors of lists and of written variables,
and lowers every op. What cannot be lowered is reported all at once. docs/stablehlo.md has the details.
"""

from tfopt.passes.definition import Stage, WithOptions
from tfopt.passes.deployment.optimize_for_inference import frozen_and_folded


def run(*, dynamic_shapes: bool = False, initial_state: str = "") -> list[Stage]:
    return [
        WithOptions("tfr-expand", optional=True),
        "tf-prepare-entries",
        *frozen_and_folded(keep_written=True),
        "tf-fold-dilations",
        "tf-variables-to-arguments",
        "tf-lists-to-buffers",
        WithOptions("tf-lower-to-stablehlo", dynamic_shapes=dynamic_shapes, initial_state=initial_state),
    ]
