"""Making launches and clusters, taking them apart, and changing what they return."""

from collections.abc import Collection, Sequence

from tfopt.dialects.tf.locality import has_type
from tfopt.dialects.tf_device import (
    LAUNCH,
    RETURN,
)
from tfopt.dialects.tf_executor import wrapped_op
from tfopt.ir import (
    NO_ATTRIBUTES,
    Attributes,
    Block,
    Builder,
    Operation,
    Region,
    StringAttr,
    Value,
    Where,
)


def launched(op: Operation | None, names: Sequence[str]) -> Operation | None:
    """The op that `op` wraps, if `op` is a launch and that has one of these names."""
    inner = wrapped_op(op) if op is not None and op.name == LAUNCH else None
    return inner if inner is not None and inner.name in names else None


def is_on_core(op: Operation) -> bool:
    """Whether the op's device is one logical core of whichever replica runs it."""
    return has_type(op.string("device"), "TPU_REPLICATED_CORE")


def wrap_ops(
    ops: Sequence[Operation],
    builder: Builder,
    name: str,
    attributes: Attributes = NO_ATTRIBUTES,
    returned: Sequence[Value] | None = None,
) -> Operation:
    """Move ops into a new launch or cluster, whose results take the outside uses of the `returned` values.

    Those are by default the results that have any. The builder's anchor may be one of the ops.
    """
    inside = {inner for op in ops for inner in op.walk()}
    if returned is None:
        returned = [result for op in ops for result in op.results if not inside.issuperset(result.users())]
    block = Block()
    wrapper = builder.op(name, (), [value.type for value in returned], attributes, [Region([block])])
    for inner, outer in zip(returned, wrapper.results, strict=True):
        inner.replace_uses(outer, only=lambda user: user not in inside)
    for op in ops:
        block.append(op)
    Builder(block, where=wrapper.where).op(RETURN, returned)
    return wrapper


def launch_ops(
    ops: Sequence[Operation], builder: Builder, device: str, returned: Sequence[Value] | None = None
) -> Operation:
    """`wrap_ops`, for a launch on that device."""
    return wrap_ops(ops, builder, LAUNCH, {"device": StringAttr(device)}, returned)


def launch_of_block(body: Block, device: str, returned: Sequence[Value], where: Where) -> Operation:
    """A launch that is in no block yet, of a block that has no terminator yet."""
    Builder(body, where=where).op(RETURN, returned)
    types = [value.type for value in returned]
    return Operation(LAUNCH, (), types, {"device": StringAttr(device)}, where, [Region([body])])


def region_of(op: Operation) -> Region:
    """A region for a `parallel_execute`, which holds the op and returns its results."""
    builder = Builder(Block(), where=op.where)
    builder.op(RETURN, builder.insert(op).results)
    return Region([builder.block])


def wrap_in_launch(op: Operation, device: str, where: Where | None = None) -> Operation:
    """Put a launch in the place of `op`, with `op` inside it. It is located at `where`, or where `op` is."""
    return launch_ops([op], Builder.before(op, where), device, op.results)


def returned_by(wrapper: Operation) -> list[Value]:
    """The value behind each result of a launch or cluster. TensorFlow's verifier does not count them."""
    values = list(wrapper.body.terminator.operands)
    if len(values) != len(wrapper.results):
        raise wrapper.op_error(
            f"has {len(wrapper.results)} results, but its body returns {len(values)} values"
        )
    return values


def inline_body(wrapper: Operation) -> None:
    """Replace an op of one block by the ops in it, and its results by the values that it returns."""
    values = returned_by(wrapper)
    for op in wrapper.body.ops()[:-1]:
        op.move_before(wrapper)
    wrapper.replace_with(values)


def with_results(wrapper: Operation, returned: Sequence[Value]) -> Operation:
    """Move the body of a launch or cluster to a copy just before it, which returns these values.

    The caller redirects the old results, and erases the old op.
    """
    end = wrapper.body.terminator
    Builder.before(end).op(RETURN, returned)
    end.erase()
    types = [value.type for value in returned]
    return Builder.before(wrapper).op(wrapper.name, (), types, wrapper.attributes, wrapper.regions)


def returned_values(wrapper: Operation) -> list[Value]:
    """The value inside a launch or a `parallel_execute` that each of its results stands for."""
    return [value for region in wrapper.regions for value in region.entry.terminator.operands]


def stop_returning(wrapper: Operation, indices: Collection[int]) -> None:
    """Drop unused results of a launch or a `parallel_execute`, and all its attributes but `device`."""
    start = 0
    for region in wrapper.regions:
        last = region.entry.terminator
        returned = list(enumerate(last.operands, start))
        last.set_operands(value for index, value in returned if index not in indices)
        start += len(returned)
    wrapper.erase_results(indices)
    wrapper.attributes = wrapper.attributes.only("device")
