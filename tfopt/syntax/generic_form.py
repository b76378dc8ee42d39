"""What the grammar's actions and the fast path both do to build an op in generic form."""

from tfopt import opdefs
from tfopt.ir import (
    I32,
    NO_ATTRIBUTES,
    Attribute,
    DenseArrayAttr,
    DictAttr,
)
from tfopt.opdefs import Trait


def merge_attributes(
    name: str, properties: Attribute | None, attributes: DictAttr | None, operand_count: int
) -> tuple[DictAttr, Attribute | None] | None:
    """Return an op's `attributes` and `properties`, or None if the properties cannot be this op's.

    An op that we know keeps its inherent attributes with the rest, and drops other properties as MLIR does.
    """
    info = opdefs.lookup(name)
    attributes = attributes or NO_ATTRIBUTES
    if info is None:
        return attributes, properties
    if properties is not None and not isinstance(properties, DictAttr):
        return None
    properties = properties or NO_ATTRIBUTES
    for old, new, groups in (
        ("operand_segment_sizes", "operandSegmentSizes", info.operands),
        ("result_segment_sizes", "resultSegmentSizes", info.results),
    ):
        if new in info.attributes and new not in attributes:
            first = operand_count if Trait.FirstSegmentByDefault in info.traits else 0
            default = DenseArrayAttr([first, *[0] * (len(groups) - 1)], I32)
            sizes = properties.get(old) or attributes.get(old) or default
            attributes = attributes.without(old) | {new: sizes}
    return info.populated | attributes | properties.only(*info.attributes), None
