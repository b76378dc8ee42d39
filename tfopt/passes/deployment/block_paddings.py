"""How much a `SpaceToBatchND` pads beyond what its `BatchToSpaceND` crops again."""

from collections.abc import Sequence

from tfopt.interpreter.folding import fold_known
from tfopt.ir import Attribute, DenseAttr, Operation, Value
from tfopt.ir.traversal import post_order
from tfopt.opdefs import constant_of
from tfopt.opdefs.view import integers_of

_PERIODIC = frozenset(
    f"tf.{name}"
    for name in (
        *("Shape", "StridedSlice", "Pack", "Unpack", "ConcatV2", "GatherV2", "Const"),
        *("Add", "AddV2", "Sub", "FloorMod"),
    )
)
"""All that `required_space_to_batch_paddings` makes of a shape."""

_SOME_SIZES = (64, 1031)


def net_paddings(split: Operation, join: Operation, rates: Sequence[int]) -> list[tuple[int, int]] | None:
    """For each axis, before and after. None unless they are the same for any size, and not negative."""
    amounts = [split.operands[2], join.operands[2]]
    recipe = post_order(amounts, _ingredients)
    is_constant = all(constant_of(each) is not None for each in amounts)
    sizes = [0] if is_constant else [start + step for start in _SOME_SIZES for step in range(max(rates))]
    found = set()
    for size in sizes:
        known = _evaluated(recipe, split.operands[0], size)
        paddings, crops = (integers_of(known.get(each)) for each in amounts)
        if paddings is None or crops is None or not len(paddings) == len(crops) == 2 * len(rates):
            return None
        found.add(tuple(padding - crop for padding, crop in zip(paddings, crops, strict=True)))
    net, *others = found
    return None if others or min(net) < 0 else list(zip(net[::2], net[1::2], strict=True))


def _ingredients(value: Value) -> Sequence[Value]:
    op = value.op
    return op.operands if op and op.name in _PERIODIC and op.name != "tf.Shape" else ()


def _evaluated(recipe: Sequence[Value], image: Value, size: int) -> dict[Value, Attribute | None]:
    """The values for an image whose unknown sizes are `size`, or near it and all different."""
    known: dict[Value, Attribute | None] = {}
    for value in recipe:
        op = value.op
        if op is None or op.name not in _PERIODIC or op.name == "tf.Const":
            known[value] = constant_of(value)
        elif op.name == "tf.Shape":
            shape = image.type.shape
            if op.operands[0] is image and shape is not None and value.type.static_shape == (len(shape),):
                sizes = [size + 7 * axis if each is None else each for axis, each in enumerate(shape)]
                known[value] = DenseAttr.of(value.type, sizes)
        elif None not in (operands := [known.get(each) for each in op.operands]):
            results = fold_known(op, operands)
            folded = results[value.index] if results else None
            known[value] = known.get(folded) if isinstance(folded, Value) else folded
    return known
