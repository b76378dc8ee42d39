"""A builder that infers result types, so that a rule reads like its equation.

    tf = OpBuilder(TF, rewriter.before(op))
    mean = tf.Div(tf.Sum(x, [-1], keep_dims=True), 3)

It knows no op by name: shapes come from the op's shape rule, and element types from its row.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

from tfopt.inference.hooks import RESULT_ELEMENTS
from tfopt.inference.own_types import own_types_of
from tfopt.inference.rules import infer_result_types
from tfopt.ir import (
    F32,
    I1,
    I32,
    I64,
    NO_ATTRIBUTES,
    STRING,
    ArrayAttr,
    Attribute,
    Attributes,
    Builder,
    DenseAttr,
    DictAttr,
    ElementsAttr,
    FloatAttr,
    IntegerAttr,
    Operation,
    Region,
    Result,
    StringAttr,
    TensorType,
    Type,
    TypeAttr,
    Value,
    Where,
    bool_attr,
)
from tfopt.opdefs import Dialect, OpView, Refusal, Trait, by_name, has_trait, lookup, operand_groups
from tfopt.opdefs.dialect import SHAPE
from tfopt.opdefs.type_rules import drop_ref
from tfopt.opdefs.verifier.declared import constraint_of

OperandLike = Value | float | Sequence[int]
"""A value; or a number or a list of integers, which stands for a new constant."""

AttributeLike = Attribute | Type | float | str | Sequence["AttributeLike"]

_FIXED_ELEMENTS: dict[str, Type] = {
    "bool": I1,
    "i1": I1,
    "i32": I32,
    "i64": I64,
    "f32": F32,
    "string": STRING,
}


class OpBuilder:
    """Makes the ops of one dialect through `builder`. `b.Name(...)` is `b.value("Name", ...)`.

    Every op but the constants gets `inherited`. With `writes_defaults`, it also gets the default of each
    attribute that is not given, as it would from TensorFlow's builders.
    """

    is_strict = False
    """Whether operands that a shape rule refuses raise its `Refusal`."""

    def __init__(
        self,
        dialect: Dialect,
        builder: Builder,
        inherited: Attributes = NO_ATTRIBUTES,
        writes_defaults: bool = True,
    ) -> None:
        self.dialect = dialect
        self.builder = builder
        self.inherited = inherited
        self.writes_defaults = writes_defaults

    def __getattr__(self, name: str) -> Callable[..., Result]:
        if lookup(f"{self.dialect.name}.{name}") is None:
            raise AttributeError(f"the dialect '{self.dialect.name}' has no op '{name}'")
        return partial(self.value, name)

    def at(self, where: Where) -> Self:
        """A builder at the same point, whose ops get another location."""
        return type(self)(self.dialect, self.builder.at(where), self.inherited, self.writes_defaults)

    def accepts(self, name: str, *operands: Value) -> bool:
        """Whether the op's row allows the types of these as its first operands."""
        info = lookup(f"{self.dialect.name}.{name}")
        pairs = zip(info.operands if info else (), operands, strict=False)
        return all(constraint_of(group)[1](operand.type) for group, operand in pairs)

    # Constants

    def constant(self, value: ElementsAttr) -> Result:
        return self.builder.value(self.dialect.constant, (), value.type, {"value": value})

    def scalar(self, number: complex, like: Value | Type) -> Result:
        """A constant of rank 0, with the element type of `like`."""
        return self.constant(DenseAttr.of(TensorType((), _element_of(like)), [number]))

    def vector(self, numbers: Sequence[float], like: Value | Type = I64) -> Result:
        return self.constant(DenseAttr.of(TensorType([len(numbers)], _element_of(like)), numbers))

    # Other ops

    def value(
        self,
        name: str,
        /,
        *operands: OperandLike,
        type: Type | None = None,
        element: Type | None = None,
        attributes: Attributes = NO_ATTRIBUTES,
        **named: Any,
    ) -> Result:
        """Create an op with one result, and return that. See `op`."""
        types = None if type is None else [type]
        return self.op(
            name, *operands, types=types, count=1, element=element, attributes=attributes, **named
        ).result

    def op(
        self,
        name: str,
        /,
        *operands: OperandLike,
        types: Sequence[Type] | None = None,
        count: int | None = None,
        element: Type | None = None,
        attributes: Attributes = NO_ATTRIBUTES,
        regions: Sequence[Region] = (),
        **named: Any,
    ) -> Operation:
        """Create an op. Its result types are inferred unless they are given.

        A number among the operands becomes a scalar with the element type of the last operand that is a
        value, and a list becomes an `i64` vector. Keywords are attributes. `count` is the number of variadic
        results, and `element` their element type where the row cannot tell it, as for a cast. Operands that
        the shape rule refuses give an unranked result: to judge them is the verifier's job.
        """
        name = f"{self.dialect.name}.{name}"
        values = [self._operand(name, each, operands) for each in operands]
        given = DictAttr(self.inherited) | attributes | self._attributes(name, named)
        complete = _defaults(name) | given
        if types is None:
            types = _infer_types(name, values, complete, count, element, self.is_strict)
        return self.builder.op(name, values, types, complete if self.writes_defaults else given, regions)

    def _attributes(self, name: str, named: dict[str, Any]) -> Attributes:
        return {key: as_attribute(each) for key, each in named.items()}

    def _operand(self, name: str, operand: OperandLike, operands: Sequence[OperandLike]) -> Value:
        if isinstance(operand, Value):
            return operand
        if isinstance(operand, Sequence):
            return self.vector(operand)
        return self.scalar(operand, like=[each for each in operands if isinstance(each, Value)][-1])


