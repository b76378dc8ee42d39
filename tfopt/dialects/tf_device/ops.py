"""Replication, parallel execution and outlined clusters."""

from tfopt.dialects.tf_device import TF_DEVICE
from tfopt.ir import ArrayAttr, DictAttr, Operation, StringAttr, Type
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.opdefs import OpView, Refusal
from tfopt.opdefs.groups import operand_groups
from tfopt.opdefs.verifier.hooks import (
    ON_ENTRY,
    ON_SYMBOLS,
)
from tfopt.opdefs.verifier.traits import have_one_shape


@TF_DEVICE.on(ON_SYMBOLS, "cluster_func")
def verify_cluster_func(op: Operation, table: SymbolTable) -> None:
    if table.function(op.attr("func")) is None:
        raise op.error(f"'func' attribute refers to an undefined function: {op.symbol('func')}")


@TF_DEVICE.on(ON_ENTRY, "parallel_execute")
def verify_parallel_execute(op: Operation, symbols: SymbolTables) -> None:
    if not op.regions:
        raise op.op_error("must have at least one region.")
    returned = tuple(type for region in op.regions for type in region.entry.terminator.operand_types)
    if returned != op.result_types[: len(returned)]:
        raise op.op_error("output types must be a concatenated list of output types for each regions.")
    if len(returned) != len(op.results):
        total = f"the total number of outputs from all regions ({len(returned)})"
        raise op.op_error(f"number of output types ({len(op.results)}) must match {total}.")


@TF_DEVICE.verifier("replicate")
def verify_replicate_devices(op: OpView) -> None:
    replicas = op.integer("n")
    for devices in (op.operation.attr("devices", DictAttr) or DictAttr()).values():
        if not isinstance(devices, ArrayAttr):
            raise op.error("expects 'devices' to be a map alias and device name list.")
        if not all(isinstance(device, StringAttr) for device in devices):
            raise Refusal("expects 'devices' to be a consists of string list as values.")
        if len(devices) != replicas:
            raise Refusal(f"expects number of devices ({len(devices)}) to be equal to 'n' ({replicas})")


@TF_DEVICE.on(ON_ENTRY, "replicate")
def verify_replicate(op: Operation, symbols: SymbolTables) -> None:
    replicas = op.integer("n", 0)
    _check_replicate_inputs(op, replicas)
    returned = op.body.terminator.operand_types
    if len(op.results) != replicas * len(returned):
        expected = f"'n' * number of terminator operands ({replicas} * {len(returned)})"
        raise op.op_error(f"expects number of results ({len(op.results)}) to be equal to {expected}")
    for index, type in enumerate(op.result_types):
        if not _are_compatible(type, returned[index // replicas]):
            raise op.op_error(
                f"incompatible types for result {index} and terminator operand {index // replicas}"
            )


def _check_replicate_inputs(op: Operation, replicas: int) -> None:
    replicated, packed = map(len, operand_groups(op))
    arguments = op.body.arguments
    if replicated % replicas:
        divisible = f"to be evenly divisible by 'n' ({replicas})"
        raise op.op_error(f"expects number of replicated inputs ({replicated}) {divisible}")
    if len(arguments) != replicated // replicas + packed:
        raise op.op_error(
            f"expects number of block arguments ({len(arguments)}) to be equal to number of replicated "
            f"inputs ({replicated}) / 'n' ({replicas}) + number of packed inputs ({packed})"
        )
    for index, type in enumerate(op.operand_types):
        argument = arguments[index // replicas if index < replicated else index - len(op.operands)]
        if not _are_compatible(type, argument.type):
            pair = f"operand {index} ('{type}') and block argument {argument.index} ('{argument.type}')"
            raise op.op_error(f"expects {pair} to have compatible types")


def _are_compatible(a: Type, b: Type) -> bool:
    return a is b or (a.element is b.element and have_one_shape([a, b]))
