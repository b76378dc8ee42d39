"""The optionals in which a branch hands its intermediate values to its gradient."""

from tfopt.dialects.tf import TF
from tfopt.ir import Builder, DenseAttr, Operation, Value
from tfopt.passes.deployment.flows import Flow, find_flows
from tfopt.passes.stablehlo.list_shapes import POP, PUSH, is_list, list_families
from tfopt.rewrite.op_builder import OpBuilder

_SOME, _NONE, _GET = "tf.OptionalFromValue", "tf.OptionalNone", "tf.OptionalGetValue"


def unwrap_optionals(module: Operation) -> bool:
    """One that holds a tensor of a static type becomes that tensor, or zeros where it is empty.

    It may go through lists, as it does for a branch in a loop. Return whether any has changed.
    """
    if not module.walk(_SOME):
        return False
    for op in module.walk(_NONE):
        for user, index in op.result.uses()[1:]:
            user.set_operand(index, Builder.before(op).value(_NONE, (), op.result.type))
    items: list[list[Value]] = [
        [*(op.operands[1] for op in family.named(PUSH)), *(op.results[1] for op in family.named(POP))]
        for family in list_families(module)
    ]
    flows = find_flows(module, is_list, [each for each in items if all(is_list(item.type) for item in each)])
    have_changed = list(map(_unwrap, dict.fromkeys(flows[op.result] for op in module.walk(_SOME))))
    return any(have_changed)


def _unwrap(flow: Flow) -> bool:
    makers = [op for source in flow.sources if (op := source.defined_by(_SOME, _NONE, POP))]
    held = {op.operand_types for op in makers if op.name == _SOME}
    is_only_read = all(user.name == _GET or (user.name == PUSH and index) for user, index in flow.uses)
    if len(makers) < len(flow.sources) or not is_only_read or len(held) != 1:
        return False
    type, *others = held.pop()
    if others or type.size is None or is_list(type):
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
