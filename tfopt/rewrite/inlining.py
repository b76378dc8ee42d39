"""Putting the body of a function in place of a call, and when that is allowed."""

from collections.abc import Callable, Mapping, Sequence

from tfopt.ir import (
    Block,
    Builder,
    CallSiteLoc,
    Location,
    Operation,
    Region,
    TensorType,
    Type,
    Value,
    clone_region,
)
from tfopt.ir.functions import is_declaration, type_of
from tfopt.ir.symbols import MODULE
from tfopt.opdefs import Hook, Trait, find_dialect, has_trait
from tfopt.opdefs.interfaces import kind_of

OPTS_OUT: Hook[Callable[[Operation, Operation], bool]] = Hook("opting out of inlining", "inlining")
"""Whether a call that IsInlinable, or its callee, asks to stay."""

MAY_BE_COPIED: Hook[Callable[[Operation], bool]] = Hook("copying", "inlining")
"""Whether an op may be copied into several callers. Without this, any may that lacks CannotDuplicate."""

CONVERT: Hook[Callable[[Builder, Value, Type], Value]] = Hook("conversion at a call", "inlining")
"""Gives an operand or a result of a call another tensor type. Without this, the types must be the same."""

ADAPT_BODY: Hook[Callable[[Operation, Region], None]] = Hook("adapting an inlined body", "inlining")
"""Edits the body that is about to replace a call."""

JUMP: Hook[Callable[[Operation, Block], Operation]] = Hook("jump for a return", "inlining")
"""Makes the branch to a block that takes the place of a function's return."""

_INLINABLE_FOREIGN_DIALECTS = frozenset({"complex", "math"})
"""Of those that we read in generic form only. A `Dialect` speaks for itself."""


def can_inline(call: Operation, callee: Operation, *, move: bool = False) -> bool:
    """Whether `inline_call` may be used. Recursion is for the caller to rule out."""
    if not has_trait(call, Trait.IsInlinable) or is_declaration(callee):
        return False
    if (opts_out := OPTS_OUT.find(call.name)) and opts_out(call, callee):
        return False
    if not _types_fit(call, callee) or not _has_room(call, callee):
        return False
    return all(_is_inlinable(op) and (move or _may_be_copied(op)) for op in callee.regions[0].walk())


def _is_inlinable(op: Operation) -> bool:
    dialect = find_dialect(op.dialect)
    if dialect is None:
        return op.dialect in _INLINABLE_FOREIGN_DIALECTS
    return dialect.is_inlinable and op.name != MODULE


def _types_fit(call: Operation, callee: Operation) -> bool:
    type = type_of(callee)
    if (len(type.inputs), len(type.results)) != (len(call.operands), len(call.results)):
        return False
    pairs = zip((*call.operand_types, *call.result_types), (*type.inputs, *type.results), strict=True)
    converts = CONVERT.find(call.name) is not None
    return all(
        a is b or (converts and isinstance(a, TensorType) and isinstance(b, TensorType)) for a, b in pairs
    )


def _has_room(call: Operation, callee: Operation) -> bool:
    """Only another function can take several blocks."""
    host, body = call.parent, callee.regions[0]
    if host is None:
        return False
    if len(body.blocks) > 1:
        return host.name == callee.name
    accepts = host.name == callee.name or bool(kind_of(host.name)) or has_trait(host, Trait.TakesInlinedOps)
    return accepts and has_trait(body.entry.terminator, Trait.ReturnLike)


def _may_be_copied(op: Operation) -> bool:
    may_be_copied = MAY_BE_COPIED.find(op.name)
    return not has_trait(op, Trait.CannotDuplicate) and (may_be_copied is None or may_be_copied(op))


def _converted(call: Operation, value: Value, type: Type) -> Value:
    convert = CONVERT.find(call.name)
    return value if value.type is type or convert is None else convert(Builder.before(call), value, type)


