"""The custom form of most HLO ops: operands, then `name = value` settings, then the types in short.

stablehlo.pad %x, %zero, low = [1], high = [2], interior = [0] : (tensor<3xf32>, tensor<f32>) -> ...
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from tfopt.dialects.stablehlo.elementwise import BINARY, UNARY
from tfopt.dialects.stablehlo.settings import kind_of_setting, make_setting, mnemonic_of, setting
from tfopt.errors import Error, suggestion
from tfopt.ir import Attribute, ComplexType, OpaqueAttr, Operation, TensorType, TupleType, Type
from tfopt.ir.term import quote

Shorthand = Callable[[Sequence[Type], int], Sequence[Type]]
"""From the types that are written and the number of operands, to those of the operands and the result."""


def _all_same(written: Sequence[Type], count: int) -> Sequence[Type]:
    return [*written] * (count + 1)


def _predicate_and_rest(written: Sequence[Type], count: int) -> Sequence[Type]:
    return [written[0], *[*written[1:]] * count]


def _parts_of_complex(written: Sequence[Type], count: int) -> Sequence[Type]:
    element = written[0].element
    part = TensorType(written[0].shape, element.part) if isinstance(element, ComplexType) else written[0]
    return [part, part, *written]


def _members_of_tuple(written: Sequence[Type], count: int) -> Sequence[Type]:
    return [*written[0].types, *written] if isinstance(written[0], TupleType) else ()


class Notation(NamedTuple):
    settings: Mapping[str, str] = {}
    """The attribute for each name, in the order printed."""
    shorthand: Shorthand | None = None
    """Where none fits the op's types, a function type is written."""

    def short_types(self, op: Operation) -> Sequence[Type] | None:
        types = [*op.operand_types, *op.result_types]
        written = [types[0], types[-1]] if self.shorthand is _predicate_and_rest else types[-1:]
        return written if self.shorthand and self.shorthand(written, len(op.operands)) == types else None


SHARED = {
    **dict.fromkeys(f"{UNARY} {BINARY} clamp create_token after_all".split(), Notation({}, _all_same)),
    **dict.fromkeys(["partition_id", "replica_id"], Notation({}, _all_same)),
    **dict.fromkeys(["is_finite", "bitcast_convert", "reshape", "dynamic_reshape", "compare"], Notation()),
    **dict.fromkeys(["dynamic_update_slice", "real_dynamic_slice", "dynamic_pad"], Notation()),
    "complex": Notation({}, _parts_of_complex),
    "reduce_precision": Notation({"format": ""}, _all_same),
    "select": Notation({}, _predicate_and_rest),
    "tuple": Notation({}, _members_of_tuple),
}
"""The forms that `mhlo` prints too."""

NOTATIONS = {
    **SHARED,
    "broadcast": Notation({"sizes": "broadcast_sizes"}),
    "broadcast_in_dim": Notation({"dims": "broadcast_dimensions"}),
    "cholesky": Notation({"lower": "lower"}, _all_same),
    "concatenate": Notation({"dim": "dimension"}),
    "dot": Notation({"precision": "precision_config"}),
    "dot_general": Notation(
        {"batching_dims": "", "contracting_dims": "", "precision": "precision_config", "algorithm": ""}
    ),
    "dynamic_broadcast_in_dim": Notation({"dims": "broadcast_dimensions"}),
    "dynamic_iota": Notation({"dim": "iota_dimension"}),
    "dynamic_slice": Notation({"sizes": "slice_sizes"}),
    "einsum": Notation({"config": "einsum_config"}),
    "erf": Notation({}, _all_same),
    "fft": Notation({"type": "fft_type", "length": "fft_length"}),
    "get_dimension_size": Notation({"dim": "dimension"}),
    "iota": Notation({"dim": "iota_dimension"}, _all_same),
    "pad": Notation({"low": "edge_padding_low", "high": "edge_padding_high", "interior": "interior_padding"}),
    "reverse": Notation({"dims": "dimensions"}, _all_same),
    "rng": Notation({"distribution": "rng_distribution"}),
    "rng_bit_generator": Notation({"algorithm": "rng_algorithm"}),
    "set_dimension_size": Notation({"dim": "dimension"}),
    "transpose": Notation({"dims": "permutation"}),
}
"""A name without an attribute stands for a part of one, or for several."""

