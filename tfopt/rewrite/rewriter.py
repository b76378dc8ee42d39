"""The edits that a rule may make. Each tells the driver which ops deserve another look."""

from collections.abc import Iterable

from tfopt.ir import (
    NO_ATTRIBUTES,
    UNKNOWN_LOC,
    Attributes,
    Block,
    Builder,
    DictAttr,
    ElementsAttr,
    Operation,
    Result,
    Type,
    Value,
    Where,
    fuse,
)
from tfopt.ir.symbols import SymbolTables
from tfopt.rewrite.worklist import Worklist


def inherited_attributes(op: Operation) -> DictAttr:
    """What an op hands on to those that replace it: its `device`, and attributes that start with `_`."""
    return op.attributes.only(*[name for name in op.attributes if name == "device" or name.startswith("_")])


class _PushingBuilder(Builder):
    def __init__(self, block: Block, anchor: Operation | None, where: Where, worklist: Worklist) -> None:
        super().__init__(block, anchor, where)
        self._worklist = worklist

    def insert(self, op: Operation) -> Operation:
        super().insert(op)
        self._worklist.push(op)
        return op


class Rewriter:
    """What a rule edits through, once it is sure to apply.

    `create`, `op` and `const` build in front of `root`, the op that the rule was given, at the location
    `where`, which starts as the root's. `symbols` looks up those that were there when the round began.
    """

    def __init__(self, root: Operation, worklist: Worklist) -> None:
        self.root = root
        self.where: Where = UNKNOWN_LOC
        self.symbols = SymbolTables()
        self._worklist = worklist

    def start(self, root: Operation) -> None:
        self.root = root
        self.where = root.where

    def matched(self, *inner: Value | Operation | None) -> None:
        """From now on, give new ops the root's location fused with those of other matched ops.

        None stands for an optional part of the pattern that is absent.
        """
        self.where = fuse([each.location for each in (self.root, *inner) if each is not None])

    # Making ops

    def before(self, anchor: Operation, where: Where | None = None) -> Builder:
        """A builder whose ops the driver will visit. It also moves ops: see `Builder.insert`."""
        assert anchor.block is not None
        return _PushingBuilder(anchor.block, anchor, where or self.where, self._worklist)

    def after(self, anchor: Operation, where: Where | None = None) -> Builder:
        assert anchor.block is not None
        return _PushingBuilder(anchor.block, anchor.next, where or self.where, self._worklist)

    def op(
        self,
        name: str,
        operands: Iterable[Value],
        result_types: Iterable[Type],
        attributes: Attributes = NO_ATTRIBUTES,
        like: Operation | None = None,
    ) -> Operation:
        """Create any op. It also gets the `inherited_attributes` of `like`."""
        if like is not None:
            attributes = inherited_attributes(like) | attributes
        return self.before(self.root).op(name, operands, result_types, attributes)

    def create(
        self,
        name: str,
        *operands: Value,
        like: Operation | None = None,
        type: Type | None = None,
        attributes: Attributes = NO_ATTRIBUTES,
    ) -> Result:
        """Create an op with one result, and return that. The default type is that of `like`, or the root."""
        return self.op(name, operands, [type or (like or self.root).result.type], attributes, like).result

    def const(self, value: ElementsAttr, type: Type | None = None) -> Result:
        """Create a bare `tf.Const`, by default of the type of its value."""
        return self.before(self.root).const(value, type)

    # Changing and removing ops

    def modified(self, op: Operation) -> None:
        """Say that `op` has been changed in place."""
        self._worklist.push(op)

    def replace_uses(self, old: Value, new: Value) -> None:
        if old is not new:
            for user, index in old.uses():
                user.set_operand(index, new)
                self._worklist.push(user)

    def replace(self, op: Operation, values: Iterable[Value]) -> None:
        """Point the uses of each result at the matching value, and erase the op."""
        for result, value in zip(op.results, list(values), strict=True):
            self.replace_uses(result, value)
        self.erase(op)

    def erase(self, op: Operation) -> None:
        """Erase an op that has no uses, and all that is in it."""
        for region in reversed(op.regions):
            for block in reversed(region.blocks):
                self.clear(block)
        self._worklist.push_producers(op)
        op.erase()

    def clear(self, block: Block) -> None:
        """Erase the ops of a block, last first."""
        while block.last is not None:
            self.erase(block.last)


def hoist_block(block: Block, op: Operation, rewriter: Rewriter) -> list[Value]:
    """Move all but the terminator of one of `op`'s blocks in front of it. Return what the block yields."""
    outside = rewriter.before(op)
    for inner in block.ops()[:-1]:
        outside.insert(inner)
    return list(block.terminator.operands)