class BlockSplits:
    """Splits blocks where bodies of several blocks were inlined, all at once: one by one would be quadratic.

    Until `apply`, the ops after such a call stay in its block, behind the branch that ends the first part.
    """

    def __init__(self) -> None:
        self._following: dict[Region, dict[Operation, Sequence[Block]]] = {}

    def add(self, region: Region, branch: Operation, blocks: Sequence[Block]) -> None:
        """These blocks are to follow `branch`, and the last of them is to take the ops after it."""
        self._following.setdefault(region, {})[branch] = blocks
        for block in blocks:
            block.region = region

    def apply(self, *regions: Region) -> None:
        """Split the blocks of these regions, or else of all."""
        for region in regions or list(self._following):
            if following := self._following.pop(region, None):
                region.set_blocks(_split_blocks(region.blocks, following))


def _split_blocks(blocks: Sequence[Block], following: Mapping[Operation, Sequence[Block]]) -> list[Block]:
    done: list[Block] = []
    pending = list(reversed(blocks))
    remaining = dict(following)
    while pending:
        block = current = pending.pop()
        done.append(block)
        added: list[Block] = []
        for op in block:
            if current is not block:
                current.append(op)
            if op in remaining:
                added += remaining.pop(op)
                current = added[-1]
        pending += reversed(added)
    return done


def inline_call(
    call: Operation, callee: Operation, *, move: bool = False, splits: BlockSplits | None = None
) -> list[Operation]:
    """Replace `call` with a copy of the callee's body, or with the body itself, and return its outer ops.

    Operands and results of other types go through casts. The ops get the call's location as their call site.
    With `splits`, the caller's blocks are in order only once those are applied.
    """
    body = Region(callee.regions[0].take_blocks()) if move else clone_region(callee.regions[0])
    _add_call_site(body, call.location)
    if adapt_body := ADAPT_BODY.find(call.name):
        adapt_body(call, body)
    for argument, operand in zip(body.entry.arguments, call.operands, strict=True):
        argument.replace_uses(_converted(call, operand, argument.type))
    ops = [op for block in body.blocks for op in block]
    pending = splits or BlockSplits()
    if len(body.blocks) == 1:
        returned = _splice_block(body.entry, call)
    else:
        returned = _splice_blocks(body, call, callee, pending)
    call.replace_with([_converted(call, *pair) for pair in zip(returned, call.result_types, strict=True)])
    if splits is None:
        pending.apply()
    return [op for op in ops if op.block is not None]


def _splice_block(block: Block, call: Operation) -> Sequence[Value]:
    *ops, terminator = block.ops()
    for op in ops:
        op.move_before(call)
    returned = terminator.operands
    terminator.erase()
    return returned


def _splice_blocks(body: Region, call: Operation, callee: Operation, splits: BlockSplits) -> Sequence[Value]:
    """Returns become branches to a new block, which is for the ops from the call on."""
    first = call.block
    assert first is not None and first.region is not None
    rest = Block(type_of(callee).results, call.where)
    for block in body.blocks:
        last = block.terminator
        if jump := JUMP.find(last.name):
            block.append(jump(last, rest))
            last.erase()
    splits.add(first.region, body.entry.terminator, [*body.blocks[1:], rest])
    for op in body.entry:
        op.move_before(call)
    return rest.arguments


def _add_call_site(body: Region, caller: Location) -> None:
    known: dict[Location, Location] = {}

    def called(location: Location) -> Location:
        """Put `caller` at the outer end of the stack of call sites."""
        frames = []
        while location not in known and isinstance(location, CallSiteLoc):
            frames.append(location)
            location = location.caller
        stack = known.get(location) or CallSiteLoc(location, caller)
        for frame in reversed(frames):
            stack = known[frame] = CallSiteLoc(frame.callee, stack)
        return stack

    blocks = list(body.blocks)
    for op in body.walk():
        op.where = called(op.location)
        blocks += [block for region in op.regions for block in region.blocks]
    for block in blocks:
        for argument in block.arguments:
            argument.where = called(argument.location)
