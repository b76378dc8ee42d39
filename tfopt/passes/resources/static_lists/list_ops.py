"""The rules for the ops that make, read and change lists."""

from tfopt import quirks
from tfopt.ir import (
    F16,
    F32,
    F64,
    I1,
    I8,
    I16,
    I32,
    I64,
    TRUE,
    Block,
    Builder,
    DenseAttr,
    FunctionType,
    IntegerAttr,
    Operation,
    Region,
    SymbolRefAttr,
    TensorType,
    Type,
    Value,
    functions,
)
from tfopt.ir.symbols import nearest_module
from tfopt.opdefs import constant_of
from tfopt.opdefs.interfaces import is_loop
from tfopt.opdefs.type_rules import is_variant
from tfopt.opdefs.view import constant_integers
from tfopt.passes.resources.control_flow import checked_functions
from tfopt.passes.resources.static_lists.emitting import (
    SCALAR,
    SINGLE,
    VECTOR,
    ListEmitter,
    ListLowering,
    Unconvertible,
    subtype,
    unranked,
    with_leading,
)

MAX_UNPACKED_ROWS = 100_000
_IN_THIS_PASS = "during TF Lite transformation pass"


def _rows(op: Operation) -> Value:
    if is_variant(op.operands[0].type):
        raise Unconvertible
    return op.operands[0]


def _items_set_in(handle: Value) -> list[Value]:
    return [
        user.operands[2]
        for user, index in handle.uses()
        if user.name == "tf.TensorListSetItem" and index == 0
    ]


def _shape_from_uses(op: Operation, new: ListEmitter) -> Value:
    for user, index in op.result.uses():
        if user.name == "tf.TensorListSetItem" and index == 0:
            return _shape_of_item(op, new, user.operands[2])
        if is_loop(user) and not user.regions:
            body = checked_functions(user, new.context.symbols)[0].body
            for item in _items_set_in(body.arguments[index]):
                if (shape := item.type.static_shape) is not None:
                    return new.constant(TensorType([len(shape)], I32), shape)
    raise op.op_error(f"requires element_shape to be 1D tensor {_IN_THIS_PASS}")


def _shape_of_item(op: Operation, new: ListEmitter, item: Value) -> Value:
    """An item that is defined after the list is out of reach, but a static type says enough."""
    index_type = op.operands[0].type.element
    place = item.block.ancestor_of(op) if item.block else None
    if place and (item.op is None or item.op.is_before(place)):
        return new.make("Shape", item, type=TensorType([None], index_type))
    if (shape := item.type.static_shape) is None:
        raise op.op_error(f"requires element_shape to be 1D tensor {_IN_THIS_PASS}")
    return new.constant(TensorType([len(shape)], index_type), shape)


def _element(op: Operation) -> Type:
    element = subtype(op.result.type)
    if element.element not in (F16, F32, F64, I1, I8, I16, I32, I64):
        kinds = "1-bit/8-bit/16-bit/32-bit/64-bit integer or 16-bit/32-bit/64-bit float type"
        raise op.op_error(f"requires element_dtype to be {kinds} {_IN_THIS_PASS}")
    return element


def _create(op: Operation, new: ListEmitter) -> list[Value]:
    element = _element(op)
    shape = op.operands[0]
    if shape.type.rank == 0:
        shape = _shape_from_uses(op, new)
    if isinstance(constant := constant_of(shape), DenseAttr):
        sizes = constant.values()
        if sizes[:1] == [-1]:
            if not new.context.default_to_single_batch:
                raise op.op_error(f"requires element_shape to be static {_IN_THIS_PASS}")
            sizes[0] = 1
        shape = new.constant(constant.type, sizes)
    count = op.operands[1] if op.name == "tf.TensorListReserve" else None
    return [_zeros(new, element, shape, count, op.operands[0].type.element)]


