"""Deep copies of ops and regions."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tfopt.ir.block import Block, Region
from tfopt.ir.nesting import room_to_recurse
from tfopt.ir.value import Value

if TYPE_CHECKING:
    from tfopt.ir.operation import Operation


@room_to_recurse()
def clone(op: Operation, mapping: dict[Value, Value] | None = None) -> Operation:
    """Copy an op and all that is in it. The copy is in no block.

    Operands are replaced as `mapping` says, and `mapping` learns the copy of each value defined.
    """
    cloner = _Cloner({} if mapping is None else mapping)
    copy = cloner.op(op)
    cloner.connect()
    return copy


@room_to_recurse()
def clone_region(region: Region, mapping: dict[Value, Value] | None = None) -> Region:
    """Copy a region likewise. A block argument that `mapping` already replaces is left out."""
    cloner = _Cloner({} if mapping is None else mapping)
    copy = cloner.region(region, skip_mapped=True)
    cloner.connect()
    return copy


@room_to_recurse()
def copy_exactly(root: Operation) -> dict[int, object]:
    """Clone an op with its uses in the same order, and return the copy of each part by the part's `id`."""
    cloner = _Cloner({})
    cloner.op(root)
    cloner.connect()
    ops = dict(cloner.copies)
    for value, copy in cloner.mapping.items():
        copy._uses = [(ops[user], index) for user, index in value._uses if user in ops]
    parts = [*ops.items(), *cloner.mapping.items(), *cloner.blocks.items()]
    return {id(part): copy for part, copy in parts}


class _Cloner:
    """Copies definitions first and operands afterwards, as a use may come before its definition."""

    def __init__(self, mapping: dict[Value, Value]) -> None:
        self.mapping = mapping
        self.blocks: dict[Block, Block] = {}
        self.copies: list[tuple[Operation, Operation]] = []

    def op(self, op: Operation) -> Operation:
        regions = [self.region(region) for region in op.regions]
        copy = type(op)(op.name, (), op.result_types, op.attributes, op.where, regions, (), op.properties)
        self.mapping.update(zip(op.results, copy.results, strict=True))
        self.copies.append((op, copy))
        return copy

    def region(self, region: Region, skip_mapped: bool = False) -> Region:
        for block in region.blocks:
            copy = self.blocks[block] = Block()
            for argument in block.arguments:
                if not (skip_mapped and argument in self.mapping):
                    self.mapping[argument] = copy.add_argument(argument.type, argument.where)
            for op in block:
                copy.append(self.op(op))
        return Region(self.blocks[block] for block in region.blocks)

    def connect(self) -> None:
        for op, copy in self.copies:
            copy.add_operands([self.mapping.get(operand, operand) for operand in op.operands])
            copy.successors = tuple(self.blocks.get(block, block) for block in op.successors)
