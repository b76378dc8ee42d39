"""The attributes that the dialect puts on modules, functions and their arguments."""

from tfopt.dialects.tf_saved_model import (
    ASSET,
    BOUND_INPUT,
    EXPORTED_NAMES,
    GLOBAL_TENSOR,
    INDEX_PATH,
    INITIALIZER_TYPE,
    PREFIX,
    SEMANTICS,
    SESSION_INITIALIZER,
    TF_SAVED_MODEL,
    UNDER_CONSTRUCTION,
)
from tfopt.ir import (
    STRING,
    ArrayAttr,
    Attribute,
    DictAttr,
    FunctionType,
    IntegerAttr,
    Operation,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    TfType,
    Type,
    TypeAttr,
    functions,
)
from tfopt.ir.block import ops_in
from tfopt.ir.symbols import MODULE, SymbolTables, ops_in_scope, symbol_uses
from tfopt.opdefs import is_known_dialect
from tfopt.opdefs.verifier.hooks import (
    ON_ARGUMENT_ATTRIBUTE,
    ON_ATTRIBUTE,
    ON_RESULT_ATTRIBUTE,
)


def exported_names(op: Operation) -> list[str]:
    return op.strings(EXPORTED_NAMES) or []


def without_saved_model_attributes(attributes: DictAttr) -> DictAttr:
    return attributes.without(*(name for name in attributes if name.startswith(PREFIX)))


def tensor_name(symbol: Operation) -> str:
    """What a global tensor is called when the program runs: its only exported name, or else its symbol."""
    names = exported_names(symbol)
    return names[0] if len(names) == 1 else functions.name_of(symbol)


def type_in(op: Operation, key: str) -> Type | None:
    """Read a type attribute of an op that may not have been checked yet."""
    attribute = op.attr(key, TypeAttr)
    return attribute.value if attribute else None


def dictionaries(function: Operation, key: str) -> list[DictAttr]:
    """The attributes of each argument or result of a function that may not have been checked yet."""
    type = type_in(function, "function_type")
    count = len(type.inputs if key == "arg_attrs" else type.results) if isinstance(type, FunctionType) else 0
    return function.items(key, DictAttr) or [DictAttr()] * count


def _parameter_attributes(function: Operation) -> list[DictAttr]:
    return dictionaries(function, "arg_attrs") + dictionaries(function, "res_attrs")


# Attributes of arguments and results


@TF_SAVED_MODEL.on(ON_ARGUMENT_ATTRIBUTE)
def verify_argument_attribute(
    function: Operation, index: int, name: str, value: Attribute, symbols: SymbolTables
) -> None:
    if name == BOUND_INPUT:
        _check_bound_input(function, index, value, symbols)
    elif name == INDEX_PATH:
        _check_index_path(function, value)
    else:
        raise function.error(f"unknown tf_saved_model dialect arg attribute '{name}'")


@TF_SAVED_MODEL.on(ON_RESULT_ATTRIBUTE)
def verify_result_attribute(
    function: Operation, index: int, name: str, value: Attribute, symbols: SymbolTables
) -> None:
    if name != INDEX_PATH:
        raise function.error(f"unknown tf_saved_model dialect result attribute '{name}'")
    _check_index_path(function, value)


def _check_index_path(function: Operation, path: Attribute) -> None:
    if not isinstance(path, ArrayAttr):
        raise function.error(f"'{INDEX_PATH}' attribute should be an ArrayAttr")
    for step in path:
        if not isinstance(step, StringAttr) and not (isinstance(step, IntegerAttr) and step.type.width == 64):
            raise function.error(f"'{INDEX_PATH}' elements should be strings or 64-bit integers")


def _check_bound_input(function: Operation, index: int, reference: Attribute, symbols: SymbolTables) -> None:
    if not isinstance(reference, SymbolRefAttr) or reference.nested:
        raise function.error(f"'{BOUND_INPUT}' attribute should be a FlatSymbolRefAttr")
    symbol = symbols.lookup(function, reference)
    if symbol is None:
        found = f"got invalid symbol '{reference.name}'"
        raise function.error(f"'{BOUND_INPUT}' attribute must reference a valid symbol, {found}")
    if symbol.name == ASSET:
        expected = TensorType((), STRING)
    elif symbol.name == GLOBAL_TENSOR and (held := type_in(symbol, "type")):
        expected = TensorType((), TfType("resource", [held]))
    else:
        raise symbol.error("unknown symbol operation")
    type = functions.type_of(function).inputs[index]
    if type is not expected:
        raise function.error(f"bound input with type '{type}' expected to have type '{expected}'")


# Attributes of ops


@TF_SAVED_MODEL.on(ON_ATTRIBUTE)
def verify_attribute(op: Operation, name: str, value: Attribute, symbols: SymbolTables) -> None:
    if name == EXPORTED_NAMES:
        _check_exported(op)
    elif name == SEMANTICS:
        _check_module(op, symbols)
    elif name == INITIALIZER_TYPE:
        _check_initializer_type(op, value)
    elif name != UNDER_CONSTRUCTION:
        raise op.error(f"unknown tf_saved_model dialect attribute '{name}'")


