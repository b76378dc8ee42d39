"""Put the values that a loaded model's variables hold into a module: as constants, globals or assignments."""

from collections.abc import Callable, Mapping

from tfopt import quirks
from tfopt.dialects.tf.variable_names import HANDLE, WRITE, variable_key
from tfopt.dialects.tf.written_variables import WrittenVariables
from tfopt.dialects.tf_saved_model import EXPORTED_NAMES, GLOBAL_TENSOR, INITIALIZER_TYPE, SESSION_INITIALIZER
from tfopt.ir import (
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
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.passes.saved_model.freezing import freeze_resources
from tfopt.passes.saved_model.frozen_handles import INPUT_SHAPES
from tfopt.passes.saved_model.initializers import (
    initializer_list,
    initializers_of,
    own_handles,
    variable_work,
)

ValueOf = Callable[[Operation], Attribute | None]
"""The value of the variable that a `tf.VarHandleOp` names, if it has one."""

_MOST_UNSORTED = 4
_NEW_INITIALIZER = "SessionInitializerFunction"


def type_of_value(value: Attribute) -> Type:
    assert isinstance(value, ElementsAttr | OpaqueAttr) and value.type is not None
    return value.type


def handle_type(held: Type) -> Type:
    return TensorType((), TfType("resource", [held]))


def session_name(handle: Operation) -> str:
    """The name by which a session knows the handle."""
    location = handle.location
    return location.name if isinstance(location, NameLoc) else handle.string("shared_name", "")


def add_global_tensors(module: Operation, values: Mapping[str, Attribute]) -> None:
    """Put a mutable global tensor for each value at the top of the module, in TensorFlow's order."""
    builder = Builder.at_start(module.body)
    for name in list(values) if len(values) <= _MOST_UNSORTED else sorted(values, key=to_bytes):
        attributes = {
            "is_mutable": UNIT,
            "sym_name": StringAttr(name),
            "type": TypeAttr(type_of_value(values[name])),
            "value": values[name],
        }
        builder.op(GLOBAL_TENSOR, attributes=attributes, where=NameLoc(name))


def initialize_variables(module: Operation, value_of: ValueOf) -> None:
    """Leave the handles, and assign each variable its value at the start of an initializer."""
    handles: dict[str, Operation] = {}
    for function in functions.functions_in(module):
        for handle in own_handles(function):
            handles.setdefault(session_name(handle), handle)
    values = {handle: value_of(handle) for handle in handles.values()}
    initializer = _restoring_initializer(module)
    for handle, value in values.items():
        if value is not None:
            builder = Builder.at_start(initializer.body, initializer.where)
            copy = builder.insert(clone(handle))
            kind = "arith.constant" if isinstance(value, ElementsAttr) else "tf.Const"
            builder.op(WRITE, [copy.result, builder.value(kind, (), type_of_value(value), {"value": value})])


def _restoring_initializer(module: Operation) -> Operation:
    if listed := initializers_of(module):
        return next((each for each in listed if each.string(INITIALIZER_TYPE) == "restore_op"), listed[0])
    if listing := initializer_list(module):
        listing.erase()
    function = functions.create(_NEW_INITIALIZER, FunctionType((), ()), Region([Block()]), module.where)
    Builder(function.body, where=module.where).op("func.return")
    function.attributes |= {
        EXPORTED_NAMES: ArrayAttr.of_strings([_NEW_INITIALIZER]),
        INITIALIZER_TYPE: StringAttr("restore_op"),
    }
    name = SymbolTable(module).insert(function, before=module.body.first)
    Builder.after(function).op(
        SESSION_INITIALIZER, attributes={"initializers": ArrayAttr([SymbolRefAttr(name)])}
    )
    return function


def freeze_variables(module: Operation, value_of: ValueOf, is_precise: bool = False) -> None:
    """Replace the variables that only the first initializer writes by their values.

    With `is_precise`, handles in nested regions count too, and are followed through identities and islands.
    """
    defined = functions.functions_in(module)
    for function in defined:
        _check_input_shapes(function)
    first = initializers_of(module)[:1]
    written = WrittenVariables(module, first, is_precise)
    others = [function for function in defined if function not in first]
    roots: dict[Value, ElementsAttr] = {}
    frozen = set()
    for function in others:
        for handle in function.walk(HANDLE) if is_precise else own_handles(function):
            if handle.result not in written and isinstance(value := value_of(handle), ElementsAttr):
                _check_value(handle, value)
                roots[handle.result] = value
                frozen.add(variable_key(handle))
    freeze_resources(module, roots)
    frozen -= {variable_key(op) for op in module.walk(HANDLE) if op.enclosing("func.func") not in first}
    for initializer in first:
        if len(initializer.regions[0].blocks) == 1:
            handles = [op for op in own_handles(initializer) if variable_key(op) in frozen]
            for op in variable_work(initializer.body, handles):
                op.erase()


def _check_value(handle: Operation, value: ElementsAttr) -> None:
    given = type_of_value(value)
    for held in () if quirks.enabled() else handle.result.type.subtypes:
        if held.element is not given.element or not shapes_compatible(held.shape, given.shape):
            raise handle.op_error(f"holds a '{held}', but its value is a '{given}'")


def _check_input_shapes(function: Operation) -> None:
    shapes, count = function.attr(INPUT_SHAPES, ArrayAttr), len(function.body.arguments)
    if shapes is not None and len(shapes) != count:
        raise function.error(
            f"Number of arguments and '{INPUT_SHAPES}' attribute size do not match. "
            f"Num args: {count}, {INPUT_SHAPES} size: {len(shapes)}"
        )
