"""The attributes that say which replicated computation an op belongs to."""

from tfopt.ir import Operation

REPLICATION_INFO = "_replication_info"
COMPILE_DEVICE_TYPE = "_xla_compile_device_type"
COMPILATION_STATUS = "_tpu_compilation_status"
DEVICE_TYPES = ("CPU", "GPU", "TPU", "")


def check_replication(op: Operation) -> None:
    """Raise unless the op has both a group and a device type, or neither."""
    group, device_type = op.string(REPLICATION_INFO), op.string(COMPILE_DEVICE_TYPE)
    if (group is None) != (device_type is None):
        names = f"'{REPLICATION_INFO}' and '{COMPILE_DEVICE_TYPE}'"
        raise op.op_error(f"is expected to have either both or none of {names} attributes.")
    if group == "":
        raise op.op_error(f"has an empty '{REPLICATION_INFO}' attribute.")
    if device_type is not None and device_type not in DEVICE_TYPES:
        raise op.op_error(f"has invalid '{COMPILE_DEVICE_TYPE}' value '{device_type}'")