def _check_initializer_type(op: Operation, value: Attribute) -> None:
    if op.name != "func.func":
        raise op.error(f"Attribute {INITIALIZER_TYPE} should be on a func::FuncOp.")
    if not isinstance(value, StringAttr):
        raise op.error(f"Attribute {INITIALIZER_TYPE} should be a StringAttr.")
    if value.value not in ("restore_op", "init_op"):
        raise op.error(f"{INITIALIZER_TYPE} should be one of 'restore_op' or 'init_op'. Got: {value.value}")


def _check_exported(op: Operation) -> None:
    if op.name not in ("func.func", GLOBAL_TENSOR):
        raise op.error(f"'{EXPORTED_NAMES}' must be on a 'func' or '{GLOBAL_TENSOR}' op")
    if op.strings(EXPORTED_NAMES) is None:
        raise op.error(f"'{EXPORTED_NAMES}' must be an array of strings")
    if op.parent is None or not op.parent.has_attr(SEMANTICS):
        raise op.error(
            f"'{EXPORTED_NAMES}' must be on an op whose immediate parent has attribute '{SEMANTICS}'"
        )
    if op.name == "func.func":
        _check_exported_arguments(op, is_finished=not op.parent.has_attr(UNDER_CONSTRUCTION))
        if not all(INDEX_PATH in attributes for attributes in dictionaries(op, "res_attrs")):
            raise op.error(f"all results should have '{INDEX_PATH}' attributes")


def _check_exported_arguments(function: Operation, is_finished: bool) -> None:
    bound: list[Attribute] = []
    for attributes in dictionaries(function, "arg_attrs"):
        if BOUND_INPUT in attributes:
            bound.append(attributes[BOUND_INPUT])
        elif INDEX_PATH in attributes:
            if bound:
                raise function.error(
                    f"all '{INDEX_PATH}' arg attributes should precede all '{BOUND_INPUT}' arg attributes"
                )
        elif "tf.resource_name" not in attributes:
            names = f"'{INDEX_PATH}', '{BOUND_INPUT}' or 'tf.resource_name'"
            raise function.error(f"all arguments should have {names} attributes")
        elif is_finished:
            raise function.error(
                "'tf.resource_name' attribute is not allowed unless it is being under construction"
            )
    if is_finished and len(set(bound)) < len(bound):
        raise function.error(f"duplicate '{BOUND_INPUT}' binding")


def _check_module(module: Operation, symbols: SymbolTables) -> None:
    if module.name != MODULE:
        raise module.error(f"'{SEMANTICS}' must be on a module op")
    ops = ops_in(module.regions)
    _check_unique_exports(ops)
    for op in ops:
        if op.name == "func.func":
            _check_visibility(op)
    initializers = [op for op in ops if op.name == SESSION_INITIALIZER]
    if len(initializers) > 1:
        raise initializers[1].error("there must be no more than one session_initializer op")
    if initializers:
        _check_unique_initializer_types(initializers[0], symbols)
    _check_references(module, symbols)


def _check_unique_exports(ops: list[Operation]) -> None:
    exporters: dict[str, Operation] = {}
    for op in ops:
        if op.has_attr(EXPORTED_NAMES):
            _check_exported(op)
        for name in exported_names(op):
            if name in exporters:
                raise op.error(f"duplicate exported name '{name}'").note(
                    exporters[name].where, "previously seen here"
                )
            exporters[name] = op


def _check_visibility(function: Operation) -> None:
    name = functions.name_of(function)
    if exported_names(function):
        if not functions.is_public(function):
            raise function.error(f"exported function @{name} should be public")
    elif functions.is_public(function):
        raise function.error(f"non-exported function @{name} should be private")
    elif any(BOUND_INPUT in each or INDEX_PATH in each for each in _parameter_attributes(function)):
        raise function.error("can only apply 'tf_saved_model' argument attributes to exported functions")


def _check_unique_initializer_types(initializer: Operation, symbols: SymbolTables) -> None:
    seen: set[Attribute] = set()
    for reference in initializer.items("initializers", SymbolRefAttr) or ():
        function = symbols.function(initializer, reference)
        if function is not None and (type := function.attr(INITIALIZER_TYPE, StringAttr)):
            if type in seen:
                rule = f"Attribute {INITIALIZER_TYPE} should not have duplicate values"
                raise function.error(f"{rule}. Found duplicate: {type}")
            seen.add(type)


def _may_have_own_symbols(op: Operation) -> bool:
    return len(op.regions) == 1 and not is_known_dialect(op.dialect)


def _check_references(module: Operation, symbols: SymbolTables) -> None:
    if any(map(_may_have_own_symbols, ops_in_scope(module))):
        raise module.error(f"modules with '{SEMANTICS}' must have analyzable symbol uses")
    for user, reference in symbol_uses(module):
        function = symbols.of(module).function(reference)
        if function is not None and exported_names(function) and user.name != SESSION_INITIALIZER:
            error = user.error("exported function cannot be internally referenced")
            raise error.note(function.where, "references this exported function")
