"""Assignments that may give a resource variable another shape than the one that it declares.

Without `validate_shape`, a `tf.AssignVariableOp` stores whatever it is given. A checkpoint is trusted to hold
the shapes of the variables that it restores.
"""

from collections.abc import Iterable, Mapping, Sequence

from tfopt.analysis.resource_aliases import resources_among
from tfopt.ir import Operation, Type, Value
from tfopt.ir.functions import name_of
from tfopt.ir.symbols import users_by_symbol
from tfopt.opdefs.interfaces import forwarded_value, passed_operands


def unproven_assignments(module: Operation) -> list[Operation]:
    """Those that nothing checks, and whose types do not show that the shape stays."""
    return [
        assign
        for assign in module.walk("tf.AssignVariableOp")
        if not (assign.flag("validate_shape") or _keeps_shape(assign) or _is_restored(assign.operands[1]))
    ]


def _keeps_shape(assign: Operation) -> bool:
    handle, value = assign.operand_types
    if not handle.subtypes:
        return False
    declared, given = handle.subtypes[0].shape, value.shape
    if declared is None or given is None:
        return declared is None
    return len(declared) == len(given) and all(a in (None, b) for a, b in zip(declared, given, strict=True))


def _is_restored(value: Value) -> bool:
    seen = set()
    while value not in seen and (source := forwarded_value(value)):
        seen.add(value)
        value = source
    return value.op is not None and value.op.name in ("tf.Restore", "tf.RestoreV2")


def declared_types(module: Operation, handles: Iterable[Value]) -> set[Type]:
    """The resource types, if they have a shape, of the variables that these handles may come from."""
    users = users_by_symbol(module)
    everything = [op.result for op in module.walk("tf.VarHandleOp")]
    pending, seen = list(handles), set()
    while pending:
        if (handle := pending.pop()) in seen:
            continue
        seen.add(handle)
        sources = _sources(handle, users)
        if sources is None:
            pending, everything = [*pending, *everything], []
        else:
            pending += sources
    variables = [handle.type for handle in seen if handle.defined_by("tf.VarHandleOp")]
    return {type.element for type in variables if type.subtypes[0].shape is not None}


def _sources(handle: Value, users: Mapping[str, list[Operation]]) -> Sequence[Value] | None:
    """The handles that this one may be, or None if it may be any."""
    if handle.op is not None:
        if source := forwarded_value(handle):
            return [source]
        if handle.op.name == "tf.VarHandleOp":
            return []
        routed = resources_among(handle.op.operands) if handle.op.dialect == "tf_executor" else []
        return routed or None
    function = handle.block.parent if handle.block else None
    if function is None or function.name != "func.func":
        return None
    sources: list[Value] = []
    for user in users.get(name_of(function), ()):
        passed = passed_operands(user)[handle.index : handle.index + 1]
        sources += passed or resources_among(user.operands)
    return sources
