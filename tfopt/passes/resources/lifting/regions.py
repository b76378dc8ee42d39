"""Hoist the accesses to captured variables out of a cluster, or out of control flow in region form."""

from dataclasses import dataclass, field
from functools import reduce

from tfopt.dialects.tf.variable_names import READ, WRITE
from tfopt.ir import FALSE, NO_ATTRIBUTES, Builder, DictAttr, Operation, Type, Value
from tfopt.ir.block import captured_by
from tfopt.opdefs.interfaces import is_loop
from tfopt.opdefs.type_rules import common_type, is_resource
from tfopt.passes.resources.lifting.accesses import aliased_among, forward_stores, is_access


@dataclass
class _Variable:
    """A captured handle, and its reads and writes directly in the regions, in textual order."""

    handle: Value
    reads: list[Operation] = field(default_factory=list)
    writes: list[Operation] = field(default_factory=list)
    has_other_users: bool = False

    def data_type(self) -> Type:
        subtypes = self.handle.type.subtypes
        types = [*(subtypes if len(subtypes) == 1 else ()), *(read.result.type for read in self.reads[-1:])]
        types += [write.operands[1].type for write in reversed(self.writes)]
        return reduce(lambda merged, other: common_type(merged, other) or merged, types)


def hoist(op: Operation) -> None:
    for region in op.regions:
        forward_stores(region.entry)
    before = Builder.before(op)
    after = Builder.after(op)
    written: list[tuple[_Variable, Value | None]] = []
    for variable in _variables(op):
        initial: Value | None = None
        if variable.reads or len(variable.writes) < len(op.regions):
            initial = before.value(
                READ, [variable.handle], variable.data_type(), _attributes(variable.reads[-1:])
            )
            if is_loop(op) and variable.writes:
                _carry(op, variable, initial)
            else:
                for read in variable.reads:
                    read.replace_with([initial])
        if variable.writes:
            written.append((variable, initial))
    _write_back(op, after, written)


def _write_back(op: Operation, after: Builder, written: list[tuple[_Variable, Value | None]]) -> None:
    """Return the last value of each variable from the op, and store it after the op."""
    blocks = [region.entry for region in (op.regions[1:] if is_loop(op) else op.regions)]
    first = len(blocks[0].terminator.operands)
    for variable, initial in written:
        stored = {write.block: write.operands[1] for write in variable.writes}
        for block in blocks:
            value = stored.get(block, initial)
            assert value is not None
            block.terminator.add_operands([value])
    results = op.add_results(blocks[0].terminator.operand_types[first:])
    for (variable, _), result in zip(written, results, strict=True):
        attributes = DictAttr({"validate_shape": FALSE}) | _attributes(variable.writes[:1])
        after.op(WRITE, [variable.handle, result], attributes=attributes)
        for write in variable.writes:
            write.erase()


def _variables(op: Operation) -> list[_Variable]:
    variables = {value: _Variable(value) for value in captured_by(op) if is_resource(value.type)}
    for handle in aliased_among(variables):
        variables[handle].has_other_users = True
    for user in (user for region in op.regions for user in region.walk()):
        for index, operand in enumerate(user.operands):
            if variable := variables.get(operand):
                if not is_access(user, index) or user.parent is not op:
                    variable.has_other_users = True
                else:
                    (variable.reads if user.name == READ else variable.writes).append(user)
    return [each for each in variables.values() if (each.reads or each.writes) and not each.has_other_users]


def _carry(loop: Operation, variable: _Variable, initial: Value) -> None:
    """Make the variable's value an argument of both regions of a loop."""
    loop.add_operands([initial])
    condition, body = (region.entry for region in loop.regions)
    forwards_arguments = len(condition.terminator.operands) > 1
    for block in (condition, body):
        argument = block.add_argument(initial.type, loop.where)
        for read in variable.reads:
            if read.block is block:
                read.replace_with([argument])
    if forwards_arguments:
        condition.terminator.add_operands(condition.arguments[-1:])


def _attributes(models: list[Operation]) -> DictAttr:
    return models[0].attributes.without("device") if models else NO_ATTRIBUTES
