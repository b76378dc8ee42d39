"""Turn the tensor arrays of TensorFlow 1 into tensor lists, which are values and which converters know.

    %h, %flow = "tf.TensorArrayV3"(%n)                       %l = "tf.TensorListReserve"(%shape, %n)
    %next = "tf.TensorArrayWriteV3"(%h, %i, %x, %flow)  =>   %next = "tf.TensorListSetItem"(%l, %i, %x)

The list takes the way of the array's flow through loops and branches. An array stays if it may grow, has a
gradient, is split or concatenated, if its handle or its flow goes anywhere else, or if a flow is used again
after a write, which the array would show and a list would not.
"""

from collections.abc import Mapping, Sequence

from tfopt.dialects.tf import TF
from tfopt.ir import F32, I32, Builder, Operation, Region, ShapeAttr, TensorType, TfType, Type, Value
from tfopt.opdefs import OpView
from tfopt.opdefs.interfaces import is_loop
from tfopt.opdefs.view import constant_integers
from tfopt.passes.deployment.flows import Flow, find_flows
from tfopt.passes.deployment.rewriting import is_scalar, named_after
from tfopt.passes.deployment.straightening import straight_functions
from tfopt.rewrite.op_builder import OpBuilder

_WRITERS = ("tf.TensorArrayWriteV3", "tf.TensorArrayScatterV3")
_READERS = ("tf.TensorArrayReadV3", "tf.TensorArrayGatherV3", "tf.TensorArraySizeV3")


def run(module: Operation) -> bool:
    if not module.walk("tf.TensorArrayV3"):
        return False
    arrays = [op for function in straight_functions(module) for op in function.walk("tf.TensorArrayV3")]
    chains = [
        [op.results[1], *(each.result for each in op.users() if each.name in _WRITERS)] for op in arrays
    ]
    flows = find_flows(module, lambda type: type.element is F32, chains)
    places = {op: place for place, op in enumerate(module.walk())}
    chosen = [
        (array, flow)
        for array, chain in zip(arrays, chains, strict=True)
        if _is_convertible(array, flow := flows[chain[0]], chain)
        and all(_is_never_stale(value, places) for value in flow.values)
    ]
    for array, flow in chosen:
        _convert(array, flow)
    return True


def _is_convertible(array: Operation, flow: Flow, chain: Sequence[Value]) -> bool:
    handle = array.results[0]
    if array.flag("dynamic_size") or set(flow.sources) != set(chain):
        return False
    accesses = {(user, len(user.operands) - 1) for user in handle.users()}
    is_direct = all(user.name in (*_READERS, *_WRITERS) and index == 0 for user, index in handle.uses())
    home = array.enclosing("func.func")
    return is_direct and set(flow.uses) == accesses and all(_function_of(v) is home for v in flow.values)


def _is_never_stale(flow: Value, places: Mapping[Operation, int]) -> bool:
    """Whether no use of this flow can run after one that writes the array or hands the flow on."""
    users = sorted((op for op, _ in flow.uses() if op.name != "tf.TensorArraySizeV3"), key=places.__getitem__)
    for index, op in enumerate(users):
        if op.name not in _READERS:
            way = _regions_around(op, flow)
            if any(region.parent and is_loop(region.parent) for region in way):
                return False
            if not all(_are_alternatives(way, _regions_around(later, flow)) for later in users[index + 1 :]):
                return False
    return True


def _regions_around(user: Operation, value: Value) -> list[Region]:
    """Those that capture the value on its way to the user, outermost first."""
    home, regions = value.op.block if value.op else value.block, []
    while user.block is not home and user.block and user.block.region and user.parent:
        regions.append(user.block.region)
        user = user.parent
    return regions[::-1]


def _are_alternatives(first: Sequence[Region], second: Sequence[Region]) -> bool:
    return any(a is not b and a.parent is b.parent for a, b in zip(first, second, strict=False))


def _function_of(value: Value) -> Operation | None:
    owner = value.op or (value.block.parent if value.block else None)
    return owner.enclosing("func.func") if owner else None


def _convert(array: Operation, flow: Flow) -> None:
    handle, first = array.results
    (size,) = array.operands
    declared = array.attr("element_shape", ShapeAttr)
    item = TensorType(declared.shape if declared else None, OpView(array).dtype("dtype"))
    type = TensorType((), TfType("variant", [item]))
    for value in flow.values:
        value.type = type
    tf = OpBuilder(TF, Builder.before(array))
    shape = element_shape(tf.at(named_after(array, "element_shape")), item)
    empty = tf.TensorListReserve(shape, size, type=type)
    first.replace_uses(empty)
    users = handle.users()
    for op in users:
        if op.name == "tf.TensorArraySizeV3":
            op.replace_with([size])
    for op in users:
        if op.block is not None:
            op.replace_with([_list_op(op, shape, size)])
    array.erase()


def element_shape(tf: OpBuilder, item: Type) -> Value:
    if item.shape is None:
        return tf.scalar(-1, I32)
    return tf.vector([-1 if size is None else size for size in item.shape], I32)


def _list_op(op: Operation, shape: Value, size: Value) -> Value:
    tf, type = OpBuilder(TF, Builder.before(op), writes_defaults=False), op.result.type
    _, index, *written, items = op.operands
    if op.name == "tf.TensorArrayReadV3":
        return tf.TensorListGetItem(items, index, shape, type=type)
    if op.name == "tf.TensorArrayWriteV3":
        return tf.TensorListSetItem(items, index, *written, type=type)
    is_whole = _counts_up_to(index, size)
    if op.name == "tf.TensorArrayScatterV3" and is_whole:
        return tf.TensorListFromTensor(*written, shape, type=type)
    if op.name == "tf.TensorArrayScatterV3":
        return tf.TensorListScatterIntoExistingList(items, *written, index, type=type)
    if is_whole:
        return tf.TensorListStack(items, shape, num_elements=(constant_integers(size) or [-1])[0], type=type)
    return tf.TensorListGather(items, index, shape, type=type)


def _counts_up_to(indices: Value, size: Value) -> bool:
    if counter := indices.defined_by("tf.Range"):
        start, limit, step = counter.operands
        return is_scalar(start, 0) and is_scalar(step, 1) and limit is size
    numbers = constant_integers(indices)
    return (
        numbers is not None
        and [len(numbers)] == constant_integers(size)
        and numbers == list(range(len(numbers)))
    )
