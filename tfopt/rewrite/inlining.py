"""Putting the body of a function in place of a call, and when that is allowed."""

from collections.abc import Sequence

from tfopt.analysis.calls import PARTITIONED_CALLS
from tfopt.dialects.tf.device_names import parse_device
from tfopt.dialects.tf_executor import ISLAND
from tfopt.ir import (
    I1,
    Block,
    Builder,
    CallSiteLoc,
    IntegerAttr,
    Location,
    Operation,
    Region,
    StringAttr,
    TensorType,
    Value,
    clone_region,
)
from tfopt.ir.functions import is_declaration, type_of
from tfopt.opdefs import Trait, has_trait, is_pure, lookup
from tfopt.rewrite.casts import cast_to

_RETURN = "func.return"
_INLINABLE_CALLS = ("func.call", "tf.LegacyCall", *PARTITIONED_CALLS)
_ONE_BLOCK_HOSTS = ("tf.IfRegion", "tf.CaseRegion", "tf.WhileRegion", ISLAND)
_MOVABLE_DIALECTS = frozenset(
    {"arith", "cf", "func", "tensor", "tf", "tf_device"}
    | {"chlo", "complex", "math", "mhlo", "scf", "shape", "stablehlo"}
)


def can_inline(call: Operation, callee: Operation, *, move: bool = False) -> bool:
    """Whether `inline_call` may be used. Recursion is for the caller to rule out."""
    if call.name not in _INLINABLE_CALLS or is_declaration(callee) or _opts_out(call, callee):
        return False
    if not _types_fit(call, callee) or not _has_room(call, callee.regions[0]):
        return False
    return all(
        op.dialect in _MOVABLE_DIALECTS and (move or _can_duplicate(op)) for op in callee.regions[0].walk()
    )


def _opts_out(call: Operation, callee: Operation) -> bool:
    if call.dialect == "tf":
        return callee.flag("tf._noinline") and not callee.has_attr("tf._XlaMustCompile")
    return call.has_attr("no_inline") or callee.has_attr("no_inline")


def _types_fit(call: Operation, callee: Operation) -> bool:
    type = type_of(callee)
    if (len(type.inputs), len(type.results)) != (len(call.operands), len(call.results)):
        return False
    pairs = zip((*call.operand_types, *call.result_types), (*type.inputs, *type.results), strict=True)
    return all(a is b or (isinstance(a, TensorType) and isinstance(b, TensorType)) for a, b in pairs)


def _has_room(call: Operation, body: Region) -> bool:
    host = call.parent
    if host is None:
        return False
    if len(body.blocks) > 1:
        return host.name == "func.func"
    accepts = host.name in ("func.func", *_ONE_BLOCK_HOSTS) or host.dialect == "tf_device"
    return accepts and body.entry.terminator.name == _RETURN


def _can_duplicate(op: Operation) -> bool:
    if op.dialect != "tf":
        return True
    if has_trait(op, Trait.CannotDuplicate):
        return False
    if is_pure(op):
        return True
    is_stateless = op.attr("is_stateless", IntegerAttr)
    if is_stateless is not None and is_stateless.type is I1:
        return bool(is_stateless.value)
    return lookup(op.name) is not None


def inline_call(call: Operation, callee: Operation, *, move: bool = False) -> list[Operation]:
    """Replace `call` with a copy of the callee's body, or with the body itself, and return its outer ops.

    Operands and results of other types go through casts. The ops get the call's location as their call site
    and, if it is a partitioned call, its device.
    """
    body = Region(callee.regions[0].take_blocks()) if move else clone_region(callee.regions[0])
    _add_call_site(body, call.location)
    _inherit_device(body, call)
    builder = Builder.before(call)
    for argument, operand in zip(body.entry.arguments, call.operands, strict=True):
        argument.replace_uses(cast_to(builder, operand, argument.type))
    ops = [op for block in body.blocks for op in block]
    returned = (
        _splice_block(body.entry, call) if len(body.blocks) == 1 else _splice_blocks(body, call, callee)
    )
    builder = Builder.before(call)
    call.replace_with([cast_to(builder, *pair) for pair in zip(returned, call.result_types, strict=True)])
    return [op for op in ops if op.block is not None]


def _splice_block(block: Block, call: Operation) -> Sequence[Value]:
    *ops, terminator = block.ops()
    for op in ops:
        op.move_before(call)
    returned = terminator.operands
    terminator.erase()
    return returned


def _splice_blocks(body: Region, call: Operation, callee: Operation) -> Sequence[Value]:
    """Split the block at the call. Returns become branches to the second half, which is the call's now."""
    first = call.block
    assert first is not None and first.region is not None
    rest = Block(type_of(callee).results, call.where)
    while call.block is first:
        rest.insert(first.terminator, before=rest.first)
    for block in body.blocks:
        if (last := block.terminator).name == _RETURN:
            block.append(Operation("cf.br", last.operands, where=last.where, successors=[rest]))
            last.erase()
    for op in body.entry:
        first.append(op)
    blocks = first.region.blocks
    at = blocks.index(first) + 1
    first.region.set_blocks([*blocks[:at], *body.blocks[1:], rest, *blocks[at:]])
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


def _inherit_device(body: Region, call: Operation) -> None:
    device = call.string("device")
    outer = None if device is None else parse_device(device)
    is_multi_device = call.dialect == "tf" and call.flag("_lower_as_multi_device_function")
    if device is None or outer is None or not (call.name in PARTITIONED_CALLS or is_multi_device):
        return
    for op in body.walk():
        if op.dialect != "tf":
            continue
        own = op.string("device", "")
        if not own:
            op.set_attr("device", StringAttr(device))
        elif (inner := parse_device(own)) is not None:
            op.set_attr("device", StringAttr(str(inner.completed_from(outer))))
