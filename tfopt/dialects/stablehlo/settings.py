"""The inherent attributes of HLO ops as plain Python values, whichever way their dialect spells them.

array<i64: 1, 0>, dense<[1, 0]> : tensor<2xi64>      [1, 0]
dense<[[0, 1]]> : tensor<1x2xi64>                    [(0, 1)]
#mhlo<precision HIGH>                                "HIGH"
#mhlo.gather<offset_dims = [1]>                      {"offset_dims": (1,), ...}
"""

from typing import Any

from tfopt.errors import Error
from tfopt.interpreter.kernels import python_value
from tfopt.ir import (
    I1,
    I32,
    I64,
    ArrayAttr,
    Attribute,
    DenseArrayAttr,
    DenseAttr,
    EnumAttr,
    FloatAttr,
    IntegerAttr,
    IntegerType,
    Operation,
    StructAttr,
    SymbolRefAttr,
    TensorType,
)
from tfopt.ir.attributes import to_attribute
from tfopt.opdefs import OpView, attr_or_default, find_dialect, lookup, require
from tfopt.opdefs.structures import Structure
from tfopt.opdefs.view import MOST_NUMBERS


def mnemonic_of(op: Operation | OpView) -> str:
    """`add`, for both `stablehlo.add` and `mhlo.add`."""
    return op.name.partition(".")[2]


def setting(op: Operation | OpView, key: str, default: Any = None) -> Any:
    """The attribute, or the default in the op's row, or else `default`."""
    found = attr_or_default(op.operation if isinstance(op, OpView) else op, key)
    return default if found is None else plain_value(found)


def plain_value(attribute: Attribute) -> Any:
    match attribute:
        case DenseAttr() if isinstance(attribute.type.element, IntegerType):
            require(
                attribute.size <= MOST_NUMBERS, f"has a list of {attribute.size} numbers, which is too long"
            )
            numbers = attribute.values()
            if attribute.shape[1:] == (2,):
                return list(zip(numbers[::2], numbers[1::2], strict=True))
            return numbers
        case EnumAttr():
            return attribute.value
        case StructAttr():
            return dict(attribute.fields)
        case ArrayAttr():
            return list(map(plain_value, attribute))
    return python_value(attribute)


def kind_of_setting(name: str, key: str) -> str:
    """The kind that the row of the op so named gives the attribute, if any."""
    info = lookup(name)
    return info.attributes[key].kind if info and key in info.attributes else ""


def make_setting(name: str, key: str, value: Any) -> Attribute:
    """The attribute `key` of the op so named, from its plain value. A structure may be given as its text."""
    if isinstance(value, Attribute):
        return value
    kind, _, defined = kind_of_setting(name, key).removesuffix(")").partition("(")
    match kind:
        case "dense_ints" | "dense_bools":
            return DenseArrayAttr(value, I64 if kind == "dense_ints" else I1)
        case "int_elements" | "bool_elements":
            return DenseAttr.of(TensorType([len(value)], I64 if kind == "int_elements" else I1), value)
        case "int_pairs":
            return DenseAttr.of(TensorType([len(value), 2], I64), [each for pair in value for each in pair])
        case "int" | "int32":
            return IntegerAttr(value, I64 if kind == "int" else I32)
        case "float":
            return FloatAttr(value)
        case "flat_symbol":
            return SymbolRefAttr(value)
        case "enums":
            return ArrayAttr(_defined(defined, each) for each in value)
        case "enum" | "struct":
            return _defined(defined, value)
    return to_attribute(value)


def _defined(name: str, value: Any) -> Attribute:
    prefix, _, mnemonic = name.partition(".")
    dialect = find_dialect(prefix)
    if dialect is None or mnemonic not in dialect.attributes:
        raise Error(f"no dialect defines the attribute #{name}")
    definition = dialect.attributes[mnemonic]
    if isinstance(definition, Structure) and not isinstance(value, str):
        return definition.make(prefix, value)
    return definition.read(prefix, value)
