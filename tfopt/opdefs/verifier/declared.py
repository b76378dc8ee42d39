"""Holding an op to its row: how many of everything it has, where it stands, its attributes and its types."""

from collections.abc import Callable, Sequence

from tfopt.ir import I32, DenseArrayAttr, Operation, Type
from tfopt.opdefs.dialect import find_dialect
from tfopt.opdefs.groups import divide
from tfopt.opdefs.rows import OPERAND_SEGMENTS, RESULT_SEGMENTS, Group, OpInfo
from tfopt.opdefs.traits import Trait
from tfopt.opdefs.verifier.attribute_kinds import attribute_kind
from tfopt.opdefs.verifier.type_constraints import type_constraint

_PLACE_TRAITS = (Trait.HasParent, Trait.IsTerminator, Trait.Successors, Trait.Symbol)


def depends_on_place(info: OpInfo) -> bool:
    """Whether `check_structure` looks at more than a signature and the lack of regions and successors."""
    return bool(info.regions) or any(trait in info.traits for trait in _PLACE_TRAITS)


def check_structure(op: Operation, info: OpInfo) -> None:
    _check_region_count(op, info.regions)
    _check_result_count(op, info.results)
    _check_successor_count(op, info.traits.get(Trait.Successors, ("0",)))
    _check_operand_count(op, info.operands)
    if parents := info.traits.get(Trait.HasParent):
        _check_parent(op, parents)
    if Trait.SingleBlock in info.traits:
        _check_single_blocks(op, info)
    if OPERAND_SEGMENTS in info.attributes:
        _check_segments(op, "operand", OPERAND_SEGMENTS, info.operands, len(op.operands))
    if RESULT_SEGMENTS in info.attributes:
        _check_segments(op, "result", RESULT_SEGMENTS, info.results, len(op.results))
    if Trait.IsTerminator in info.traits and (op.block is None or op.next is not None):
        raise op.op_error("must be the last operation in the parent block")


def _check_region_count(op: Operation, names: Sequence[str]) -> None:
    if len(op.regions) != len(names) and not (names and names[-1].endswith("...")):
        special = {0: "requires zero regions", 1: "requires one region"}
        raise op.op_error(special.get(len(names), f"expected {len(names)} regions"))


def _least(groups: Sequence[Group]) -> int:
    return [group.is_variadic for group in groups].count(False)


def _check_result_count(op: Operation, groups: Sequence[Group]) -> None:
    count = len(op.results)
    least = _least(groups)
    if least < len(groups):
        if count < least:
            raise op.op_error(f"expected {least} or more results")
    elif count != least:
        special = {0: "requires zero results", 1: "requires one result"}
        raise op.op_error(special.get(least, f"expected {least} results"))


def _check_operand_count(op: Operation, groups: Sequence[Group]) -> None:
    count = len(op.operands)
    least = _least(groups)
    if least < len(groups):
        if count < least:
            raise op.op_error(f"expected {least} or more operands, but found {count}")
    elif count != least:
        special = {0: "requires zero operands", 1: "requires a single operand"}
        raise op.op_error(special.get(least, f"expected {least} operands, but found {count}"))


def _check_successor_count(op: Operation, parameters: Sequence[str]) -> None:
    count = len(op.successors)
    least = int(parameters[0])
    if "more" in parameters:
        if count < least:
            raise op.op_error(f"requires at least {least} successors but found {count}")
    elif count != least:
        raise op.op_error(f"requires {least} successor{'' if least == 1 else 's'} but found {count}")


def _check_parent(op: Operation, names: Sequence[str]) -> None:
    parent = op.parent
    if parent is None or parent.name not in names:
        raise op.op_error(f"expects parent op {'to be one of ' if names[1:] else ''}'{', '.join(names)}'")


