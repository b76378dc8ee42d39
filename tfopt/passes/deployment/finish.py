"""Drop the inputs that nothing uses any more, name the constants, and warn of what hinders deployment.

    warning: 'is_training' looks like a training switch; pin it with -tf-input-values=is_training=false

An input that was asked for by name stays. There are warnings for such switches, for custom ops and ops that
call Python, and for TensorFlow 1 control flow that had to stay.
"""

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf.registry import find_op
from tfopt.ir import (
    Operation,
    functions,
)
from tfopt.opdefs import lookup
from tfopt.passes.deployment.rewriting import named_after
from tfopt.passes.deployment.training_switches import warn, warn_of_switches

_PYTHON_OPS = ("tf.PyFunc", "tf.PyFuncStateless", "tf.EagerPyFunc")


def run(module: Operation) -> bool:
    for function in functions.functions_in(module):
        if functions.is_entry(function):
            _drop_unused_inputs(function)
    warn_of_switches(module)
    for op in module.walk("tf.Const"):
        if op.has_uses() and (not (name := name_in_location(op)) or ";" in name):
            user, index = op.result.uses()[0]
            op.where = named_after(user, f"input_{index}")
    _warn_of_foreign_ops(module)
    if reason := module.string(model_marks.KEEPS_V1_FLOW):
        warn(module.location, f"TensorFlow 1 control flow stays, and its graph is not simplified: {reason}")
    return True


def _drop_unused_inputs(main: Operation) -> None:
    names, arguments = functions.entry_names(main, "inputs"), main.body.arguments
    wanted = set(main.strings(model_marks.NAMED_INPUTS) or ())
    if len(names) != len(arguments):
        return
    unused = {each.index for each in arguments if not each.has_uses() and names[each.index] not in wanted}
    functions.erase_arguments(main, unused)
    functions.set_entry_names(main, inputs=[name for index, name in enumerate(names) if index not in unused])


def _warn_of_foreign_ops(module: Operation) -> None:
    names = sorted({op.name for op in module.walk() if op.dialect == "tf"})
    custom = [name for name in names if not (lookup(name) or find_op(name.removeprefix("tf.")))]
    if foreign := [name.removeprefix("tf.") for name in (*custom, *(n for n in names if n in _PYTHON_OPS))]:
        first = module.walk(f"tf.{foreign[0]}")[0]
        warn(first.location, f"the result needs ops that a standard runtime lacks: {', '.join(foreign)}")