def _zeros(new: ListEmitter, element: Type, shape: Value, count: Value | None, index_type: Type) -> Value:
    """A list of `count` zero elements, or an empty one."""
    size: int | None = 0
    if count is None:
        length = new.single(0)
    else:
        axis = new.scalar(0)
        numbers = constant_integers(count) if count.defined_by("tf.Const") else None
        size = numbers[0] if numbers and numbers[0] >= 0 else None
        if size is None:
            length = new.make("ExpandDims", count, axis, type=TensorType([1], index_type))
        else:
            length = new.single(size)
    type = with_leading(size, element)
    sizes = new.make("Concat", new.scalar(0), length, shape, type=TensorType([type.rank], index_type))
    return new.make("Fill", sizes, new.constant(TensorType((), type.element), [0]), type=type)


def _set_item(op: Operation, new: ListEmitter) -> list[Value]:
    rows = _rows(op)
    _, index, item = op.operands
    loose = unranked(rows.type)
    rank = new.make("Rank", item, type=SCALAR)
    zero = new.scalar(0)
    if new.context.enable_dynamic_update_slice:
        zeros = new.repeated(0, new.as_single(rank, zero))
        begin = new.make("Concat", zero, new.as_single(index, zero), zeros, type=VECTOR)
        row = new.make("ExpandDims", item, zero, type=loose)
        return [new.make("XlaDynamicUpdateSlice", rows, row, begin, type=rows.type)]
    following = new.make("Add", index, new.scalar(1), type=index.type)
    rank = new.as_single(rank, zero)
    rest = new.scalar(-1)
    head, tail = (new.span(rows, bounds, rank, loose) for bounds in ((zero, index), (following, rest)))
    row = new.make("ExpandDims", item, zero, type=loose)
    return [new.make("Concat", zero, head, row, tail, type=rows.type)]


def _push_back(op: Operation, new: ListEmitter) -> list[Value]:
    item = op.operands[1]
    zero = new.scalar(0)
    row = new.make("ExpandDims", item, zero, type=with_leading(1, item.type))
    shape = op.result.type.subtypes[0].shape if op.result.type.subtypes else None
    return [
        new.make(
            "Concat", zero, _rows(op), row, type=with_leading(None, TensorType(shape, item.type.element))
        )
    ]


def _as_sizes(numbers: list[int]) -> list[int | None]:
    return [None if number < 0 else number for number in numbers]


def _stack(op: Operation, new: ListEmitter) -> list[Value]:
    rows = _rows(op)
    sizes = constant_integers(op.operands[1])
    if sizes is None or op.operands[1].type.rank == 0:
        return [rows]
    type = TensorType(_as_sizes([op.integer("num_elements", -1), *sizes]), rows.type.element)
    return [new.make("Reshape", rows, new.make("Shape", rows, type=VECTOR), type=type)]


def _concatenate(op: Operation, new: ListEmitter) -> list[Value]:
    rows = _rows(op)
    numbers = constant_integers(op.operands[1])
    if numbers is None:
        raise op.op_error("requires element_shape to be a constant")
    count = (rows.type.shape or [None])[0]
    sizes = _as_sizes(numbers)
    if not count:
        raise op.op_error("requires the first dimension of input tensor to have > 0 dimension")
    if count > MAX_UNPACKED_ROWS:
        raise op.op_error(f"has more elements than the limit of {MAX_UNPACKED_ROWS:,}")
    types = [TensorType(sizes, rows.type.element)] * count
    unpack = new.builder.op("tf.Unpack", [rows], types, {"axis": IntegerAttr(0)})
    type = TensorType([None, *sizes[1:]], rows.type.element)
    joined = new.make("Concat", new.scalar(0), *unpack.results, type=type)
    return [joined, _lengths(op, new, count, (sizes or [None])[0])]


def _lengths(op: Operation, new: ListEmitter, count: int, length: int | None) -> Value:
    """The second result of a concatenation: how many rows each item gave."""
    if quirks.enabled() or not op.results[1].has_uses():
        return new.constant(TensorType([0], I64), [0])
    if length is None:
        raise op.op_error("requires element_shape to have a static first size, since its lengths are used")
    return new.constant(TensorType([count], I64), [length])


