"""Rewrite the attributes that ask for compilation and replication as the bridge spells them.

    {_tpu_replicate = "c"}                               =>   {_replication_info = "c",
                                                               _xla_compile_device_type = "TPU"}
    {_XlaMustCompile = true, device = "/device:GPU:0"}   =>   {_xla_compile_device_type = "GPU", device = ...}

The function's own attributes are rewritten too.
"""

import re

from tfopt.dialects.tf.device_names import parse_device_prefix
from tfopt.dialects.tf.replication import COMPILE_DEVICE_TYPE, REPLICATION_INFO
from tfopt.dialects.tf.tpu_names import TPU_REPLICATE
from tfopt.ir import FALSE, TRUE, Operation

_MUST_COMPILE = "_XlaMustCompile"


def run(function: Operation) -> bool:
    changed = False
    for op in function.walk(post_order=True):
        if (cluster := op.attr(TPU_REPLICATE)) is not None:
            op.remove_attr(TPU_REPLICATE)
            op.set_attr(REPLICATION_INFO, cluster)
            op.set_attr(COMPILE_DEVICE_TYPE, "TPU")
            changed = True
        if op.has_attr(_MUST_COMPILE):
            _replace_must_compile(op)
            changed = True
    return changed


def _replace_must_compile(op: Operation) -> None:
    must_compile = op.attr(_MUST_COMPILE)
    if must_compile not in (TRUE, FALSE):
        raise op.op_error(f"requires '{_MUST_COMPILE}' to be a boolean")
    op.remove_attr(_MUST_COMPILE)
    if must_compile is FALSE and op.has_attr(COMPILE_DEVICE_TYPE):
        raise op.op_error(
            f"has both '{_MUST_COMPILE} = false' and '{COMPILE_DEVICE_TYPE}' attribute "
            "which contradicts each other"
        )
    if must_compile is TRUE and not op.has_attr(COMPILE_DEVICE_TYPE):
        type = _device_type(op.string("device", ""))
        if type not in ("CPU", "GPU", "TPU", ""):
            raise op.op_error("'device' has invalid value")
        op.set_attr(COMPILE_DEVICE_TYPE, type)


def _device_type(device: str) -> str:
    """The type in a full name or in a local one such as `CPU:0`, as far as it can be read."""
    local = re.match(r"[A-Za-z][A-Za-z0-9_]*", device)
    return local[0] if local else parse_device_prefix(device).type or ""
