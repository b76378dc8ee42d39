"""Putting an expansion in the place of its op, so that the node keeps its name, its device and its edges."""

from collections.abc import Sequence
from typing import NamedTuple

from tfopt.dialects.tf.model_marks import CARRIES_EFFECTS
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf_executor.anchors import Anchors
from tfopt.dialects.tf_executor.islands import control_of, wrap
from tfopt.ir import Builder, CallSiteLoc, NameLoc, Operation, Value, clone
from tfopt.opdefs.interfaces import kind_of
from tfopt.opdefs.type_rules import drop_ref
from tfopt.passes.composition import ports
from tfopt.passes.composition.expansion import ExpandedOp
from tfopt.passes.composition.parameters import PLACEMENT
from tfopt.rewrite.dead_ops import is_removable

_INHERITED = (
    *(*PLACEMENT, "_class", "_replication_info", "_xla_compile_device_type", "_xla_outside_compilation"),
    *("_XlaCompile", "_XlaScope"),
)


class Splice(NamedTuple):
    ops: Sequence[Operation]
    """The last takes the op's location, and so its name. It gives all the results."""
    positions: Sequence[int]
    """For each result of the op, that of the last op which replaces it."""


def splice(op: Operation, composition: Operation, expansion: ExpandedOp) -> Splice:
    """Replace the op where it stands."""
    positions = ports.result_positions(op, composition, expansion.results)
    builder, name = Builder.before(op), name_in_location(op)
    copies: dict[Value, Value] = dict(zip(expansion.arguments, op.operands, strict=True))
    ops = [builder.insert(clone(each, copies)) for each in expansion.ops]
    for each in ops:
        label = f"{name}/{each.name.removeprefix('tf.')}"
        each.where = NameLoc(label) if name else CallSiteLoc(each.location, op.location)
    tensors = [copies[tensor] for group in expansion.results for tensor in group]
    if not ops or tensors != list(ops[-1].results) or kind_of(ops[-1].name):
        forwarder = {0: "tf.NoOp", 1: "tf.Identity"}.get(len(tensors), "tf.IdentityN")
        ops.append(builder.op(forwarder, tensors, [drop_ref(tensor.type) for tensor in tensors]))
    last = ops[-1]
    last.where = op.where
    inherited = op.attributes.only(*_INHERITED).without(*([] if op.string("device") else ["device"]))
    for each in ops:
        each.attributes |= inherited
    for result, position in zip(op.results, positions, strict=True):
        if ports.is_untyped(result):
            ports.retype(result, last.results[position].type)
        last.results[position].type = result.type
    op.replace_with([last.results[position] for position in positions])
    return Splice(ops, positions)


def split_island(island: Operation, edges: Sequence[Value], spliced: Splice, anchors: Anchors) -> Operation:
    """Give each new op an island, and return the last. `edges` are those that led into the custom op.

    All ops wait for its control inputs, and keep its branch and its frame. Those with effects run in order.
    They, and the last op, also come after every effect that the custom op came after.
    """
    found = anchors.prerequisites
    binding = found.of_all(edges) & found.binding
    function = island.enclosing("func.func")
    if function is None or not function.has_attr(CARRIES_EFFECTS):
        binding &= ~found.arguments
    made: set[Operation | None] = set()
    last_effect: list[Value] = []
    for op in spliced.ops:
        producers = {operand.op for operand in op.operands}
        has_effect = not is_removable(op)
        is_ordered = has_effect or op is spliced.ops[-1]
        controls = list(island.operands) if made.isdisjoint(producers) else []
        controls += [control for control in last_effect if is_ordered and control.op not in producers]
        needed = binding if is_ordered else binding & found.guards
        controls += anchors.cover(needed & ~found.of_all([*op.operands, *controls]), edges)
        new = wrap(op, before=island, controls=controls)
        found.add(new)
        made.add(new)
        last_effect = [control_of(new)] if has_effect else last_effect
    island.replace_with([*(new.results[position] for position in spliced.positions), control_of(new)])
    return new