def _resize(op: Operation, new: ListEmitter) -> list[Value]:
    rows = _rows(op)
    size = op.operands[1]
    element = _element(op)
    type = with_leading(None, element)
    zero = new.scalar(0)
    missing = new.make("Sub", size, new.length(rows, SCALAR), type=SCALAR)
    grows = new.make("Greater", missing, zero, type=TensorType((), I1))
    inputs = [rows, new.make("Shape", rows, type=VECTOR), missing, size]
    longer, shorter = (Block([each.type for each in inputs], op.where) for _ in range(2))
    for block, fill in ((longer, _extended), (shorter, _shortened)):
        inner = ListEmitter(Builder(block, where=op.where), new.context)
        inner.builder.op("func.return", [fill(inner, element, *block.arguments)])
    then_branch, else_branch = _add_branches(op, new, {"cond_true": longer, "cond_false": shorter})
    attributes = {"then_branch": then_branch, "else_branch": else_branch, "is_stateless": TRUE}
    return [new.make("If", grows, *inputs, type=type, attributes=attributes)]


def _extended(new: ListEmitter, element: Type, *arguments: Value) -> Value:
    rows, shape, missing, _ = arguments
    rest = new.single(-1)
    zero = new.scalar(0)
    second = new.single(1)
    padding = _zeros(new, element, new.make("Slice", shape, second, rest, type=VECTOR), missing, I32)
    new.scalar(-1)  # unused, as in TensorFlow's output
    return new.make("Concat", zero, rows, padding, type=with_leading(None, element))


def _shortened(new: ListEmitter, element: Type, *arguments: Value) -> Value:
    rows, _, _, size = arguments
    zero = new.scalar(0)
    one = new.single(1)
    rank = new.make("Sub", new.make("Rank", rows, type=SCALAR), one, type=SINGLE)
    return new.span(rows, (zero, size), rank, with_leading(None, element))


def _add_branches(op: Operation, new: ListEmitter, blocks: dict[str, Block]) -> list[SymbolRefAttr]:
    """Put functions after the one around `op`. If their names are taken, they share one counter."""
    function = op.enclosing("func.func")
    module = nearest_module(op)
    if function is None or module is None:
        raise Unconvertible
    table = new.context.symbols.of(module)
    anchor = function.next
    number = new.context.next_suffix
    references: list[SymbolRefAttr] = []
    for wanted, block in blocks.items():
        name = wanted
        while name in table:
            name = f"{wanted}_{number}"
            number += 1
        type = FunctionType(block.argument_types, block.terminator.operand_types)
        table.insert(functions.create(name, type, Region([block]), op.where, private=True), before=anchor)
        if not references:
            new.context.next_suffix = number
        references.append(SymbolRefAttr(name))
    return references


def _constant(op: Operation, new: ListEmitter) -> list[Value]:
    from tfopt.protos.tensor_lists import list_elements

    element = subtype(op.result.type)
    found = list_elements(op.attributes["value"])
    if found is None or element.shape is None or len(op.result.type.subtypes) != 1:
        raise Unconvertible
    dtype, constants = found
    if not constants:
        return [
            new.builder.const(DenseAttr(TensorType([0, *(size or 0 for size in element.shape)], dtype), b""))
        ]
    rows = [new.builder.const(constant) for constant in constants]
    return [
        new.make("Pack", *rows, type=with_leading(len(rows), element), attributes={"axis": IntegerAttr(0)})
    ]


RULES: dict[str, ListLowering] = {
    "tf.TensorListFromTensor": lambda op, new: [op.operands[0]],
    "tf.TensorListReserve": _create,
    "tf.EmptyTensorList": _create,
    "tf.TensorListGetItem": lambda op, new: [new.gather(_rows(op), op.operands[1], op.result.type)],
    "tf.TensorListLength": lambda op, new: [new.length(_rows(op), op.result.type)],
    "tf.TensorListSetItem": _set_item,
    "tf.TensorListPushBack": _push_back,
    "tf.TensorListStack": _stack,
    "tf.TensorListConcatV2": _concatenate,
    "tf.TensorListResize": _resize,
    "tf.Const": _constant,
    "tf.Identity": lambda op, new: [
        new.make("Identity", _rows(op), type=_rows(op).type, attributes=op.attributes)
    ],
    "tf.StopGradient": lambda op, new: [new.make("Identity", _rows(op), type=_rows(op).type)],
}
