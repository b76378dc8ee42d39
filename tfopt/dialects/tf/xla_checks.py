"""The verifiers of the `xla` family. The odd spellings in their messages are TensorFlow's."""

from tfopt.ir import I1, Diagnostic, ElementsAttr, FunctionType, Operation, functions
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.type_rules import differ, may_have_rank
from tfopt.opdefs.verifier.messages import listed_sizes

_PADDING = "expects padding to be a matrix with minor dimension 2"


def _constant_shape(op: OpView, name: str) -> tuple[int, ...] | None:
    constant = op.constant(name)
    return constant.shape if isinstance(constant, ElementsAttr) else None


def verify_convolution(op: OpView) -> None:
    shapes = [constant.shape for constant in op.constants()[2:] if isinstance(constant, ElementsAttr)]
    if len(shapes) == 5:
        strides, padding, lhs_dilation, rhs_dilation, groups = shapes
        require(len(strides) == 1, "expects window_stride to be a vector")
        require(padding[1:] == (2,), _PADDING)
        require(len(lhs_dilation) == 1, "expects lhs_dilation to be a vecotr")
        require(len(rhs_dilation) == 1, "expects rhs_dilation to be a vecotr")
        require(not groups, "expects feature_group_count to be a scalar")


def _check_window_size(op: OpView, name: str, label: str) -> None:
    constant, rank = op.constant(name), op.operands[0].type.rank
    if isinstance(constant, ElementsAttr) and differ(constant.size, rank):
        raise Refusal(
            f"expects the size of {label}to be equal to the input rank ({constant.size} vs. {rank})"
        )


def _check_padding(op: OpView) -> None:
    shape = _constant_shape(op, "padding")
    require(shape is None or shape[1:] == (2,), f"{_PADDING}, got {listed_sizes(shape)}")


def verify_reduce_window(op: OpView) -> None:
    for name in ("window_dimensions", "window_strides", "base_dilations", "window_dilations"):
        if (shape := _constant_shape(op, name)) is not None:
            require(len(shape) == 1, f"expects the rank of {name}to be 1, got {len(shape)}")
            _check_window_size(op, name, f"{name} ")
    _check_padding(op)


def verify_select_and_scatter(op: OpView) -> None:
    for name in ("window_dimensions", "window_strides"):
        _check_window_size(op, name, name)
    _check_padding(op)


def _binary_function(op: Operation, symbols: SymbolTables, key: str, role: str) -> FunctionType:
    function = symbols.function(op, op.attr(key))
    if function is None:
        raise op.op_error(f"has no {role} function specified")
    type = functions.type_of(function)
    if len(type.inputs) != 2:
        raise op.op_error(
            f"expects {role} function to take 2 parameters, but has {len(type.inputs)} parameter(s)"
        )
    return type


def verify_window_reducer(op: Operation, symbols: SymbolTables) -> None:
    _binary_function(op, symbols, "computation", "reduction")


def verify_select_and_scatter_functions(op: Operation, symbols: SymbolTables) -> None:
    results = _binary_function(op, symbols, "select", "select").results
    if len(results) != 1 or results[0].element is not I1:
        found = f"'{results[0]}'" if results else "none"
        raise op.op_error(f"expects select function to return a single boolean result but got {found}")
    _binary_function(op, symbols, "scatter", "scatter")


def verify_uniform_reduce(op: OpView) -> None:
    elements = {value.type.element for value in op.group("input")}
    require(elements, "No input")
    require(len(elements) == 1, "This version is limited to operands of the same dtype")


def _common_static_shape(op: OpView, noun: str) -> tuple[int, ...] | None:
    """The shape of the first input, if it is static. Then no other input may have another static one."""
    shapes = [value.type.static_shape for value in op.group("inputs")]
    if not shapes or shapes[0] is None:
        return None
    for index, shape in enumerate(shapes):
        first = f"different than the shape of {noun}[0]: {listed_sizes(shapes[0])}"
        require(shape in (None, shapes[0]), f"{noun}[{index}] has shape [{listed_sizes(shape)}] {first}")
    return shapes[0]


def verify_variadic_reduce(op: OpView) -> None:
    inputs, initials = op.group("inputs"), op.group("init_values")
    require(inputs, "No inputs")
    counts = f"Number of inputs ({len(inputs)}) is different than number of init_values ({len(initials)})"
    require(len(inputs) == len(initials), counts)
    shape = _common_static_shape(op, "inputs")
    fits = shape is None or len(op.integers("dimensions_to_reduce")) <= len(shape)
    require(fits, "Invalid dimensions_to_reduce argument to XlaVariadicReduceV2")
    for index, initial in enumerate(initials):
        found = listed_sizes(initial.type.shape)
        require(may_have_rank(initial.type, 0), f"init_values[{index}] must be a scalar but got [{found}]")


def verify_variadic_sort(op: OpView) -> None:
    _common_static_shape(op, "input")
    require(not _constant_shape(op, "dimension"), "dimension must be a scalar")


def verify_single_block_function(op: Operation, symbols: SymbolTables) -> None:
    key = "comparator" if op.name == "tf.XlaVariadicSort" else "reducer"
    function = symbols.function(op, op.attr(key))
    if function is None:
        raise op.op_error(f"No {key}")
    if len(function.regions[0].blocks) != 1:
        raise op.op_error(f"{key} has more than one block")


def host_function(op: Operation) -> Operation:
    """The function in the `host_mlir_module` of a `tf._XlaHostComputeMlir`, newly parsed."""
    from tfopt.syntax.embedded import parse_embedded

    try:
        module = parse_embedded(op.string("host_mlir_module", ""))
    except Diagnostic as cause:
        problem = f"can not be deserialized. could not parse MLIR module{cause}"
        raise op.error(f"attribute 'host_mlir_module' {problem}") from None
    function = SymbolTable(module).function("host_func")
    if function is None:
        raise op.error(
            "serialized module in attribute 'host_mlir_module' does not contain 'host_func' function."
        )
    return function


def verify_host_compute(op: OpView) -> None:
    if not op.string("host_mlir_module", ""):
        return
    type = functions.type_of(host_function(op.operation))
    if len(type.inputs) != len(op.operands):
        counts = f"'host_func' has {len(type.inputs)} inputs and '_XlaHostComputeMlir' has {len(op.operands)}"
        raise op.error(f"{counts} operands.  Number of operands/inputs should be the same.")
    if len(type.results) != len(op.results):
        counts = (
            f"'host_func' has {len(type.results)} results and '_XlaHostComputeMlir' has {len(op.results)}"
        )
        raise op.error(f"{counts} results.  Number of results should be the same.")
