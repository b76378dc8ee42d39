"""Remark on each variable handle whether its variable may be written.

    %v = "tf.VarHandleOp"() {shared_name = "v"}
    // remark: device: "", container: "", shared_name: "v", is_potentially_written: false

Nothing changes.
"""

from tfopt.dialects.tf.variable_names import HANDLE
from tfopt.dialects.tf.written_variables import WrittenVariables
from tfopt.ir import Operation


def run(module: Operation) -> bool:
    written = WrittenVariables(module)
    for handle in module.walk(HANDLE):
        names = ", ".join(
            f'{key}: "{handle.string(key, "")}"' for key in ("device", "container", "shared_name")
        )
        handle.remark(f"{names}, is_potentially_written: {str(handle.result in written).lower()}")
    return False
