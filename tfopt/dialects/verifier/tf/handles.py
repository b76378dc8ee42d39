"""Variables, tensor lists, and TPU programs that update variables."""

from tfopt.dialects.verifier.rules import Rules
from tfopt.dialects.verifier.tf.operands import may_have_rank, require
from tfopt.ir import Operation

RULES = Rules()


@RULES.on_signature("tf.VarHandleOp")
def variable_handle(op: Operation) -> None:
    require(
        op, len(op.result.type.subtypes) == 1, "must have exactly one subtype in the result resource type"
    )


def _check_element_shape(op: Operation, index: int) -> None:
    require(
        op, may_have_rank(op.operands[index].type, 0, 1), "requires element_shape operand to be 0D/1D tensor"
    )


@RULES.on_signature("tf.EmptyTensorList", "tf.TensorListReserve")
def new_list(op: Operation) -> None:
    require(op, len(op.result.type.subtypes) == 1, "must have exactly one subtype in the result variant type")
    _check_element_shape(op, 0)
    name = "max_num_elements" if op.name == "tf.EmptyTensorList" else "num_elements"
    require(op, may_have_rank(op.operands[1].type, 0), f"requires {name} operand to be 0D tensor")


@RULES.on_signature("tf.TensorListStack")
def stack_list(op: Operation) -> None:
    _check_element_shape(op, 1)


@RULES.on_signature("tf.TPUExecuteAndUpdateVariables")
def execute_and_update(op: Operation) -> None:
    handles = sum(type.is_tf("resource") for type in op.operand_types[:-1])
    for key, least in ("device_var_reads_indices", 0), ("device_var_updates_indices", -1):
        indices = op.integers(key) or []
        if len(indices) != handles:
            count = f"to be the same size as number of resource handles in 'args' ({handles})"
            raise op.op_error(f"requires '{key}' {count}, but got {len(indices)}")
        for position, index in enumerate(indices):
            found = f"but got {index} at index {position}"
            require(op, index >= least, f"requires '{key}' to contain values of at least {least}, {found}")
