"""Let a training loop keep its variables in the layout that the compiled TPU program prefers.

    "tf.WhileRegion" {                        %state = "tf.VarHandleOp"     (one for each replica)
      replicate {                             "tf.WhileRegion" {
        launch { TPUExecute...(%v, %key) }        replicate {
      }                               =>            launch { TPUReshardVariables(%v, %key, %state) }
    }                                               launch { TPUExecute...(%v, %key) } } }
                                              replicate { launch { TPUReshardVariables(%v, "", %state) } }

Only mirrored variables that nothing else in the loop uses are chosen, and none with 64-bit elements.
"""

import os
from collections.abc import Sequence
from typing import NamedTuple

from tfopt.dialects.tf.identities import source_of, trace
from tfopt.dialects.tf.tpu_names import COMPILE
from tfopt.dialects.tf_device import (
    LAUNCH,
    REPLICATE,
    RETURN,
    is_packed,
    mirrored_indices,
    operands_of_argument,
    packed_inputs,
    replicated_inputs,
    virtual_devices,
)
from tfopt.dialects.tf_device.launches import launched, wrap_in_launch
from tfopt.ir import (
    I32,
    STRING,
    Argument,
    ArrayAttr,
    Attribute,
    Block,
    Builder,
    DenseArrayAttr,
    DenseStringAttr,
    FloatType,
    IntegerType,
    Operation,
    Region,
    StringAttr,
    TensorType,
    TfType,
    Value,
)
from tfopt.opdefs.rows import OPERAND_SEGMENTS
from tfopt.opdefs.type_rules import is_resource
from tfopt.passes.device.assignment import core_alias

_STATE_TYPE = TensorType((), TfType("resource", [TensorType([2], STRING)]))
_DEFAULT_FORMAT = DenseStringAttr(TensorType([3], STRING), [b""])
_SHARDING_ALLOWED = 2


class _Step(NamedTuple):
    """The parts of a loop that runs one replicated TPU program."""

    loop: Operation
    replicate: Operation
    execute: Operation
    launch: Operation
    compile: Operation
    key: Value


class _Variable(NamedTuple):
    position: int
    """Among the operands of the execute op."""
    outer: Sequence[Value]
    """Outside the loop: one for each replica, or just one if it is packed."""
    is_packed: bool


def run(module: Operation) -> bool:
    changed = False
    for loop in module.walk("tf.WhileRegion", post_order=True):
        step = _match(loop)
        candidates = _candidates(step) if step else {}
        if step and candidates:
            changed = True
            mirrored = mirrored_indices(step.replicate)
            found = (_choose(step, at, each) for at, each in candidates.items() if each.index in mirrored)
            variables = [variable for variable in found if variable]
            _allow_sharding(step, variables)
            if variables and step.replicate.has_attr("devices"):
                _reformat(step, variables)
    return changed


def _match(loop: Operation) -> _Step | None:
    match loop.regions[1].walk(REPLICATE):
        case [replicate] if replicate.has_attr("_mirrored_variable_indices"):
            executes = replicate.walk("tf.TPUExecuteAndUpdateVariables")
        case _:
            return None
    if len(executes) != 1 or (launch := executes[0].parent) is None or launch.name != LAUNCH:
        return None
    compiler = source_of(executes[0].operands[-1]).op
    compile = launched(compiler, [COMPILE])
    if compiler is None or compile is None or len(compiler.results) < 2:
        return None
    return _Step(loop, replicate, executes[0], launch, compile, compiler.results[1])


def _candidates(step: _Step) -> dict[int, Argument]:
    """The resource arguments of the replicate that only the program uses, by operand position."""
    sources = (source_of(operand, single_use=True) for operand in step.execute.operands[:-1])
    return {
        position: source
        for position, source in enumerate(sources)
        if isinstance(source, Argument) and source.block is step.replicate.body
        if is_resource(source.type) and source.has_one_use()
    }


def _choose(step: _Step, position: int, argument: Argument) -> _Variable | None:
    match [subtype.element for subtype in step.execute.operands[position].type.subtypes]:
        case [IntegerType() | FloatType() as element] if element.width != 64:
            trails = [
                list(trace(each, single_use=True))
                for each in operands_of_argument(step.replicate, argument.index)
            ]
        case _:
            return None
    if not all(_is_private_to_loop(step, trail) for trail in trails):
        return None
    return _Variable(position, [trail[-1] for trail in trails], is_packed(step.replicate, argument.index))


