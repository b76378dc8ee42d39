"""Giving the conditionals and loops around marked ops a twin, which runs them on the host."""

from tfopt.dialects.tf.tpu_names import OUTSIDE_COMPILATION
from tfopt.ir import FALSE, Block, Builder, DictAttr, IntegerAttr, Operation, Region, StringAttr
from tfopt.passes.outside_compilation.extract.channels import Channels
from tfopt.passes.outside_compilation.extract.scanning import Scan
from tfopt.passes.outside_compilation.marks import is_marked

_LOOP = "tf.WhileRegion"


def make_twins(channels: Channels) -> None:
    """Inner ops come first. Each twin is marked, so that it moves on when the block around it is scanned."""
    for op in channels.cluster.walk("tf.IfRegion", "tf.CaseRegion", _LOOP, post_order=True):
        if any(is_marked(inner) for region in op.regions for inner in region.entry):
            twin = _twin_loop(op, channels) if op.name == _LOOP else _twin_branches(op, channels)
            op.set_attr("is_stateless", False)
            twin.set_attr(OUTSIDE_COMPILATION, "twin")


def _twin_branches(op: Operation, channels: Channels) -> Operation:
    attributes = op.attributes.only("_then_func_name", "_else_func_name") | {"is_stateless": FALSE}
    twin = Builder.before(op).op(
        op.name, op.operands, (), attributes, [Region([Block()]) for _ in op.regions]
    )
    for region, copy in zip(op.regions, twin.regions, strict=True):
        end = Builder(copy.entry, where=op.where).op("tf.Yield")
        Scan(channels, Builder.before(end)).move_from(region.entry)
    return twin


def _twin_loop(loop: Operation, channels: Channels) -> Operation:
    """The device sends the predicate on each round."""
    iterations = IntegerAttr(loop.integer("parallel_iterations", 10))
    attributes = DictAttr({"is_stateless": FALSE, "parallel_iterations": iterations})
    twin = Builder.before(loop).op(_LOOP, (), (), attributes, [Region([Block()]), Region([Block()])])
    condition, body = (region.entry for region in loop.regions)
    in_condition, in_body = (Builder(region.entry, where=loop.where) for region in twin.regions)
    channel = f"while_condition_channel_{channels.next_number()}"
    predicate = condition.terminator.operands[0]
    sender = Builder.before(condition.terminator, loop.where)
    sender.op("tf.XlaSendToHost", [predicate], (), {"key": StringAttr(channel)})
    receive = channels.hosts[0].receive(in_condition, channel, [predicate.type])
    in_condition.op("tf.Yield", receive.results)
    Scan(channels, Builder.before(receive)).move_from(condition)
    Scan(channels, Builder.before(in_body.op("tf.Yield"))).move_from(body)
    return twin
