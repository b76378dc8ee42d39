"""What the rules of tf ops often ask of an operand."""

from tfopt.ir import DenseAttr, IntegerType, Operation, Type, Value

_LONGEST_READ = 1 << 16


def integers(value: Value) -> list[int] | None:
    """The elements of an integer constant that is short enough to be worth checking."""
    source = value.defined_by("tf.Const", "arith.constant")
    data = source.attr("value", DenseAttr) if source else None
    if data is None or not isinstance(data.type.element, IntegerType) or data.size > _LONGEST_READ:
        return None
    return data.values()


def integer(value: Value) -> int | None:
    """The one element of an integer constant."""
    values = integers(value)
    return values[0] if values is not None and len(values) == 1 else None


def may_have_rank(type: Type, *ranks: int) -> bool:
    return type.rank is None or type.rank in ranks


def is_rank_below(type: Type, rank: int) -> bool:
    return type.rank is not None and type.rank < rank


def differ(a: int | None, b: int | None) -> bool:
    """Whether two sizes or ranks are both known, and not the same."""
    return a is not None and b is not None and a != b


def require(op: Operation, condition: object, message: str) -> None:
    if not condition:
        raise op.op_error(message)
