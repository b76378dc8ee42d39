"""Faster ways to make ops than their constructors, for the parser and the importer.

A model has a hundred thousand ops, and in Python the calls of constructors cost as much as their work. So
these functions set each slot themselves.
"""

from functools import lru_cache

from tfopt.ir.attributes import NO_ATTRIBUTES
from tfopt.ir.block import Block, Region
from tfopt.ir.locations import Where
from tfopt.ir.operation import Operation
from tfopt.ir.signature import Signature
from tfopt.ir.types import CONTROL, Type
from tfopt.ir.value import Result, Value

_new = object.__new__


def make_op(signature: Signature, operands: list[Value], where: Where) -> Operation:
    """An op that is in no block. It keeps the list, whose types must be those of `signature`."""
    op = _new(Operation)
    op.name = signature.name
    op.operands = operands
    op._attributes = signature.attributes
    op._signature = signature
    op.where = where
    op.regions = op.successors = ()
    op.properties = signature.properties
    op.block = op.previous = op.next = None
    types = signature.result_types
    if len(types) == 1:
        result = _new(Result)
        result._type = types[0]
        result._uses = []
        result.op = op
        result.index = 0
        op.results = (result,)
    else:
        op.results = _make_results(op, types) if types else ()
    index = 0
    for operand in operands:
        operand._uses.append((op, index))
        index += 1  # noqa: SIM113
    return op


def _make_results(op: Operation, types: tuple[Type, ...]) -> tuple[Result, ...]:
    results: list[Result] = []
    for type in types:
        result = _new(Result)
        result._type = type
        result._uses = []
        result.op = op
        result.index = len(results)
        results.append(result)
    return tuple(results)


def append_new(block: Block, ops: list[Operation]) -> None:
    """Append ops that are in no block."""
    last = block.last
    for op in ops:
        op.block = block
        op.previous = last
        if last is None:
            block.first = op
        else:
            last.next = op
        last = op
    block.last = last
    block._is_numbered = False


def wrap_in_island(op: Operation, controls: list[Value]) -> Operation:
    """Build `tf_executor.island(controls) wraps op`, of an op that is in no block."""
    of_yield, of_island = _island_signatures((op._signature or op.signature).result_types, len(controls))
    end = make_op(of_yield, [*op.results], op.where)
    island = make_op(of_island, controls, op.where)
    region = _new(Region)
    block = _new(Block)
    island.regions = (region,)
    region.parent = island
    region.blocks = (block,)
    block.region = region
    block.arguments = ()
    block._is_numbered = False
    block.first = end.previous = op
    block.last = op.next = end
    op.block = end.block = block
    return island


@lru_cache(maxsize=4096)
def _island_signatures(types: tuple[Type, ...], controls: int) -> tuple[Signature, Signature]:
    return (
        Signature("tf_executor.yield", NO_ATTRIBUTES, types, ()),
        Signature("tf_executor.island", NO_ATTRIBUTES, (CONTROL,) * controls, (*types, CONTROL)),
    )
