"""Lower CPU and GPU clusters to `tf.XlaLaunch`, and clean up.

    "tf_device.cluster_func"(%x) {func = @f}      =>      "tf.XlaLaunch"(%x) {function = @f}

It takes what the non-replicated clustering bridge gives.
"""

from tfopt.passes.definition import FUNCTION, OnEach, Stage


def run(**_ignored: bool) -> list[Stage]:
    return ["tf-xla-rewrite", OnEach(FUNCTION, "canonicalize", "cse"), "symbol-dce"]
