"""The inputs of the functions that users call: their names, their order and their sizes."""

from tfopt.dialects import tf_saved_model
from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.cast_insertion import build_cast
from tfopt.dialects.tf.state_names import node_name
from tfopt.inference.retyping import is_tolerant
from tfopt.ir import Argument, Builder, Operation, Shape, ShapeAttr, StringAttr, TensorType, functions
from tfopt.opdefs.type_rules import drop_ref, is_resource
from tfopt.programs.naming import stated_names

_NO_INPUTS = (model_marks.VARIABLE, tf_saved_model.BOUND_INPUT)


def named_inputs(function: Operation) -> dict[str, Argument]:
    """The arguments but for variables, with those that the user or a signature names first."""
    attributes = functions.argument_attributes(function)
    found: dict[str, Argument] = {}
    for argument, name in zip(function.body.arguments, stated_names(function)[0], strict=True):
        if not (is_resource(argument.type) or attributes[argument.index].only(*_NO_INPUTS)):
            found[name if name and name not in found else f"arg{argument.index}"] = argument
    first = function.strings(model_marks.NAMED_INPUTS) or ()
    return {name: found[name] for name in first if name in found} | found


def take_placeholders(function: Operation) -> None:
    """Make each an argument, of the shape that it declares."""
    placeholders = function.walk("tf.Placeholder")
    if not placeholders:
        return
    attributes = functions.argument_attributes(function)
    names = [{model_marks.NAME: StringAttr(node_name(op))} for op in placeholders]
    for op in placeholders:
        argument = function.body.add_argument(drop_ref(op.result.type), op.where)
        declared = op.attr("shape", ShapeAttr)
        op.replace_with([argument])
        if declared and declared.shape and argument.type.shape is None:  # old graphs write unknown as scalar
            narrow(argument, declared.shape)
    functions.update_type(function)
    functions.set_argument_attributes(function, [*attributes, *names])


def narrow(argument: Argument, shape: Shape) -> None:
    """Users that need the old type get a cast. The function's type is left to the caller."""
    old, argument.type = argument.type, TensorType(shape, argument.type.element)
    for user, index in argument.uses() if old is not argument.type else ():
        if user.name == "tf_executor.yield" or (not is_tolerant(user) and user.name != "func.return"):
            user.set_operand(index, build_cast(Builder.before(user), argument, old) or argument)