WINDOW = {
    "stride": "window_strides",
    "pad": "padding",
    "lhs_dilate": "lhs_dilation",
    "rhs_dilate": "rhs_dilation",
    "reverse": "window_reversal",
}

_SHAPES = {
    "int": "0",
    "bool": "0",
    "string": "''",
    "enum": "''",
    "enums": r"\[('',?)*\]",
    "int_pairs": r"\[(\[0,0\],?)*\]",
}
"""What the value of each kind of attribute looks like, as `_outline` spells it. The rest are lists."""
_LIST = r"\[(0,?)*\]"


def _outline(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{','.join(map(_outline, value))}]"
    return "0" if isinstance(value, int) else "''"


def read_setting(name: str, key: str, value: Any) -> Attribute:
    """Like `make_setting`, for a value that a user has written."""
    if not re.fullmatch(_SHAPES.get(kind_of_setting(name, key).partition("(")[0], _LIST), _outline(value)):
        raise Error(f"has a value of the wrong kind for '{key}'")
    return make_setting(name, key, value)


def read_settings(
    name: str, keys: Mapping[str, str], given: Sequence[tuple[str, Any]]
) -> dict[str, Attribute]:
    values = dict(given)
    if len(values) < len(given):
        raise Error("has a setting twice")
    for word in values:
        if word not in keys:
            raise Error(f"does not take '{word}'{suggestion(word, keys)}")
    attributes = {keys[word]: read_setting(name, keys[word], value) for word, value in given if keys[word]}
    if "contracting_dims" in keys:
        attributes |= _read_dot(name, values)
    if "format" in keys:
        match = re.fullmatch(r"e([0-9]{1,9})m([0-9]{1,9})", str(values.get("format")))
        if match is None:
            raise Error("expected exponent mantissa in format e#m#")
        for key, digits in zip(("exponent_bits", "mantissa_bits"), match.groups(), strict=True):
            attributes[key] = make_setting(name, key, int(digits))
    return attributes


def _read_dot(name: str, values: Mapping[str, Any]) -> dict[str, Attribute]:
    fields = {}
    for role in "batching", "contracting":
        pair = values.get(f"{role}_dims", ([], []))
        if not isinstance(pair, tuple) or not all(re.fullmatch(_LIST, _outline(each)) for each in pair):
            raise Error(f"expected '{role}_dims = [...] x [...]'")
        fields[f"lhs_{role}_dimensions"], fields[f"rhs_{role}_dimensions"] = pair
    attributes = {"dot_dimension_numbers": make_setting(name, "dot_dimension_numbers", fields)}
    if "algorithm" in values:
        if not str(values["algorithm"]).startswith("<"):
            raise Error("expected 'algorithm = <...>'")
        attributes["algorithm"] = OpaqueAttr(f"#{name.partition('.')[0]}.dot_algorithm{values['algorithm']}")
    return attributes


def spell_value(value: Any) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(spell_value, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value)


def spell_settings(op: Operation) -> tuple[list[str], list[str]]:
    """The settings as they are written, and the attributes that those spell."""
    mnemonic = mnemonic_of(op)
    keys = {word: key for word, key in NOTATIONS[mnemonic].settings.items() if key and op.has_attr(key)}
    texts = {word: spell_value(setting(op, key)) for word, key in keys.items()}
    spelled = list(keys.values())
    if mnemonic == "einsum":
        texts["config"] = quote(texts["config"])
    elif mnemonic == "reduce_precision":
        texts["format"] = f"e{setting(op, 'exponent_bits')}m{setting(op, 'mantissa_bits')}"
        spelled += ["exponent_bits", "mantissa_bits"]
    elif mnemonic == "dot_general":
        numbers = setting(op, "dot_dimension_numbers")
        for role in "batching", "contracting":
            lhs, rhs = numbers[f"lhs_{role}_dimensions"], numbers[f"rhs_{role}_dimensions"]
            if lhs or role == "contracting":
                texts[f"{role}_dims"] = f"{list(lhs)} x {list(rhs)}"
        spelled.append("dot_dimension_numbers")
        if (algorithm := str(op.attr("algorithm"))).startswith("#stablehlo.dot_algorithm<"):
            texts["algorithm"] = algorithm.removeprefix("#stablehlo.dot_algorithm")
            spelled.append("algorithm")
    return [f"{word} = {texts[word]}" for word in NOTATIONS[mnemonic].settings if word in texts], spelled
