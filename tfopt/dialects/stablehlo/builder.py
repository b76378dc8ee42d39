"""Building HLO ops, in `stablehlo` or in `mhlo`, so that a lowering reads like its equation.

    hlo = HloBuilder(MHLO, rewriter.before(op))
    shifted = hlo.subtract(x, hlo.broadcast_in_dim(hlo.reduce(x, -math.inf, [1], "maximum"), shape, [0]))
    hlo.select(hlo.compare("GT", x, 0), x, hlo.transpose(y, permutation=[1, 0]))

`hlo.name(...)` makes any op with one result, and `hlo.op("name", ...)` any other; `and_`, `or_` and `not_`
have an underscore. Keywords are attributes as `settings.py` spells them, and None leaves one out. A number
among the operands is a new constant: a splat for an elementwise op, and else a scalar.

Result types are inferred unless `type=` gives them. Operands that an op cannot take, such as unranked ones,
raise a `Refusal`.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tfopt.dialects.chlo import CHLO
from tfopt.dialects.shape import SHAPE_DIALECT
from tfopt.dialects.stablehlo.ops import require_hlo_elements
from tfopt.dialects.stablehlo.settings import make_setting
from tfopt.dialects.tensor import TENSOR
from tfopt.ir import (
    INDEX,
    NO_ATTRIBUTES,
    Attribute,
    Attributes,
    Block,
    Builder,
    ComplexType,
    DenseAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    IntegerType,
    OpaqueAttr,
    OpaqueType,
    Region,
    Result,
    TensorType,
    Type,
    Value,
)
from tfopt.opdefs import Dialect, Refusal, require
from tfopt.rewrite.op_builder import OpBuilder, OperandLike

Computation = str | Callable[..., Value | Sequence[Value]]
"""What a region computes: the name of one op, or a function of a builder and the region's arguments."""

Axes = Sequence[int]


