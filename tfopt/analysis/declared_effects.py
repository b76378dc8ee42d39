"""The effects that an op declares, whether its row lists them or they follow from its attributes."""

from collections.abc import Hashable
from typing import NamedTuple

from tfopt.analysis.resource_aliases import resources_among
from tfopt.ir import FALSE, TRUE, Operation, Value
from tfopt.opdefs import is_pure, is_terminator, lookup, named_groups

ALLOCATE = 1
FREE = 2
READ = 4
WRITE = 8
EVERYTHING = ALLOCATE | FREE | READ | WRITE

_ACTIONS = {"allocate": ALLOCATE, "free": FREE, "read": READ, "write": WRITE}

_RUNS_A_PROGRAM = {
    "tf.TPUExecute": "TPUExecute",
    "tf.TPUExecuteAndUpdateVariables": "TPUExecute",
    "tf.XlaLaunch": "XlaLaunch",
    "tf._XlaRun": "_XlaRun",
}
_RENDEZVOUS = frozenset({"tf._Send", "tf._HostSend", "tf._Recv", "tf._HostRecv"})
_HOST_TRANSFERS = frozenset(
    {"tf._XlaSendFromHost", "tf._XlaSendFromHostV2", "tf._XlaRecvAtHost", "tf._XlaRecvAtHostV2"}
)
_COLLECTIVES = frozenset(
    f"tf.Collective{name}V2" for name in ("Reduce", "ReduceScatter", "Gather", "AllToAll")
)
_ENQUEUES = frozenset(
    f"tf.EnqueueTPUEmbedding{name}Batch"
    for name in ("", "Integer", "Sparse", "SparseTensor", "RaggedTensor", "ArbitraryTensor")
)


class DeclaredEffect(NamedTuple):
    """Actions, as bits, on a kind of resource; `value` is the operand or result that they apply to."""

    actions: int
    kind: str
    value: Value | None = None


def is_inert(op: Operation) -> bool:
    """Whether the op has no side effect, whatever it holds or calls."""
    return is_pure(op) or (op.name.startswith("tf.") and claims_no_state(op))


def claims_no_state(op: Operation) -> bool:
    """Whether the op says `is_stateless = true`, or is a terminator that does not say otherwise."""
    claim = op.attr("is_stateless")
    return claim is TRUE or (claim is not FALSE and is_terminator(op))


def declared_effects(op: Operation) -> list[DeclaredEffect]:
    """The effects of an op. If it has none and is not inert, then anything may happen."""
    if op.name in _RUNS_A_PROGRAM:
        return [DeclaredEffect(WRITE, _RUNS_A_PROGRAM[op.name]), *_effects_on_variables(op)]
    if op.name == "tf.WriteTrainingPredictions":
        return [DeclaredEffect(WRITE, "WriteTrainingPredictions")]
    if op.name == "tf.XlaCallModule" and not is_pure(op):
        return [DeclaredEffect(WRITE, kind) for kind in ("Send", "Recv", "XlaHostCompute")]
    info = lookup(op.name)
    if info is None:
        return []
    effects = []
    if groups := [group for group in (*info.operands, *info.results) if group.effects]:
        values = named_groups(op)
        effects = [
            DeclaredEffect(_ACTIONS[action], kind, value)
            for group in groups
            for action, kind in group.effects
            for value in values[group.name]
        ]
    return [DeclaredEffect(_ACTIONS[action], kind) for action, kind in info.effects] + effects


def _effects_on_variables(op: Operation) -> list[DeclaredEffect]:
    updates = op.integers("device_var_updates_indices") if op.name.endswith("UpdateVariables") else None
    only_read = {position for position, index in enumerate(updates or ()) if index < 0}
    return [
        DeclaredEffect(READ if position in only_read else READ | WRITE, "Variable", variable)
        for position, variable in enumerate(resources_among(named_groups(op)["args"]))
    ]


def instance_of(op: Operation) -> Hashable | None:
    """Which resource of its kind an op acts on, where no handle says so. None if it orders nothing."""
    name = op.name
    if name in _RENDEZVOUS:
        sender = f"{op.string('send_device', '')};{op.integer('send_device_incarnation', 0)}"
        return f"{sender};{op.string('recv_device', '')};{op.string('tensor_name', '')}"
    if name in _HOST_TRANSFERS:
        return op.string("key", "")
    if name in _ENQUEUES:
        device = op.string("device", "")
        ordinal = op.integer("device_ordinal", -1)
        return f"{device}:{ordinal}" if device else str(ordinal)
    if name in ("tf.NcclAllReduce", "tf.XlaLaunch"):
        return op.string("device", "")
    if name == "tf.RandomUniform":
        return op
    if name in _COLLECTIVES and (op.flag("is_stateless") or named_groups(op)["ordering_token"]):
        return None
    return None if name == "tf.GlobalIterId" else ""
