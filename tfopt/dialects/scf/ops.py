"""Conditionals and loops. A value must have the same type at both ends of each edge that it travels."""

from collections.abc import Sequence

from tfopt.dialects.scf import SCF
from tfopt.ir import IntegerType, Operation, Value
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.verifier.hooks import ON_ENTRY, ON_EXIT


def _check_edge(
    op: Operation, source: Operation, passed: Sequence[Value], target: str, taken: Sequence[Value]
) -> None:
    start = "parent" if source is op else f"Operation {source.name}"
    edge = f"along control flow edge from {start} to {target}"
    if len(passed) != len(taken):
        counts = f"has {len(passed)} operands, but region successor needs {len(taken)} inputs"
        raise op.op_error(f"{edge}: region branch point {counts}").note(source.where, "region branch point")
    for index, (value, slot) in enumerate(zip(passed, taken, strict=True)):
        if value.type is not slot.type:
            types = f"#{index} '{value.type}' should match successor input type #{index} '{slot.type}'"
            error = op.op_error(f"{edge}: successor operand type {types}")
            raise error.note(source.where, "region branch point")


@SCF.on(ON_ENTRY, "if")
def verify_if_regions(op: Operation, symbols: SymbolTables) -> None:
    """The row cannot say this, as the second region may be empty."""
    then, otherwise = op.regions
    if len(then.blocks) != 1:
        raise op.op_error("region #0 ('thenRegion') failed to verify constraint: region with 1 blocks")
    if len(otherwise.blocks) > 1:
        raise op.op_error("expects region #1 to have 0 or 1 blocks")
    for index, block in enumerate([*then.blocks, *otherwise.blocks]):
        if block.first is None:
            raise op.op_error("expects a non-empty block")
        if block.arguments:
            raise op.op_error(f"region #{index} should have no arguments")
    if op.results and not otherwise.blocks:
        raise op.op_error("must have an else block if defining values")


@SCF.on(ON_EXIT, "if")
def verify_if(op: Operation) -> None:
    for last in [block.terminator for region in op.regions for block in region.blocks]:
        if last.name != "scf.yield":
            raise op.op_error(f"expects regions to end with 'scf.yield', found '{last.name}'")
        _check_edge(op, last, last.operands, "parent", op.results)


@SCF.on(ON_EXIT, "for")
def verify_for(op: Operation) -> None:
    counter, initial, arguments = op.operands[0].type, op.operands[3:], op.body.arguments
    if not isinstance(counter, IntegerType) or counter.sign:
        raise op.op_error(f"operand #0 must be signless integer or index, but got '{counter}'")
    if len(initial) != len(op.results):
        raise op.op_error("mismatch in number of loop-carried values and defined values")
    if not arguments or arguments[0].type is not counter:
        raise op.op_error("expected induction variable to be same type as bounds and step")
    last = op.body.terminator
    _check_edge(op, op, initial, "Region #0", arguments[1:])
    _check_edge(op, last, last.operands, "Region #0", arguments[1:])
    _check_edge(op, last, last.operands, "parent", op.results)


@SCF.on(ON_EXIT, "while")
def verify_while(op: Operation) -> None:
    before, after = (region.entry for region in op.regions)
    condition, step = before.terminator, after.terminator
    for which, last, name in (("before", condition, "scf.condition"), ("after", step, "scf.yield")):
        if last.name != name:
            error = op.op_error(f"expects the '{which}' region to terminate with '{name}'")
            raise error.note(last.where, "terminator here")
    _check_edge(op, op, op.operands, "Region #0", before.arguments)
    _check_edge(op, condition, condition.operands[1:], "parent", op.results)
    _check_edge(op, condition, condition.operands[1:], "Region #1", after.arguments)
    _check_edge(op, step, step.operands, "Region #0", before.arguments)
