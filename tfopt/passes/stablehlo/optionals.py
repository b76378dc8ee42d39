"""The optionals in which a branch hands its intermediate values to its gradient."""

from itertools import pairwise

from tfopt.dialects.tf import TF
from tfopt.ir import Builder, DenseAttr, Operation, Value
from tfopt.opdefs.type_rules import is_variant
from tfopt.passes.deployment.flows import Flow, find_flows
from tfopt.passes.stablehlo.list_shapes import POP, PUSH, list_families
from tfopt.rewrite.op_builder import OpBuilder

_SOME, _NONE, _GET = "tf.OptionalFromValue", "tf.OptionalNone", "tf.OptionalGetValue"


def unwrap_optionals(module: Operation) -> bool:
    """One that holds a tensor of a static type becomes that tensor, or zeros where it is empty.

    It may go through lists, as it does for a branch in a loop. Return whether any has changed.
    """
    if not module.walk(_SOME):
        return False
    have_parted = list(map(_part_by_branch, module.walk("tf.IfRegion", "tf.CaseRegion")))
    if any(have_parted):
        return True
    for op in module.walk(_NONE):
        for user, index in op.result.uses()[1:]:
            user.set_operand(index, Builder.before(op).value(_NONE, (), op.result.type))
    items: list[list[Value]] = [
        [*(op.operands[1] for op in family.named(PUSH)), *(op.results[1] for op in family.named(POP))]
        for family in list_families(module)
    ]
    flows = find_flows(
        module, is_variant, [each for each in items if all(is_variant(item.type) for item in each)]
    )
    have_changed = list(map(_unwrap, dict.fromkeys(flows[op.result] for op in module.walk(_SOME))))
    return any(have_changed)


def _part_by_branch(choice: Operation) -> bool:
    """Branches share a result for optionals of different types. Give each branch its own."""
    ends, has_parted = [region.entry.terminator for region in choice.regions], False
    for result in choice.results:
        made = (end.operands[result.index].defined_by(_SOME) for end in ends)
        if len({op.operand_types for op in made if op}) < 2:
            continue
        readers = {user: _branch_taken_at(user, choice) for user in result.users()}
        if not readers or any(user.name != _GET or branch is None for user, branch in readers.items()):
            continue
        own = choice.add_results([result.type] * len(ends))
        for branch, end in enumerate(ends):
            empties = [Builder.before(end).value(_NONE, (), result.type) for _ in ends]
            some, empty = end.operands[result.index], empties[branch]
            end.add_operands(some if each is empty else each for each in empties)
            end.set_operand(result.index, empty)
        for user, taken in readers.items():
            user.set_operand(0, own[taken or 0])
        has_parted = True
    return has_parted


def _branch_taken_at(op: Operation, choice: Operation) -> int | None:
    """Which branch the choice has taken if `op` runs, as another choice on the same value tells."""
    for inner, outer in pairwise([op, *op.ancestors()]):
        is_alike = (outer.name, len(outer.regions)) == (choice.name, len(choice.regions))
        if is_alike and outer.operands[0] is choice.operands[0]:
            return next(index for index, each in enumerate(outer.regions) if each.entry is inner.block)
    return None


def _unwrap(flow: Flow) -> bool:
    makers = [op for source in flow.sources if (op := source.defined_by(_SOME, _NONE, POP))]
    held = {op.operand_types for op in makers if op.name == _SOME}
    is_only_read = all(user.name == _GET or (user.name == PUSH and index) for user, index in flow.uses)
    if len(makers) < len(flow.sources) or not is_only_read or len(held) != 1:
        return False
    type, *others = held.pop()
    if others or type.size is None or is_variant(type):
        return False
    for value in flow.values:
        value.type = type
    for user, _ in flow.uses:
        if user.name == _GET:
            user.replace_with(user.operands)
    for op in makers:
        if op.name == _SOME:
            op.replace_with(op.operands)
        elif op.name == _NONE:
            op.replace_with([OpBuilder(TF, Builder.before(op)).constant(DenseAttr.of(type, [0]))])
    return True
