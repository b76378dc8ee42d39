"""Give the variables of an imported SavedModel their values: as global tensors, or in its initializer."""

from collections.abc import Callable

from tfopt.dialects.tf_saved_model import (
    BOUND_INPUT,
    EXPORTED_NAMES,
    GLOBAL_TENSOR,
    INITIALIZER_TYPE,
    SESSION_INITIALIZER,
)
from tfopt.ir import (
    FALSE,
    UNIT,
    ArrayAttr,
    Attribute,
    Block,
    Builder,
    ElementsAttr,
    FunctionType,
    NameLoc,
    OpaqueAttr,
    Operation,
    Region,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    TfType,
    Type,
    TypeAttr,
    Value,
    clone,
    functions,
)
from tfopt.ir.symbols import SymbolTable
from tfopt.ir.term import to_bytes

ValueOf = Callable[[str], Attribute | None]
"""The value of a variable by its shared name, if it has one."""

_MOST_UNSORTED = 4
_NEW_INITIALIZER = "SessionInitializerFunction"


def _initializers(module: Operation) -> list[Operation]:
    return [op for op in module.body if op.has_attr(INITIALIZER_TYPE)]


def _type_of(value: Attribute) -> Type:
    assert isinstance(value, ElementsAttr | OpaqueAttr) and value.type is not None
    return value.type


def remove_variables_from_initializers(module: Operation) -> None:
    """Erase each variable handle in an initializer, and all the ops that values connect it with."""
    for function in _initializers(module):
        pending = function.walk("tf.VarHandleOp")
        doomed = set(pending)
        while pending:
            op = pending.pop()
            fresh = {*op.users(), *(operand.op for operand in op.operands if operand.op)} - doomed
            doomed |= fresh
            pending += fresh
        for op in reversed(function.walk()):
            if op in doomed:
                op.erase()


def lift_variables(module: Operation, value_of: ValueOf) -> None:
    """Replace the handles of variables that have values by arguments that are bound to global tensors."""
    values: dict[str, Attribute] = {}
    for function in module.body:
        if function.name == "func.func":
            _lift_in_function(function, value_of, values)
    names = list(values) if len(values) <= _MOST_UNSORTED else sorted(values, key=to_bytes)
    builder = Builder.at_start(module.body)
    for name in names:
        attributes = {
            "is_mutable": UNIT,
            "sym_name": StringAttr(name),
            "type": TypeAttr(_type_of(values[name])),
            "value": values[name],
        }
        builder.op(GLOBAL_TENSOR, attributes=attributes, where=NameLoc(name))


def _lift_in_function(function: Operation, value_of: ValueOf, values: dict[str, Attribute]) -> None:
    """`values` learns the variables that are lifted."""
    attributes = [*functions.argument_attributes(function)]
    arguments: dict[str, Value] = {}
    for handle in function.walk("tf.VarHandleOp"):
        name = handle.string("shared_name", "")
        value = values[name] if name in values else value_of(name)
        if value is None:
            handle.set_attr("_is_initialized", FALSE)
            continue
        if not function.has_attr(EXPORTED_NAMES):
            raise handle.error(f"variable '{name}' cannot be lifted out of a function that is not exported")
        if name not in arguments:
            values[name] = value
            type = TensorType((), TfType("resource", [_type_of(value)]))
            arguments[name] = function.body.add_argument(type, handle.where)
        handle.replace_with([arguments[name]])
    if arguments:
        functions.update_type(function)
        functions.set_argument_attributes(
            function, [*attributes, *({BOUND_INPUT: SymbolRefAttr(name)} for name in arguments)]
        )


def initialize_variables(module: Operation, value_of: ValueOf) -> None:
    """Leave the handles, and assign each variable its value at the start of an initializer."""
    handles: dict[str, Operation] = {}
    for handle in module.walk("tf.VarHandleOp"):
        handles.setdefault(handle.string("shared_name", ""), handle)
    body = _restoring_initializer(module).body
    for name, handle in handles.items():
        if (value := value_of(name)) is not None:
            builder = Builder.at_start(body, handle.where)
            copy = builder.insert(clone(handle))
            kind = "arith.constant" if isinstance(value, ElementsAttr) else "tf.Const"
            builder.op(
                "tf.AssignVariableOp",
                [copy.result, builder.value(kind, (), _type_of(value), {"value": value})],
            )


def _restoring_initializer(module: Operation) -> Operation:
    if existing := _initializers(module):
        return existing[0]
    function = functions.create(_NEW_INITIALIZER, FunctionType((), ()), Region([Block()]))
    function.body.append(Operation("func.return"))
    function.attributes |= {
        EXPORTED_NAMES: ArrayAttr.of_strings([_NEW_INITIALIZER]),
        INITIALIZER_TYPE: StringAttr("restore_op"),
    }
    name = SymbolTable(module).insert(function, before=module.body.first)
    (listing,) = module.walk(SESSION_INITIALIZER)
    listing.set_attr("initializers", ArrayAttr([SymbolRefAttr(name)]))
    return function
