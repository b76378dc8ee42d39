"""Make of a trained model a frozen, plain graph with the same results.

    tfopt saved_model/ -tf-optimize-for-inference -o frozen.pb
    tfopt model.meta -tf-output-arrays=probs -tf-input-values=is_training=false \\
        -tf-optimize-for-inference -o frozen.pb

It freezes variables, takes the branches of pinned inputs, inlines calls, strips what only training and
debugging need, folds constants and batch norms, and leaves ops in the forms that converters know. On a model
it checks its own result, unless `-check-results=false`. docs/inference.md has the details.
"""

from tfopt.passes.definition import Stage, WithOptions


def run() -> list[Stage]:
    return [
        WithOptions("tfr-expand", optional=True),
        *frozen_and_folded(keep_written=False),
        "tf-embed-assets",
        "tf-fold-dilations",
        "tf-fold-batch-norms",
        "tf-prepare-for-converters",
        "tf-finish-for-inference",
    ]


def frozen_and_folded(*, keep_written: bool) -> list[Stage]:
    """The stages that leave one function, with regions for control flow and the best known shapes.

    A variable may be written only in a branch that goes, and a branch may depend on a variable. So freezing
    and folding take turns.
    """
    return [
        WithOptions("tf-freeze", keep_written=True),
        "tf-fold-switches",
        WithOptions("tf-freeze", keep_written=True),
        *(["tf-references-to-resources"] if keep_written else []),
        "tf-inline-for-inference",
        "tf-strip-for-inference",
        "tf-fold-for-inference",
        WithOptions("tf-freeze", keep_written=keep_written),
        "tf-tensor-arrays-to-lists",
        "tf-fold-for-inference",
    ]