def _check_single_blocks(op: Operation, info: OpInfo) -> None:
    for index, region in enumerate(op.regions):
        if len(region.blocks) > 1:
            raise op.op_error(f"expects region #{index} to have 0 or 1 blocks")
        if region.blocks and region.entry.first is None and Trait.NoTerminator not in info.traits:
            raise op.op_error("expects a non-empty block")


def _check_segments(op: Operation, noun: str, key: str, groups: Sequence[Group], count: int) -> None:
    segments = op.attr(key, DenseArrayAttr)
    if segments is None or segments.element is not I32:
        raise op.op_error(f"requires dense i32 array attribute '{key}'")
    sizes = [I32.wrap(size) for size in segments.values]
    if any(size < 0 for size in sizes):
        raise op.op_error(f"'{key}' attribute cannot have negative elements")
    if len(sizes) != len(groups):
        expected = f"must have {len(groups)} elements, but got {len(sizes)}"
        raise op.op_error(f"'{key}' attribute for specifying {noun} segments {expected}")
    if sum(sizes) != count:
        total = f"the total size ({sum(sizes)}) specified in attribute '{key}'"
        raise op.op_error(f"{noun} count ({count}) does not match with {total}")
    for group, size in zip(groups, sizes, strict=True):
        if size != 1 and not group.is_variadic:
            raise op.op_error(f"'{key}' attribute must give {noun} '{group.name}' size 1, but gives {size}")


def check_attributes(op: Operation, info: OpInfo) -> None:
    missing = [name for name, each in info.attributes.items() if each.is_required and not op.has_attr(name)]
    if missing:
        raise op.op_error(f"requires attribute '{min(missing)}'")
    for name, each in info.attributes.items():
        if (value := op.attr(name)) is not None:
            wording, accepts = attribute_kind(each.kind)
            if not accepts(value):
                raise op.op_error(f"attribute '{name}' failed to satisfy constraint: {wording}")


def constraint_of(group: Group) -> tuple[str, Callable[[Type], bool]]:
    """The wording and the test of a built-in constraint, or of a dialect's own."""
    owner, dot, name = group.constraint.partition(".")
    dialect = find_dialect(owner) if dot else None
    return dialect.type_constraints[name] if dialect else type_constraint(group.constraint)


def check_types(op: Operation, info: OpInfo) -> None:
    _check_side(op, info, "operand", info.operands, op.operand_types)
    _check_side(op, info, "result", info.results, op.result_types)


def _check_side(
    op: Operation, info: OpInfo, noun: str, groups: Sequence[Group], types: Sequence[Type]
) -> None:
    key = f"{noun}SegmentSizes"
    divided = divide(types, groups, op.attr(key) if key in info.attributes else None)
    index = 0
    for group, members in zip(groups, divided, strict=True):
        wording, accepts = constraint_of(group)
        for type in members:
            if not accepts(type):
                wording = f"variadic of {wording}" if group.is_variadic else wording
                raise op.op_error(f"{noun} #{index} must be {wording}, but got '{type}'")
            index += 1


def check_regions(op: Operation, info: OpInfo) -> None:
    if Trait.SingleBlock in info.traits:
        for index, region in enumerate(op.regions):
            if not region.blocks:
                name = info.regions[min(index, len(info.regions) - 1)].removesuffix("...")
                raise op.op_error(
                    f"region #{index} ('{name}') failed to verify constraint: region with 1 blocks"
                )
    if Trait.NoRegionArguments in info.traits:
        for index, region in enumerate(op.regions):
            if region.entry.arguments:
                which = f"region #{index}" if len(op.regions) > 1 else "region"
                raise op.op_error(f"{which} should have no arguments")


def check_terminators(op: Operation, info: OpInfo) -> None:
    for name in info.traits.get(Trait.EndsWith, ()):
        for region in op.regions:
            found = region.entry.terminator.name
            if found != name:
                error = op.op_error(f"expects regions to end with '{name}', found '{found}'")
                raise error.note(
                    op.where, f"in custom textual format, the absence of terminator implies '{name}'"
                )
