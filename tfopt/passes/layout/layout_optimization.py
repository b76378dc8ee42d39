"""Give ops the data format that suits the GPUs, and cancel the transposes between them.

    Conv2D(Relu(Conv2D(%x))) in NHWC     =>     Transpose(Conv2D(Relu(Conv2D(Transpose(%x))))) in NCHW

Dead transposes and duplicate constants stay, so follow it with `-canonicalize`.
"""

from tfopt.passes.definition import Stage, WithOptions


def run(*, force_data_format: str = "", skip_fold_transpose_in_ops: bool = False) -> list[Stage]:
    return [
        WithOptions("tf-layout-assignment", force_data_format=force_data_format),
        WithOptions("tf-move-transposes", direction="begin"),
        WithOptions(
            "tf-move-transposes", direction="end", fold_transpose_in_ops=not skip_fold_transpose_in_ops
        ),
    ]