def _is_private_to_loop(step: _Step, trail: list[Value]) -> bool:
    """Whether the trail ends outside the loop, at a value that nothing else in the loop uses."""
    *copies, outer = trail
    allowed = {step.replicate, *(copy.op for copy in copies)}
    if any(region.defines(outer) for region in step.loop.regions):
        return False
    return all(user in allowed or step.loop not in user.ancestors() for user in outer.users())


def _allow_sharding(step: _Step, variables: list[_Variable]) -> None:
    """Tell the compiler which arguments it may lay out freely, and which results must then match them."""
    from tfopt.passes.device.metadata import read_metadata

    metadata = read_metadata(step.compile)
    reads = step.execute.integers("device_var_reads_indices") or []
    updates = step.execute.integers("device_var_updates_indices") or []
    for index in (*(variable.position for variable in variables), *reads):
        if not 0 <= index < len(metadata.args):
            message = (
                f"has 'metadata' for {len(metadata.args)} arguments, but the program uses argument {index}"
            )
            raise step.compile.op_error(message)
    if len(reads) != len(updates) or any(I32.wrap(index) != index for index in updates):
        raise step.execute.op_error(
            "needs a 32-bit 'device_var_updates_indices' entry for each variable read"
        )
    for variable in variables:
        metadata.args[variable.position].enable_xla_sharding = _SHARDING_ALLOWED
    for read, update in zip(reads, updates, strict=True):
        if metadata.args[read].enable_xla_sharding == _SHARDING_ALLOWED:
            metadata.args[read].retval_index_for_sharding = update
    step.compile.set_attr("metadata", StringAttr(metadata.SerializeToString()))


def _reformat(step: _Step, variables: list[_Variable]) -> None:
    loop, replicate = step.loop, step.replicate
    cores = virtual_devices(replicate).get(core_alias(0))
    if not isinstance(cores, ArrayAttr):
        raise replicate.op_error(f"has no '{core_alias(0)}' among its 'devices'")
    states = [_create_state(Builder.before(loop), core) for core in cores]

    groups, packed = replicated_inputs(replicate), packed_inputs(replicate)
    _set_inputs(replicate, [*groups, states], packed)
    state = replicate.body.add_argument(_STATE_TYPE, loop.where, index=len(groups))
    for argument, operand in zip(replicate.body.arguments[len(groups) + 1 :], packed, strict=True):
        argument.type = operand.type
    for result in replicate.results:
        result.type = replicate.body.terminator.operands[result.index // len(states)].type
    operands = [step.execute.operands[variable.position] for variable in variables]
    _reshard(Builder.before(step.launch), [*operands, step.key, state], step.launch)

    _restore_after(step, variables, states)


def _restore_after(step: _Step, variables: list[_Variable], states: list[Value]) -> None:
    """Put the variables back in the default layout when the loop is done."""
    groups = [*(variable.outer for variable in variables if not variable.is_packed), states]
    packed = [variable.outer[0] for variable in variables if variable.is_packed]
    body = Block([value.type for value in (*(group[0] for group in groups), *packed)], step.loop.where)
    builder = Builder.after(step.loop)
    default = builder.const(_DEFAULT_FORMAT)
    _set_inputs(builder.op(REPLICATE, (), (), step.replicate.attributes, [Region([body])]), groups, packed)
    state = body.arguments[len(groups) - 1]
    operands = [*(argument for argument in body.arguments if argument is not state), default, state]
    inside = Builder(body, None, step.loop.where)
    _reshard(inside, operands, step.launch)
    inside.op(RETURN)


def _create_state(builder: Builder, device: Attribute) -> Value:
    """The name is random, as it must differ from those of any other model in the same runtime."""
    name = f"VariablesFormatState_{int.from_bytes(os.urandom(8))}"
    attributes = {"container": StringAttr(""), "shared_name": StringAttr(name), "device": device}
    return builder.value("tf.VarHandleOp", (), _STATE_TYPE, attributes)


def _set_inputs(replicate: Operation, groups: Sequence[Sequence[Value]], packed: Sequence[Value]) -> None:
    replicated = [value for group in groups for value in group]
    replicate.set_operands([*replicated, *packed])
    sizes = DenseArrayAttr([len(replicated), len(packed)], I32)
    replicate.attributes = replicate.attributes.only("n", "devices") | {OPERAND_SEGMENTS: sizes}


def _reshard(builder: Builder, operands: list[Value], beside: Operation) -> None:
    """Reshard on the device of the launch `beside`."""
    wrap_in_launch(builder.op("tf.TPUReshardVariables", operands), beside.string("device", ""), beside.where)