class HloBuilder(OpBuilder):
    """`chlo`, `shape` and `tensor` are builders for those dialects, at the same point."""

    is_strict = True

    def __init__(
        self,
        dialect: Dialect,
        builder: Builder,
        inherited: Attributes = NO_ATTRIBUTES,
        writes_defaults: bool = False,
    ) -> None:
        super().__init__(dialect, builder, inherited, writes_defaults)
        self.host = self
        """The builder that makes this one's constants."""

    def __getattr__(self, name: str) -> Callable[..., Result]:
        return super().__getattr__(name.removesuffix("_"))

    @property
    def chlo(self) -> "HloBuilder":
        guest = HloBuilder(CHLO, self.builder, self.inherited)
        guest.host = self
        return guest

    @property
    def shape(self) -> OpBuilder:
        return OpBuilder(SHAPE_DIALECT, self.builder)

    @property
    def tensor(self) -> OpBuilder:
        return OpBuilder(TENSOR, self.builder)

    @property
    def token_type(self) -> Type:
        return OpaqueType(f"!{self.dialect.name}.token")

    def _attributes(self, name: str, named: dict[str, Any]) -> Attributes:
        return {key: make_setting(name, key, value) for key, value in named.items() if value is not None}

    def _operand(self, name: str, operand: OperandLike, operands: Sequence[OperandLike]) -> Value:
        if isinstance(operand, Value):
            require_hlo_elements(operand.type)
            return operand
        if isinstance(operand, Sequence):
            return self.host.vector(operand)
        last = [each for each in operands if isinstance(each, Value)][-1]
        require_hlo_elements(last.type)
        if self.dialect.family_of(name) == "elementwise" and not name.endswith(".clamp"):
            return self.like(operand, last)
        return self.host.scalar(operand, like=last)

    # Constants

    def splat(self, number: complex, type: Type) -> Result:
        return self.constant(DenseAttr.of(type, [number]))

    def like(self, number: complex, x: Value) -> Result:
        """A constant of x's type: a splat if that is static, and else a `chlo.constant_like`."""
        return self.constant_like(number, x) if x.type.size is None else self.splat(number, x.type)

    def constant_like(self, number: complex, x: Value) -> Result:
        return self.chlo.value(
            "constant_like", x, type=x.type, attributes={"value": _number(number, x.type.element)}
        )

    def iota(self, shape: Sequence[int], element: Type, axis: int) -> Result:
        return self.value("iota", type=TensorType(shape, element), iota_dimension=axis)

    # Elementwise ops

    def convert(self, x: Value, element: Type) -> Result:
        return self.value("convert", x, element=element)

    def compare(self, direction: str, lhs: OperandLike, rhs: OperandLike, **named: Any) -> Result:
        return self.value("compare", lhs, rhs, comparison_direction=direction, **named)

    def broadcasting(
        self, name: str, lhs: OperandLike, rhs: OperandLike, *, with_dimensions: bool = True, **named: Any
    ) -> Result:
        """`chlo.broadcast_NAME`, or for a direction such as `"LT"`, `chlo.broadcast_compare`.

        `with_dimensions`, operands of two known ranks that differ are lined up by an attribute.
        """
        chlo = self.chlo
        a, b = [chlo._operand(name, each, (lhs, rhs)) for each in (lhs, rhs)]
        if with_dimensions and a.type.rank is not None and b.type.rank not in (None, a.type.rank):
            ranks = a.type.rank, b.type.rank or 0
            named["broadcast_dimensions"] = range(max(ranks) - min(ranks), max(ranks))
        if name.isupper():
            return chlo.value("broadcast_compare", a, b, comparison_direction=name, **named)
        return chlo.value(f"broadcast_{name}", a, b, **named)

    # Shapes

    def reshape(self, x: Value, shape: Sequence[int | None]) -> Result:
        require(None not in shape, "requires a statically shaped result")
        require(x.type.rank is not None, "requires ranked operands")
        return self.value("reshape", x, type=TensorType(shape, x.type.element))

    def broadcast_in_dim(self, x: Value, shape: Sequence[int | None], axes: Axes | None = None) -> Result:
        """`axes` has the result's axis for each of x's. By default they are the last ones."""
        require(None not in shape, "requires a statically shaped result")
        type = TensorType(shape, x.type.element)
        return self.value("broadcast_in_dim", x, type=type, broadcast_dimensions=_axes(x, type, axes))

    def dynamic_broadcast_in_dim(
        self, x: Value, sizes: Value, shape: Sequence[int | None], axes: Axes | None = None
    ) -> Result:
        """`sizes` is a vector, and `shape` what is known of its value."""
        type = TensorType(shape, x.type.element)
        return self.value(
            "dynamic_broadcast_in_dim", x, sizes, type=type, broadcast_dimensions=_axes(x, type, axes)
        )

    def broadcast_like(self, x: Value, target: Value, axes: Axes | None = None) -> Value:
        """x in the shape of `target`, be that static or not."""
        shape = target.type.shape
        if shape is None:
            raise Refusal("requires ranked operands")
        if None in shape or x.type.size is None:
            return self.dynamic_broadcast_in_dim(x, self.shape.shape_of(target), shape, axes)
        return x if x.type.shape == shape and axes is None else self.broadcast_in_dim(x, shape, axes)

    def extents_of(self, x: Value) -> Result:
        """`shape.to_extent_tensor(shape.shape_of(x))`"""
        return self.shape.to_extent_tensor(self.shape.shape_of(x), type=TensorType([x.type.rank], INDEX))

    def assuming(self, witness: Value, body: Callable[["HloBuilder"], Value]) -> Result:
        block = Block((), self.builder.where)
        inner = self._inside(block)
        result = body(inner)
        inner.builder.op("shape.assuming_yield", [result])
        return self.shape.op("assuming", witness, types=[result.type], regions=[Region([block])]).result

    # Products

    def dot_general(
        self,
        lhs: Value,
        rhs: Value,
        contracting: tuple[Axes, Axes],
        batching: tuple[Axes, Axes] = ((), ()),
        **named: Any,
    ) -> Result:
        """Each pair has the axes of `lhs`, and then those of `rhs`."""
        numbers = {
            f"{side}_{role}_dimensions": axes
            for role, pair in (("batching", batching), ("contracting", contracting))
            for side, axes in zip(("lhs", "rhs"), pair, strict=True)
        }
        return self.value("dot_general", lhs, rhs, dot_dimension_numbers=numbers, **named)

    def convolution(self, lhs: Value, rhs: Value, layout: str | dict[str, Any], **named: Any) -> Result:
        """`layout` is like `"[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]"`. The group counts are 1 by default."""
        named = {"feature_group_count": 1, "batch_group_count": 1} | named
        return self.value("convolution", lhs, rhs, dimension_numbers=layout, **named)

    # Ops with regions

    def _inside(self, block: Block) -> "HloBuilder":
        return type(self)(self.dialect, Builder(block, None, self.builder.where))

    def region(self, types: Sequence[Type], body: Computation) -> Region:
        """A region with arguments of these types, which returns what `body` makes of them.

        A direction such as `"GE"` stands for a comparison.
        """
        block = Block(types, self.builder.where)
        inner = self._inside(block)
        if isinstance(body, str):
            compute = partial(inner.compare, body) if body.isupper() else partial(inner.value, body)
            returned: Value | Sequence[Value] = compute(*block.arguments[:2])
        else:
            returned = body(inner, *block.arguments)
        inner.op("return", *([returned] if isinstance(returned, Value) else returned), types=())
        return Region([block])

    def _combining(
        self, name: str, inputs: Sequence[Value], rest: Sequence[OperandLike], body: Computation, **named: Any
    ) -> Sequence[Result]:
        operands = [*inputs, *[self._operand(name, each, inputs[:1]) for each in rest]]
        region = self.region(_scalars(inputs) * 2, body)
        return self.op(name, *operands, count=len(inputs), regions=[region], **named).results

    def reduce(self, x: Value, initial: Value | float, axes: Axes, body: Computation) -> Result:
        return self.reduce_together([x], [initial], axes, body)[0]

    def reduce_together(
        self, inputs: Sequence[Value], initials: Sequence[Value | float], axes: Axes, body: Computation
    ) -> Sequence[Result]:
        """`body` takes one value for each input, and then another for each."""
        values = [self._operand("reduce", each, [x]) for x, each in zip(inputs, initials, strict=True)]
        return self._combining("reduce", inputs, values, body, dimensions=axes)

    def reduce_window(self, x: Value, initial: Value | float, body: Computation, **named: Any) -> Result:
        return self._combining("reduce_window", [x], [initial], body, **named)[0]

    def scatter(self, x: Value, indices: Value, updates: Value, body: Computation, **named: Any) -> Result:
        """`body` takes the old element and the update."""
        return self._combining("scatter", [x], [indices, updates], body, **named)[0]

    def select_and_scatter(
        self,
        x: Value,
        source: Value,
        initial: Value | float,
        select: Computation,
        scatter: Computation,
        **named: Any,
    ) -> Result:
        regions = [self.region(_scalars([x, x]), body) for body in (select, scatter)]
        return self.op("select_and_scatter", x, source, initial, regions=regions, **named).result

    def sort(
        self, inputs: Sequence[Value], axis: int, comparator: Computation, is_stable: bool = True
    ) -> Sequence[Result]:
        """`comparator` takes two elements of each input in turn. A direction compares the first input."""
        region = self.region([type for type in _scalars(inputs) for _ in range(2)], comparator)
        return self.op(
            "sort", *inputs, count=len(inputs), regions=[region], dimension=axis, is_stable=is_stable
        ).results

    def while_(
        self, variables: Sequence[Value], condition: Computation, body: Computation
    ) -> Sequence[Result]:
        types = [each.type for each in variables]
        regions = [self.region(types, condition), self.region(types, body)]
        return self.op("while", *variables, types=types, regions=regions).results

    def if_(self, predicate: Value, then: Computation, otherwise: Computation) -> Sequence[Result]:
        regions = [self.region((), then), self.region((), otherwise)]
        return self.op(
            "if", predicate, types=regions[0].entry.terminator.operand_types, regions=regions
        ).results


def _scalars(values: Sequence[Value]) -> list[Type]:
    return [TensorType((), value.type.element) for value in values]


def _axes(x: Value, type: Type, axes: Axes | None) -> Axes:
    if x.type.rank is None or type.rank is None:
        raise Refusal("requires ranked operands")
    return range(type.rank - x.type.rank, type.rank) if axes is None else axes


def _number(number: complex, element: Type) -> Attribute:
    if isinstance(element, FloatType):
        return FloatAttr(number.real, element)
    if isinstance(element, IntegerType):
        return IntegerAttr(int(number.real), element)
    if isinstance(element, ComplexType) and isinstance(part := element.part, FloatType):
        real, imaginary = (
            part.format.spell(part.format.to_bits(each)) for each in (number.real, number.imag)
        )
        return OpaqueAttr(f"#complex.number<:{part} {real}, {imaginary}>", element)
    raise Refusal(f"has no constants of type '{element}'")
