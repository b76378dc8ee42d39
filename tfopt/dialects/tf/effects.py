"""What the rows cannot say of side effects. `tfopt.analysis.declared_effects` explains the hooks."""

from collections.abc import Hashable

from tfopt import quirks
from tfopt.analysis.declared_effects import (
    EFFECTS,
    FUNCTIONS_RUN,
    INERTNESS,
    INSTANCE,
    PURE_WITH,
    READ,
    WRITE,
    DeclaredEffect,
    claims_no_state,
)
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.registry import find_op
from tfopt.ir import Attribute, Operation, Value
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import lookup, named_groups
from tfopt.opdefs.interfaces import functions_of
from tfopt.opdefs.queries import PURITY

TF.on(INERTNESS)(claims_no_state)


@TF.on(PURITY)
def is_stateless(op: Operation) -> bool:
    """For an op that the dialect does not define, TensorFlow's op registry decides.

    That calls an op stateless even if it changes a variable, table or queue through a reference. We do not.
    """
    definition = None if lookup(op.name) else find_op(op.name.removeprefix("tf."))
    if definition is None or definition.is_stateful:
        return False
    return not any(argument.is_ref for argument in definition.inputs)


@TF.on(PURITY, "XlaCallModule")
def calls_no_function(op: Operation) -> bool:
    return not op.attr("function_list")


@TF.on(EFFECTS, "XlaCallModule")
def host_transfers(op: Operation) -> list[DeclaredEffect]:
    kinds = () if calls_no_function(op) else ("Send", "Recv", "XlaHostCompute")
    return [DeclaredEffect(WRITE, kind) for kind in kinds]


@TF.on(FUNCTIONS_RUN, "XlaCallModule")
def listed_functions(op: Operation, symbols: SymbolTables) -> list[Operation]:
    listed = op.items("function_list", Attribute) or ()
    return [function for each in listed if (function := symbols.function(op, each))]


@TF.on(EFFECTS, "TPUExecute XlaLaunch _XlaRun")
def program_effects(op: Operation) -> list[DeclaredEffect]:
    variables = [DeclaredEffect(READ | WRITE, "Variable", variable) for variable in _variables(op)]
    return [DeclaredEffect(WRITE, op.name.removeprefix("tf.")), *variables]


@TF.on(EFFECTS, "TPUExecuteAndUpdateVariables")
def updating_program_effects(op: Operation) -> list[DeclaredEffect]:
    updates = op.integers("device_var_updates_indices") or ()
    only_read = {position for position, index in enumerate(updates) if index < 0}
    variables = [
        DeclaredEffect(READ if position in only_read else READ | WRITE, "Variable", variable)
        for position, variable in enumerate(_variables(op))
    ]
    return [DeclaredEffect(WRITE, "TPUExecute"), *variables]


def _variables(op: Operation) -> list[Value]:
    return [value for value in named_groups(op)["args"] if value.type.is_tf("resource")]


@TF.on(EFFECTS, "WriteTrainingPredictions")
def prediction_effects(op: Operation) -> list[DeclaredEffect]:
    return [DeclaredEffect(WRITE, "WriteTrainingPredictions")]


@TF.on(PURE_WITH, "Assert")
def assertion(op: Operation, symbols: SymbolTables) -> list[Operation | None]:
    """TensorFlow does not count a failed assertion as an effect of the function."""
    return [] if quirks.enabled() else [None]


TF.on(PURE_WITH, "If")(functions_of)


@TF.on(INSTANCE, "_Send _HostSend _Recv _HostRecv")
def rendezvous_key(op: Operation) -> Hashable:
    sender = f"{op.string('send_device', '')};{op.integer('send_device_incarnation', 0)}"
    return f"{sender};{op.string('recv_device', '')};{op.string('tensor_name', '')}"


@TF.on(INSTANCE, "_XlaSendFromHost _XlaSendFromHostV2 _XlaRecvAtHost _XlaRecvAtHostV2")
def transfer_key(op: Operation) -> Hashable:
    return op.string("key", "")


@TF.on(
    INSTANCE,
    "EnqueueTPUEmbeddingBatch EnqueueTPUEmbeddingIntegerBatch EnqueueTPUEmbeddingSparseBatch",
    "EnqueueTPUEmbeddingSparseTensorBatch EnqueueTPUEmbeddingRaggedTensorBatch",
    "EnqueueTPUEmbeddingArbitraryTensorBatch",
)
def embedding_queue(op: Operation) -> Hashable:
    device = op.string("device", "")
    ordinal = op.integer("device_ordinal", -1)
    return f"{device}:{ordinal}" if device else str(ordinal)


@TF.on(INSTANCE, "NcclAllReduce XlaLaunch")
def one_a_device(op: Operation) -> Hashable:
    return op.string("device", "")


@TF.on(INSTANCE, "RandomUniform")
def own_generator(op: Operation) -> Hashable:
    return op


@TF.on(INSTANCE, "CollectiveReduceV2 CollectiveReduceScatterV2 CollectiveGatherV2 CollectiveAllToAllV2")
def collective_order(op: Operation) -> Hashable | None:
    return None if op.flag("is_stateless") or named_groups(op)["ordering_token"] else ""


@TF.on(INSTANCE, "GlobalIterId XlaCallModule")
def orders_nothing(op: Operation) -> None:
    return None
