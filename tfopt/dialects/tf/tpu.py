"""TPU programs and their replicas."""

from tfopt.dialects.tf import TF
from tfopt.opdefs import OpView, Refusal, require


@TF.verifier("TPUExecuteAndUpdateVariables")
def verify_execute_and_update(op: OpView) -> None:
    handles = sum(type.is_tf("resource") for type in op.operand_types[:-1])
    for key, least in ("device_var_reads_indices", 0), ("device_var_updates_indices", -1):
        indices = op.integers(key)
        if len(indices) != handles:
            count = f"to be the same size as number of resource handles in 'args' ({handles})"
            raise Refusal(f"requires '{key}' {count}, but got {len(indices)}")
        for position, index in enumerate(indices):
            found = f"but got {index} at index {position}"
            require(index >= least, f"requires '{key}' to contain values of at least {least}, {found}")
