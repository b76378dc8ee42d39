"""Putting a cluster into a replicate, whose arguments and results take over from the ops at its boundary."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from tfopt.dialects.tf.tpu_names import (
    MAX_CORES,
    PARTITIONED_INPUT,
    PARTITIONED_OUTPUT,
    PARTITIONING,
    REPLICATED_INPUT,
    REPLICATED_OUTPUT,
)
from tfopt.dialects.tf_device import MIRRORED_INDICES, REPLICATE, RETURN
from tfopt.ir import (
    I32,
    ArrayAttr,
    Block,
    Builder,
    DenseArrayAttr,
    DictAttr,
    IntegerAttr,
    Operation,
    Region,
    Value,
)
from tfopt.opdefs.rows import OPERAND_SEGMENTS
from tfopt.rewrite.rewiring import Rewirer
from tfopt.syntax.printer import to_pieces
from tfopt.syntax.style import Style


class _Path(NamedTuple):
    """The op that alone uses a value, and the identities on the way."""

    identities: list[Operation]
    end: Operation


class _Partitioned(NamedTuple):
    """The way from a result to its replicated output, and from there to each replica's partitioned output."""

    shared: _Path
    replicas: list[_Path]


def replicate(cluster: Operation, replicas: int) -> Operation:
    """Return the replicate, or the cluster itself if there is one replica."""
    partitioned = _partitioned_results(cluster, replicas)
    if not 1 <= replicas <= MAX_CORES:
        bound = "at least 1" if replicas < 1 else f"at most {MAX_CORES:,}"
        raise cluster.error(f"requires 'num_replicas' int attribute to be {bound}")
    for shared, paths in partitioned.values():
        for path in paths if replicas == 1 else [shared, *paths]:
            for identity in reversed(path.identities):
                identity.replace_with(identity.operands)
    if replicas == 1:
        return cluster
    replicate = _around(cluster, _replicated_inputs(cluster, replicas), replicas)
    returned: list[Value] = []
    types = [
        partitioned[result].replicas[0].end.result_types if result in partitioned else [result.type]
        for result in cluster.results
    ]
    outer = iter(replicate.add_results(type for each in types for type in each for _ in range(replicas)))
    for result, each in zip(cluster.results, types, strict=True):
        values = list(islice(outer, len(each) * replicas))
        if result in partitioned:
            returned += _return_parts(result, partitioned[result], replicate, values)
        else:
            _return_whole(result, values)
            returned.append(result)
    Builder(replicate.body, where=cluster.where).op(RETURN, returned)
    return replicate


def _path_to(value: Value, name: str) -> _Path | None:
    identities: list[Operation] = []
    while value.has_one_use():
        (user,) = value.users()
        if user.name != "tf.Identity":
            return _Path(identities, user) if user.name == name else None
        identities.append(user)
        value = user.result
    return None


def _partitioned_results(cluster: Operation, replicas: int) -> dict[Value, _Partitioned]:
    found: dict[Value, _Partitioned] = {}
    for result in cluster.results:
        if shared := _path_to(result, REPLICATED_OUTPUT):
            paths = [path for each in shared.end.results if (path := _path_to(each, PARTITIONED_OUTPUT))]
            if paths:
                found[result] = _Partitioned(shared, paths)
    for _, paths in found.values():
        if len(paths) != replicas:
            raise paths[0].end.op_error(
                f"expected zero or {replicas} 'TPUPartitionedOutput' op(s), instead got {len(found)}"
            )
    return found


def _replicated_inputs(cluster: Operation, replicas: int) -> list[Operation]:
    """Those that the cluster uses, itself or through a partitioned input; the packed ones last."""
    cores = cluster.integer("num_cores_per_replica", 1)
    found: dict[Operation | None, None] = {}
    for value in cluster.regions[0].captured_values():
        parts: Sequence[Value] = [value]
        if partitioned := value.defined_by(PARTITIONED_INPUT):
            parts = partitioned.operands
            if len(parts) != cores:
                raise partitioned.op_error(f"requires {cores} operands but found {len(parts)}")
        found.update(dict.fromkeys(part.defined_by(REPLICATED_INPUT) for part in parts))
    inputs = list(filter(None, found))
    for input in inputs:
        count = 1 if input.flag("is_packed") else replicas
        if len(input.operands) != count:
            raise input.op_error(f"requires {count} operands")
    return sorted(inputs, key=lambda input: input.flag("is_packed"))


def _around(cluster: Operation, inputs: Sequence[Operation], replicas: int) -> Operation:
    """Make the replicate, as yet without results, and move the cluster and its partitioned inputs into it."""
    operands = [operand for input in inputs for operand in input.operands]
    packed = sum(input.flag("is_packed") for input in inputs)
    sizes = DenseArrayAttr([len(operands) - packed, packed], I32)
    attributes = DictAttr({"n": IntegerAttr(replicas, I32), OPERAND_SEGMENTS: sizes})
    if mirrored := [index for index, input in enumerate(inputs) if input.flag("is_mirrored_variable")]:
        attributes |= {MIRRORED_INDICES: ArrayAttr.of_integers(mirrored)}
    body = Block([input.operands[0].type for input in inputs], cluster.where)
    replicate = Builder.before(cluster).op(REPLICATE, operands, (), attributes, [Region([body])])
    arguments: dict[Value, Value] = {
        input.result: argument for input, argument in zip(inputs, body.arguments, strict=True)
    }
    Rewirer().replace_in(cluster.walk(), arguments)
    captured = set(cluster.regions[0].captured_values())
    for value, argument in arguments.items():
        for user, index in value.uses():
            if user.name == PARTITIONED_INPUT and user.result in captured:
                user.set_operand(index, argument)
                if user.block is not body:
                    body.append(user)
                if value.op is not None and value.op.flag("is_packed"):
                    break  # the other uses can take the operand, which all replicas share
    body.append(cluster)
    return replicate


def _return_whole(result: Value, values: Sequence[Value]) -> None:
    """A user that does not ask for all replicas gets the value of the first."""
    replicas = len(values)
    for user, index in result.uses():
        if user.name != REPLICATED_OUTPUT:
            user.set_operand(index, values[0])
        elif len(user.results) == replicas:
            user.replace_with(values)
        else:
            raise user.op_error(f"requires {replicas} results")


def _return_parts(
    result: Value, partitioned: _Partitioned, replicate: Operation, values: Sequence[Value]
) -> Sequence[Value]:
    outputs = [path.end for path in partitioned.replicas]
    first, replicas = outputs[0], len(outputs)
    if len(partitioned.shared.end.results) != replicas:
        raise partitioned.shared.end.op_error(f"requires {replicas} results")
    builder = Builder(replicate.body, where=replicate.where)
    parts = builder.op(PARTITIONED_OUTPUT, [result], first.result_types, first.attributes.only(*PARTITIONING))
    for replica, output in enumerate(outputs):
        if len(output.results) != len(parts.results):
            raise output.op_error(f"requires {len(parts.results)} results, as on the first replica")
        output.replace_with(values[replica::replicas])
    partitioned.shared.end.erase()
    return parts.results


def erase_boundaries(function: Operation) -> None:
    """Erase all replicated inputs and outputs. By now only those of a single replica may have uses."""
    for op in function.walk(REPLICATED_INPUT, REPLICATED_OUTPUT):
        if len(op.operands) == len(op.results) == 1:
            op.result.replace_uses(op.operands[0])
        for result in op.results:
            for user, index in result.uses():
                text = "".join(to_pieces(user, Style(generic=True)))
                raise op.op_error(f"is expected to have no uses, but it is operand#{index} of {text}")
        op.erase()
