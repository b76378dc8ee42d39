"""Turn reference variables that are only read into resource variables.

    %v = "tf.VariableV2"() {shared_name = "v"}      %v = "tf.VarHandleOp"() {shared_name = "v"}
    %0 = "tf.Identity"(%v)                      =>  %0 = "tf.ReadVariableOp"(%v)

An unused variable is erased. One that has any other kind of user is an error.
"""

from tfopt.dialects.tf.node_names import COLOCATED, partner_in
from tfopt.ir import ArrayAttr, Builder, Operation, StringAttr, TensorType, TfType
from tfopt.opdefs.type_rules import drop_ref


def run(function: Operation) -> bool:
    variables = function.walk("tf.VariableV2")
    for variable in variables:
        _check_is_only_read(variable)
    for variable in variables:
        if variable.has_uses():
            _replace(variable, variable.string("shared_name") or _colocation_name(variable))
        variable.erase()
    return bool(variables)


def _check_is_only_read(variable: Operation) -> None:
    for user in variable.users():
        if user.name != "tf.Identity":
            raise variable.op_error(f"expects all users to be 'tf.Identity', but got user {user.name}")
    if variable.has_uses() and len(variable.results) != 1:
        raise variable.op_error("requires one result")


def _colocation_name(variable: Operation) -> str:
    """The name that the variable, or else its first user, asks to be placed with."""
    classes = variable.attr("_class", ArrayAttr)
    if classes is None:
        classes = variable.users()[0].attr("_class", ArrayAttr)
    if classes is None:
        raise variable.op_error("has no '_class' and 'shared_name' attributes")
    texts = [item.value for item in classes if isinstance(item, StringAttr)]
    names = [partner_in(text) for text in texts if text.startswith(COLOCATED)]
    if any(names[:-1]):
        raise variable.op_error(f"expects only one named location in '_class' attribute, but got {classes}")
    if not any(names):
        raise variable.op_error(f"expects variable name in '_class' attribute, but got {classes}")
    return names[-1]


def _replace(variable: Operation, name: str) -> None:
    held = drop_ref(variable.result.type)
    attributes = {
        "container": StringAttr(variable.string("container", "")),
        "device": StringAttr(variable.string("device", "")),
        "shared_name": StringAttr(name),
    }
    handle_type = TensorType((), TfType("resource", [held]))
    handle = Builder.before(variable).value("tf.VarHandleOp", (), handle_type, attributes)
    for identity in variable.users():
        identity.replace_with([Builder.before(identity).value("tf.ReadVariableOp", [handle], held)])
