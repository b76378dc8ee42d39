"""The side effects of the ops whose rows cannot list them."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.registry import find_op
from tfopt.ir import Operation
from tfopt.opdefs import lookup
from tfopt.opdefs.queries import PURITY


@TF.on(PURITY)
def is_stateless(op: Operation) -> bool:
    """For an op that the dialect does not define, TensorFlow's op registry decides.

    That calls an op stateless even if it changes a variable, table or queue through a reference. We do not.
    """
    definition = None if lookup(op.name) else find_op(op.name.removeprefix("tf."))
    if definition is None or definition.is_stateful:
        return False
    return not any(argument.is_ref for argument in definition.inputs)


@TF.on(PURITY, "XlaCallModule")
def calls_no_function(op: Operation) -> bool:
    return not op.attr("function_list")
