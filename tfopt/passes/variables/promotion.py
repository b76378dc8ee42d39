"""What the two promotions share: turning handles into arguments."""

from collections.abc import Hashable

from tfopt.dialects.tf.variable_names import ANONYMOUS_NAME, HANDLE
from tfopt.dialects.tf_saved_model import EXPORTED_NAMES, UNDER_CONSTRUCTION
from tfopt.ir import Operation, StringAttr, Value, functions


def require_one_block(function: Operation) -> None:
    if (count := len(function.regions[0].blocks)) != 1:
        raise function.error(f"expects function '{functions.name_of(function)}' to have 1 block, got {count}")


def promote_handles(function: Operation) -> dict[Value, StringAttr]:
    """Replace the handles directly in the function by one new argument for each variable, with its name."""
    arguments: dict[Hashable, Value] = {}
    names: dict[Value, StringAttr] = {}
    for op in function.body:
        if op.name != HANDLE or not op.flag("_is_initialized", default=True):
            continue
        name = op.string("shared_name", "")
        variable = op if name == ANONYMOUS_NAME else (op.string("container", ""), name)
        if variable not in arguments:
            arguments[variable] = function.body.add_argument(op.result.type, op.where)
            names[arguments[variable]] = StringAttr(name)
        op.replace_with([arguments[variable]])
    functions.update_input_types(function)
    return names


def refuse_callers(function: Operation, users: list[Operation]) -> None:
    """For a function whose signature changes. An initializer merely lists it."""
    for user in users:
        if user.enclosing("func.func"):
            name = functions.name_of(function)
            raise user.op_error(f"uses function '{name}', whose variables cannot become arguments; inline it")


def refuse_signature(function: Operation, *, in_any_case: bool = False) -> None:
    """For a function that gains variables as arguments, which a SavedModel allows only while it is built."""
    is_being_built = function.parent is not None and function.parent.has_attr(UNDER_CONSTRUCTION)
    if function.has_attr(EXPORTED_NAMES) and (in_any_case or not is_being_built):
        raise function.error(
            f"function '{functions.name_of(function)}' is a signature of a SavedModel, so its variables "
            "cannot become arguments; run -tf-prepare-entries first"
        )
