"""Lower a module in functional form, whose entry is `main`, to `mhlo`.

    tfopt in.mlir -tf-to-hlo-pipeline

Calls are inlined, lists, stacks and tensor arrays become tensors, and variables become arguments and results.
An op that is left, or a size that is unknown, is an error. TensorFlow's steps for collectives, host
communication and quantized ops are left out, so those ops are reported too.
"""

from tfopt.passes.definition import FUNCTION, OnEach, Stage, WithOptions

LEGALIZE_FOR_CPU = WithOptions("xla-legalize-tf", use_tf2xla_fallback=True, device_type="XLA_CPU_JIT")


def run() -> list[Stage]:
    return [
        OnEach(FUNCTION, WithOptions("tfxla-device-specific-transforms", device_type="XLA_CPU_JIT")),
        "tf-functional-control-flow-to-regions",
        "inline",
        OnEach(
            FUNCTION, "tf-drop-while-shape-invariant", "tf-replicate-tensor-list-init-ops", "canonicalize"
        ),
        "sccp",
        "tf-guarantee-all-funcs-one-use",
        "tf-shape-inference",
        "sccp",
        "tf-tensor-list-ops-decomposition",
        "tf-stack-ops-decomposition",
        "tf-tensor-array-ops-decomposition",
        OnEach(FUNCTION, "tf-device-decompose-resource-ops"),
        "tf-promote-resources-to-args",
        "symbol-dce",
        OnEach(FUNCTION, "mhlo-sink-constants-to-control-flow"),
        "tf-shape-inference",
        LEGALIZE_FOR_CPU,
        OnEach(FUNCTION, "canonicalize"),
        "tf-shape-inference",
        OnEach(FUNCTION, "tfxla-verify-legalization", "mhlo-sink-constants-to-control-flow"),
    ]
