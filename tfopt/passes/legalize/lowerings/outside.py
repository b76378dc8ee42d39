"""Ops that reach outside the program: feeds, shardings, and the state behind random numbers."""

from collections.abc import Sequence

from tfopt.ir import F32, I32, IntegerType, StringAttr, TensorType, Type, Value
from tfopt.opdefs import OpView, Refusal, require
from tfopt.passes.device.sharding import strings
from tfopt.passes.legalize.builder import TargetBuilder
from tfopt.passes.legalize.operands import constant_list, known_size, rank, ranked_shape, static_shape
from tfopt.passes.legalize.tables import NATIVE
from tfopt.protos.wire import sized_field

_TUPLE_SHARDINGS = 5
"""The field of an `OpSharding` that has its members."""


@NATIVE.on("tf.InfeedDequeueTuple")
def infeed(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """dequeue()  =>  infeed(create_token()). A tuple's sharding gains a member for the token, on device 0."""
    for result in op.results:
        static_shape(result)
    attributes = {}
    if op.has("_XlaSharding"):
        data = op.attr("_XlaSharding", StringAttr).data
        if (sharding := strings.decode_binary(data)) is None:
            raise Refusal("has a sharding that is no serialized OpSharding")
        if sharding.kind == strings.TUPLE:
            data += sized_field(_TUPLE_SHARDINGS, strings.on_core(0))
        attributes["mhlo.sharding"] = StringAttr(data)
    token, types = hlo.create_token(type=hlo.token_type), [*op.result_types, hlo.token_type]
    fed = hlo.op(
        "infeed", token, types=types, attributes=attributes, infeed_config="", layout=op.find("layouts")
    )
    return fed.results[:-1]


@NATIVE.on("tf.OutfeedEnqueueTuple")
def outfeed(op: OpView, hlo: TargetBuilder) -> Sequence[Value]:
    """enqueue(values)  =>  outfeed(values, create_token())"""
    for operand in op.operands:
        ranked_shape(operand)
    hlo.outfeed(*op.operands, hlo.create_token(type=hlo.token_type), type=hlo.token_type, outfeed_config="")
    return ()


@NATIVE.on("tf.XlaSharding")
def sharding(op: OpView, hlo: TargetBuilder) -> Value:
    """sharding(x)  =>  custom_call @Sharding(x), when the op has one sharding or two that mean the same"""
    given = [op.attr(name, StringAttr) for name in ("_XlaShardingV2", "_XlaSharding") if op.has(name)]
    require(given, "has no sharding")
    meanings = [decoded.normalized() if (decoded := strings.decode(each.data)) else each for each in given]
    require(meanings[0] == meanings[-1], "has two shardings that differ")
    type = TensorType(ranked_shape(op["input"]), op.element(0))
    return hlo.custom_call(
        op["input"], type=type, call_target_name="Sharding", attributes={"mhlo.sharding": given[0]}
    )


@NATIVE.on("tf.XlaReplicaId")
def replica_id(op: OpView, hlo: TargetBuilder) -> Value:
    """replica_id()  =>  the same, as an i32"""
    return hlo.convert(hlo.replica_id(type=TensorType((), IntegerType(32, "u"))), I32)


def _require_no_seed(op: OpView) -> None:
    require(not op.integer("seed") and not op.integer("seed2"), "has a seed, which HLO's rng would ignore")


def _random(hlo: TargetBuilder, distribution: str, element: Type, shape: Sequence[int]) -> Value:
    bounds = hlo.scalar(0, element), hlo.scalar(1, element)
    return hlo.rng(*bounds, hlo.vector(shape), type=TensorType(shape, element), rng_distribution=distribution)


@NATIVE.on("tf.RandomUniform", "tf.RandomStandardNormal")
def random(op: OpView, hlo: TargetBuilder) -> Value:
    """random(shape)  =>  rng(0, 1, shape)"""
    _require_no_seed(op)
    shape = op.result.type.static_shape or constant_list(op, "shape")
    return _random(
        hlo, "UNIFORM" if op.name == "tf.RandomUniform" else "NORMAL", op.result.type.element, shape
    )


@NATIVE.on("tf.RandomShuffle")
def shuffle(op: OpView, hlo: TargetBuilder) -> Value:
    """shuffle(x)  =>  x's rows in the order of an iota sorted by random keys, twice, since keys may tie"""
    x = op["value"]
    if rank(x) == 0 or (count := known_size(x, 0)) <= 1:
        return x
    _require_no_seed(op)
    order: Value = hlo.iota([count], I32, 0)
    for _ in range(2):
        order = hlo.sort([_random(hlo, "UNIFORM", F32, [count]), order], 0, "LT")[1]
    return hlo.tf.GatherV2(x, order, hlo.scalar(0, I32))