def as_attribute(value: AttributeLike) -> Attribute:
    """An integer is an `i64`, and a float an `f32`."""
    match value:
        case Attribute():
            return value
        case Type():
            return TypeAttr(value)
        case bool():
            return bool_attr(value)
        case int():
            return IntegerAttr(value)
        case float():
            return FloatAttr(value)
        case str():
            return StringAttr(value)
    return ArrayAttr(map(as_attribute, value))


def _element_of(like: Value | Type) -> Type:
    return drop_ref((like.type if isinstance(like, Value) else like).element)


@by_name
def _defaults(name: str) -> DictAttr:
    info = lookup(name)
    defaults = {key: each.default for key, each in info.attributes.items()} if info else {}
    return DictAttr({key: value for key, value in defaults.items() if value is not None})


def _infer_types(
    name: str,
    operands: Sequence[Value],
    attributes: Attributes,
    count: int | None,
    element: Type | None,
    is_strict: bool,
) -> Sequence[Type]:
    """The rules read an op, so they are shown one that is in no block, and that is erased again."""
    info = lookup(name)
    constraints = [group.constraint for group in info.results] if info else [""]
    if count is not None:
        constraints = (constraints + constraints[-1:] * count)[:count]
    draft = Operation(name, operands, [TensorType(None, I1)] * len(constraints), attributes)
    for result, constraint in zip(draft.results, constraints, strict=True):
        result.type = TensorType(None, element or _result_element(draft, constraint))
    try:
        if element is None and (elements_of := RESULT_ELEMENTS.find(name)):
            for result, each in zip(draft.results, elements_of(OpView(draft)), strict=True):
                result.type = TensorType(None, each)
        return _apply_rule(draft)
    except Refusal:
        if is_strict:
            raise
        return draft.result_types
    finally:
        draft.erase()


def _apply_rule(op: Operation) -> Sequence[Type]:
    if SHAPE.find(op.name):
        return infer_result_types(op) or ()
    if compute := own_types_of(op.name):
        return compute(OpView(op))
    if has_trait(op, Trait.SameOperandsAndResultShape) or has_trait(op, Trait.SameOperandsAndResultType):
        return [TensorType(op.operands[0].type.shape, type.element) for type in op.result_types]
    return op.result_types


def _result_element(op: Operation, constraint: str) -> Type:
    """The one type that the constraint allows, or that of the first operand under the same constraint.

    Failing both, it is that of the first operand, or of what that holds if it is a handle.
    """
    if constraint in _FIXED_ELEMENTS:
        return _FIXED_ELEMENTS[constraint]
    if has_trait(op, Trait.ComparesElements):
        return I1
    info = lookup(op.name)
    for group, values in zip(info.operands if info else (), operand_groups(op), strict=True):
        if values and group.constraint == constraint:
            return _element_of(values[0])
    first = op.operands[0].type
    return _element_of(first.subtypes[0] if first.subtypes else first)
