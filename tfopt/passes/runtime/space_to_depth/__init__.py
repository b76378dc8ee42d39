"""Turn a strided first convolution into an unstrided one over a space-to-depth input.

    %x = "tf.IteratorGetNext"(%it) : 224x224x3          %x = "tf.SpaceToDepth"(...) : 112x112x12
    cluster_func(%x) {                             =>   cluster_func(%x) {
      Conv2D(Pad(%x), %w : 7x7x3x64) {strides = 2} }      Conv2D(Pad(%x), %w2 : 4x4x12x64) {strides = 1} }

It looks at the first `tf_device.cluster_func`, and at the first convolution there whose input is an argument
of at most 8 images of at most 8 channels, padded and perhaps cast. The images must come from iterators on the
host. The filter is rearranged to match, and so is its gradient. Nothing changes unless the results stay the
same.
"""

from collections.abc import Sequence

from tfopt import quirks
from tfopt.analysis.calls import defined_callee
from tfopt.dialects.tf.locality import has_type
from tfopt.dialects.tf_device import CLUSTER_FUNC, REPLICATE, operands_of_argument
from tfopt.ir import Builder, IntegerAttr, Operation, StringAttr, Value, functions
from tfopt.ir.symbols import SymbolTables, users_by_symbol
from tfopt.passes.runtime.space_to_depth.convolution import FirstConvolution, find_convolution, shrunk


def run(module: Operation) -> bool:
    cluster = next(iter(module.walk(CLUSTER_FUNC)), None)
    callee = defined_callee(cluster, SymbolTables()) if cluster else None
    if cluster is None or callee is None or len(cluster.operands) != len(callee.body.arguments):
        return False
    found = find_convolution(callee)
    if found is None:
        return False
    position = found.argument.index
    operand = cluster.operands[position]
    if not quirks.enabled() and not _is_safe(module, cluster, callee, found):
        return False
    if _is_direct_feed(operand, cluster):
        cluster.set_operand(position, _converted(operand, found.block, cluster))
    for argument in dict.fromkeys(cluster.operands):
        if argument.index == position and (feeds := _replicated_feeds(argument, cluster)) and cluster.parent:
            converted = {feed: _converted(feed, found.block, cluster) for feed in feeds}
            _replace_inputs(cluster.parent, argument, [converted[feed] for feed in feeds])
    found.rewrite()
    functions.update_input_types(callee)
    return True


def _is_safe(module: Operation, cluster: Operation, callee: Operation, found: FirstConvolution) -> bool:
    """Whether the input is converted on the host, and nothing but the convolution sees that."""
    operand = cluster.operands[found.argument.index]
    if _is_direct_feed(operand, cluster):
        feeds: Sequence[Value] = [operand]
    else:
        is_private = operand.index == found.argument.index and operand.has_one_use()
        feeds = _replicated_feeds(operand, cluster) if is_private else ()
    if not feeds or any(feed.type is not found.argument.type for feed in feeds):
        return False
    return users_by_symbol(module).get(functions.name_of(callee)) == [cluster] and found.keeps_results()


def _is_feed(value: Value) -> bool:
    op = value.defined_by("tf.IteratorGetNext")
    return op is not None and value.type.rank == 4 and has_type(op.string("device"), "CPU")


def _is_direct_feed(value: Value, cluster: Operation) -> bool:
    parent = cluster.parent
    is_inside = parent is not None and parent.name == REPLICATE and parent.regions[0].defines(value)
    return _is_feed(value) and not is_inside


def _replicated_feeds(value: Value, cluster: Operation) -> Sequence[Value]:
    """What is behind an argument of the replicate that holds the cluster, if the host feeds it all."""
    replicate = cluster.parent
    if replicate is None or replicate.name != REPLICATE or not replicate.has_attr("devices"):
        return ()
    is_argument = value.op is None and value.block is replicate.body
    feeds = operands_of_argument(replicate, value.index) if is_argument else ()
    return feeds if all(map(_is_feed, feeds)) else ()


def _replace_inputs(replicate: Operation, argument: Value, inputs: Sequence[Value]) -> None:
    arguments = replicate.body.arguments[: argument.index]
    first = sum(len(operands_of_argument(replicate, earlier.index)) for earlier in arguments)
    for position, input in enumerate(inputs, first):
        replicate.set_operand(position, input)
    argument.type = inputs[-1].type


def _converted(feed: Value, block: int, cluster: Operation) -> Value:
    assert feed.op is not None
    attributes = {"block_size": IntegerAttr(block), "data_format": StringAttr("NHWC")}
    builder = Builder.after(feed.op, cluster.where)
    return builder.value("tf.SpaceToDepth", [feed], shrunk(feed.type, block), attributes)
