"""Dividing the ops of a loop body into chains: sets of ops that share no resource with any other set."""

from tfopt.analysis.resource_aliases import UNKNOWN
from tfopt.analysis.side_effects import SideEffects
from tfopt.dialects.tf_executor import ISLAND
from tfopt.dialects.tf_executor.islands import first_op
from tfopt.ir import Operation, Value, functions
from tfopt.ir.functions import functions_in
from tfopt.ir.symbols import SymbolTable, users_by_symbol
from tfopt.opdefs.interfaces import functions_of, is_call, ops_of_kind, passed_operands
from tfopt.opdefs.type_rules import is_resource
from tfopt.passes.executor.ordered_groups import OrderedGroups

_Key = tuple[int, str | None]
"""A resource, and a device if each device has a copy of its own."""


def find_chains(
    body: Operation, effects: SideEffects, composites: set[Value] | None
) -> list[list[Operation]] | None:
    """The ops of each chain, or None if an op may touch any resource.

    Given `composites`, the accesses to such a resource from different devices are independent.
    """
    aliases = effects.aliases.of(body)
    composite_ids = {
        id for each in body.body.arguments if each in (composites or ()) for id in aliases.ids(each)
    }
    users: dict[_Key, list[Operation]] = {}
    groups: OrderedGroups[_Key] = OrderedGroups()
    for op in map(first_op, body.walk(ISLAND, post_order=True)):
        is_per_device = composites is not None and _executes_on_composites(op, composites)
        keys = [
            (resource, op.string("device") if is_per_device or resource in composite_ids else None)
            for resource, _ in effects.accesses(op)
            if not aliases.is_per_execution(resource)
        ]
        for key in keys:
            users.setdefault(key, []).append(op)
            if (leader := groups.leader(keys[0])) != (other := groups.leader(key)):
                groups.join(leader, other)
    if (UNKNOWN, None) in users:
        return None
    chains = [groups.members(key) for key in users if groups.is_leader(key)]
    return [list({op: None for key in chain for op in users[key]}) for chain in chains]


def _executes_on_composites(op: Operation, composites: set[Value]) -> bool:
    """Whether the op runs a TPU program whose device variables are just its composite operands."""
    if op.name != "tf.TPUExecuteAndUpdateVariables":
        return False
    keys = "device_var_reads_indices", "device_var_updates_indices"
    variables = {index for key in keys for index in op.integers(key) or ()}
    return all(
        (operand in composites) == (index in variables)
        for index, operand in enumerate(op.operands)
        if is_resource(operand.type)
    )


def composite_arguments(module: Operation) -> set[Value]:
    """The arguments that are marked as spread over several devices, and those that they are passed to."""
    symbols, users = SymbolTable(module), users_by_symbol(module)
    only_called = {
        function
        for function in functions_in(module)
        if not functions.is_public(function) and all(map(is_call, users.get(functions.name_of(function), ())))
    }
    pending: list[Value] = [
        argument
        for function in functions_in(module)
        if function not in only_called
        for argument in function.body.arguments
        if functions.argument_attr(function, argument.index, "tf._composite_device") is not None
    ]
    receivers = _receivers(module, symbols, only_called)
    composites: set[Value] = set()
    while pending:
        composites.add(value := pending.pop())
        pending += receivers.pop(value, ())
    return composites


def _receivers(
    module: Operation, symbols: SymbolTable, only_called: set[Operation]
) -> dict[Value, list[Value]]:
    """For each operand of a loop, or of a call to one of these functions, the arguments that it becomes."""
    receivers: dict[Value, list[Value]] = {}
    for op in ops_of_kind(module, "loop", "call"):
        for callee in functions_of(op, symbols):
            if callee and not functions.is_declaration(callee) and (not is_call(op) or callee in only_called):
                for operand, argument in zip(passed_operands(op), callee.body.arguments, strict=False):
                    receivers.setdefault(operand, []).append(argument)
    return receivers
