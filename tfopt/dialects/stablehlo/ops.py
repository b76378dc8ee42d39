"""What all HLO ops share: an op is valid if its shape rule takes it, and agrees with its result types.

Every family imports this module, and so has its verifier. The rules see ranked operands only.
"""

from collections.abc import Sequence

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.stablehlo.settings import setting
from tfopt.inference.algebra import Size, Sizes, length, same_shape, unknown
from tfopt.inference.hooks import RESULT_ELEMENTS
from tfopt.ir import Operation, Shape, TensorType, TfType, Type
from tfopt.ir.term import listed
from tfopt.opdefs import OpView, Refusal, require
from tfopt.opdefs.dialect import SHAPE
from tfopt.opdefs.type_rules import shapes_compatible


@STABLEHLO.verifier()
def verify_ranks_and_types(op: OpView) -> None:
    for type in (*op.operand_types, *op.result_types):
        require(
            type.rank is not None or not isinstance(type, TensorType),
            f"requires ranked tensors, but got '{type}'",
        )
    verify_types(op)


def verify_types(op: OpView) -> None:
    """A region says for itself what the elements of its op's results are."""
    require_hlo_elements(*op.operand_types, *op.result_types)
    rule, elements_of = SHAPE.find(op.name), RESULT_ELEMENTS.find(op.name)
    if rule is None:
        return
    outcome = rule(op, *[type.shape for type in op.operand_types])
    shapes = outcome if isinstance(outcome, list) else [outcome]
    require(len(shapes) == len(op.results), f"expected {len(shapes)} results, but has {len(op.results)}")
    elements = elements_of(op) if elements_of and not op.operation.regions else elements_in(op.result_types)
    inferred = list(map(TensorType, shapes, elements))
    if not types_fit(inferred, op.result_types):
        declared = f"return type(s) of operation '{listed(op.result_types)}'"
        raise Refusal(f"inferred type(s) '{listed(inferred)}' are incompatible with {declared}")


def require_hlo_elements(*types: Type) -> None:
    """HLO has no strings, resources or variants."""
    for type in types:
        require(not isinstance(type.element, TfType), f"cannot have values of type '{type}'")


def elements_in(types: Sequence[Type]) -> list[Type]:
    return [type.element for type in types]


def types_fit(these: Sequence[Type], those: Sequence[Type]) -> bool:
    """Whether they are the same, but for sizes that one side does not know."""
    return len(these) == len(those) and all(
        a.element is b.element
        and isinstance(a, TensorType) == isinstance(b, TensorType)
        and shapes_compatible(a.shape, b.shape)
        for a, b in zip(these, those, strict=True)
    )


def check_region(op: Operation, index: int, takes: Sequence[Type], gives: Sequence[Type]) -> None:
    block = op.regions[index].entry
    for verb, found, wanted in (
        ("take", block.argument_types, takes),
        ("return", block.terminator.operand_types, gives),
    ):
        if not types_fit(found, wanted):
            raise op.op_error(
                f"requires region #{index} to {verb} ({listed(wanted)}), but got ({listed(found)})"
            )


def check_combiner(op: Operation) -> None:
    """Its region makes one scalar for each result out of two."""
    elements = scalars_like(op.result_types)
    check_region(op, 0, elements * 2, elements)


def scalars_like(types: Sequence[Type]) -> list[Type]:
    return [TensorType((), type.element) for type in types]


def one_shape(*shapes: Sizes) -> Sizes:
    require(shapes, "expected 1 or more operands")
    return same_shape(*shapes) or ()


def require_axes(axes: Sequence[int], rank: int, what: str) -> None:
    """Each is an axis of a tensor of that rank, and none comes twice."""
    require(
        all(0 <= axis < rank for axis in axes),
        f"requires {what} in the range [0, {rank}), but got {list(axes)}",
    )
    require(len(set(axes)) == len(axes), f"requires {what} without repeats, but got {list(axes)}")


def axis_setting(op: OpView, key: str, rank: int) -> int:
    axis: int = setting(op, key)
    require_axes([axis], rank, key)
    return axis


def for_each_axis(op: OpView | Operation, key: str, count: int, least: int | None = None) -> list[int]:
    """A list with a number for each of so many axes. If it is absent, they are ones."""
    numbers: list[int] = setting(op, key, [1] * count)
    require(len(numbers) == count, f"requires {count} numbers in {key}, but got {len(numbers)}")
    if least is not None:
        require(
            min(numbers, default=least) >= least, f"requires {key} of at least {least}, but got {numbers}"
        )
    return numbers


def padding_of(op: OpView | Operation, count: int) -> list[tuple[int, int]]:
    pairs: list[tuple[int, int]] = setting(op, "padding", [(0, 0)] * count)
    require(len(pairs) == count, f"requires {count} pairs in padding, but got {len(pairs)}")
    return pairs


def dilated(size: int, dilation: int) -> int:
    return (size - 1) * dilation + 1 if size else 0


def window_count(
    size: Size, window: Size, stride: int, padding: tuple[int, int], base_dilation: int, window_dilation: int
) -> Size:
    """How many places a window takes along one axis."""
    if size is None or window is None:
        return None
    room = dilated(size, base_dilation) + sum(padding)
    return max((room - dilated(window, window_dilation)) // stride + 1, 0) if room else 0


def declared_shape(op: OpView) -> Sizes:
    """For an op whose result's shape does not follow from anything else."""
    shape = op.result.type.shape
    require(shape is not None and None not in shape, "requires a statically shaped result")
    return shape or ()


def spelled_shape(op: OpView, position: int) -> Shape:
    """The shape that a vector operand spells, and that the result has."""
    rank = length(op.operands[position].type.shape)
    sizes = op.numbers(position)
    require(min(sizes or [0]) >= 0, f"requires sizes that are not negative, but got {sizes}")
    return same_shape(unknown(rank) if sizes is None else tuple(sizes), op.result.type.shape)
