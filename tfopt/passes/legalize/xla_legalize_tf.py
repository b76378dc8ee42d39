"""Lower `tf` ops to `mhlo`, in the forms that TensorFlow gives.

    %0 = "tf.Relu6"(%x)      =>      %0 = mhlo.clamp %zero, %x, %six

An op that cannot be lowered stays, with no diagnostic: `-tfxla-verify-legalization` reports it. Constants
that become unused stay too. Where TensorFlow falls back on XLA's kernels, lowerings of our own compute the
same with other ops. They need `use-tf2xla-fallback=true` and `device-type=XLA_CPU_JIT`.
"""

from tfopt.dialects.mhlo import MHLO
from tfopt.ir import Operation
from tfopt.passes.hlo import stablehlo_to_hlo
from tfopt.passes.legalize.driver import is_legal_in_mhlo, lower, native_rules, portable_rules
from tfopt.passes.legalize.op_lists import (
    ALWAYS_NATIVE,
    FALL_BACK_FIRST,
    FALL_BACK_IF_PREFERRED,
    MAY_FALL_BACK,
)
from tfopt.rewrite.conversion import still_illegal
from tfopt.rewrite.rule_set import Rule


def run(
    module: Operation,
    *,
    legalize_chlo: bool = True,
    use_tf2xla_fallback: bool = False,
    device_type: str = "INVALID_DEVICE_TYPE",
    prefer_tf2xla: bool = False,
) -> bool:
    has_kernels = use_tf2xla_fallback and device_type == "XLA_CPU_JIT"

    def choose(name: str) -> list[Rule]:
        if name.startswith("chlo."):
            return portable_rules(name, MHLO)
        native, own = native_rules(name, MHLO), portable_rules(name, MHLO) if has_kernels else []
        if use_tf2xla_fallback and prefer_tf2xla and name not in ALWAYS_NATIVE:
            falls_back = name in MAY_FALL_BACK or name in FALL_BACK_IF_PREFERRED
            return own + native if has_kernels and falls_back else []
        if not has_kernels or name not in MAY_FALL_BACK:
            return native
        return own + native if name in FALL_BACK_FIRST else native + own

    stablehlo_to_hlo.run(module)
    for op in lower(module, MHLO, lambda op: is_legal_in_mhlo(op, not legalize_chlo), choose):
        if op.dialect == "chlo":
            raise still_illegal(op)
    return True
