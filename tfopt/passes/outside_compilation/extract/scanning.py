"""Moving the marked ops of one block to the host, a group at a time."""

from collections.abc import Sequence

from tfopt.ir import Block, Builder, DictAttr, Operation, StringAttr, Value
from tfopt.passes.outside_compilation.extract.channels import Channels
from tfopt.passes.outside_compilation.extract.groups import HostGroup, has_dynamic_result, stays_on_host
from tfopt.passes.outside_compilation.extract.mapping import Mapper
from tfopt.passes.outside_compilation.extract.shape_module import shape_module
from tfopt.passes.outside_compilation.marks import MAPPED, is_dynamic, is_marked, operands_within
from tfopt.rewrite.rewiring import replace_operands


class Scan:
    """`destination` says where on the first host the ops go."""

    def __init__(self, channels: Channels, destination: Builder) -> None:
        self._channels = channels
        self._destination = destination
        self._mapper = Mapper(channels.hosts)
        self._moved: set[Operation] = set()
        self._received: dict[Value, Value] = {}
        """The host's copy of each static value, which need not be sent again."""

    def move_from(self, block: Block) -> list[Value]:
        """Return the results of the cluster that now come from the host."""
        returned: list[Value] = []
        group = HostGroup(self._channels.cluster)
        for op in filter(is_marked, block.ops()[:-1]):
            if group.members and not any(is_dynamic(operand.type) for operand in operands_within(op)):
                returned += self._move(group)
                group = HostGroup(self._channels.cluster)
            group.add(op)
            if group.is_complete():
                returned += self._move(group)
                group = HostGroup(self._channels.cluster)
        return returned + self._move(group) if group.members else returned

    def _move(self, group: HostGroup) -> list[Value]:
        is_dynamic_group = group.is_dynamic()
        if not is_dynamic_group:
            replace_operands((op for op in group.members if not has_dynamic_result(op)), self._received)
        inputs = group.inputs(is_dynamic_group, self._moved)
        outputs, returned = group.outputs(is_dynamic_group)
        host_ops = self._exchange(group, inputs, outputs) if inputs or outputs else group.members
        for op in group.members:
            op.remove_attr("device")
        for op in host_ops:
            self._moved.add(self._destination.insert(op))
        if group.members[-1].has_attr(MAPPED):
            self._mapper.copy_to_other_hosts(host_ops)
        return returned

    def _exchange(
        self, group: HostGroup, inputs: Sequence[Value], outputs: Sequence[Value]
    ) -> list[Operation]:
        """Leave an op on the device that stands for the group. Return the members and their transfers."""
        last, number = group.members[-1], self._channels.next_number()
        to_host, to_device = f"host_compute_channel_{number}_args", f"host_compute_channel_{number}_retvals"
        if len(group.members) == len(inputs) == 1 and last.name == "tf.IfRegion":
            to_host = f"if_predicate_channel_{number}"
        needs_shapes = any(is_dynamic(output.type) for output in outputs)
        module = shape_module(group, inputs, outputs) if needs_shapes else ""
        strings = {"send_key": to_host, "recv_key": to_device, "host_mlir_module": module}
        attributes = DictAttr({name: StringAttr(value) for name, value in strings.items()})
        results = self._host_compute(last, inputs, outputs, attributes)
        for output, result in zip(outputs, results, strict=True):
            output.replace_uses(
                result,
                only=lambda user: user not in group.inside and (needs_shapes or not stays_on_host(user)),
            )
        host, builder = self._channels.hosts[0], self._destination.at(last.where)
        ops = list(group.members)
        if inputs:
            ops.insert(0, host.receive(builder, to_host, [input.type for input in inputs]))
            copies: dict[Value, Value] = dict(zip(inputs, ops[0].results, strict=True))
            replace_operands(group.inside, copies)
            for input in inputs:
                if not is_dynamic(input.type):
                    self._received.setdefault(input, copies[input])
        if outputs:
            ops.append(host.send(builder, to_device, outputs))
        return ops

    def _host_compute(
        self, last: Operation, inputs: Sequence[Value], outputs: Sequence[Value], attributes: DictAttr
    ) -> Sequence[Value]:
        types = [output.type for output in outputs]
        if last.has_attr(MAPPED):
            return self._mapper.compute_on_shards(last, inputs, types, attributes)
        return Builder.before(last).op("tf._XlaHostComputeMlir", inputs, types, attributes).results
