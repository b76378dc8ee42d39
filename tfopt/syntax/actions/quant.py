"""The types of the quant dialect."""

import re
from typing import NamedTuple

from tfopt.ir import F64, I32, I64, FloatType, OpaqueType, QuantizedType, Type
from tfopt.ir.floats import FORMATS
from tfopt.ir.types import natural_bounds, spell_scale, spell_storage
from tfopt.syntax.actions.types import scalar_type
from tfopt.syntax.actions.words import Number, to_float_bits, to_integer
from tfopt.syntax.parser import Parser

_Storage = tuple[str, tuple[int, int]]


class _Scale(NamedTuple):
    scale: float
    zero_point: int
    offset: int


_Scales = list["_Scale | _Scales"]


class _Scaling(NamedTuple):
    scales: _Scales
    axis: int | None = None
    blocks: str | None = None


def _real(parser: Parser, literal: Number) -> float:
    return F64.format.to_float(to_float_bits(parser, literal, F64))


def quant_storage(parser: Parser, name: str, low: Number | None, high: Number | None) -> _Storage:
    integer = re.fullmatch(r"(?:[su]?i|u)([1-9][0-9]?)", name)
    if not (integer and int(integer[1]) <= 32) and not (name in FORMATS and FORMATS[name].width <= 8):
        raise parser.error(f"illegal storage type '{name}': expected an integer type of 1 to 32 bits")
    natural = natural_bounds(name)
    if low is None or high is None:
        return name, natural
    bounds = to_integer(parser, low, I64), to_integer(parser, high, I64)
    if bounds[0] < natural[0]:
        raise parser.error(f"illegal storage type minimum: {bounds[0]}", low.offset)
    if bounds[1] > natural[1]:
        raise parser.error(f"illegal storage type maximum: {bounds[1]}", high.offset)
    if bounds[0] >= bounds[1]:
        raise parser.error(f"illegal storage min and storage max: ({bounds[0]}:{bounds[1]})")
    return name, bounds


def quant_scale(parser: Parser, scale: Number, zero_point: Number | None) -> _Scale:
    return _Scale(
        _real(parser, scale), to_integer(parser, zero_point, I64) if zero_point else 0, parser.start
    )


def quant_per_tensor(parser: Parser, scale: _Scale) -> _Scaling:
    return _Scaling([scale])


def quant_per_axis(parser: Parser, axis: Number, scales: _Scales) -> _Scaling:
    number = to_integer(parser, axis, I32)
    if number < 0:
        raise parser.error(f"illegal quantized dimension: {number}", axis.offset)
    if any(isinstance(scale, list) for scale in scales):
        raise parser.error("expected one flat list of scales for a per-axis type")
    return _Scaling(scales, number)


def quant_block(parser: Parser, axis: Number, size: Number) -> str:
    return f"{to_integer(parser, axis, I32)}:{to_integer(parser, size, I64)}"


def quant_per_block(parser: Parser, *children: str | _Scales) -> _Scaling:
    *blocks, scales = children
    assert isinstance(scales, list)
    return _Scaling(scales, blocks=", ".join(map(str, blocks)))


def _flatten(scales: _Scales) -> list[_Scale]:
    return [scale for item in scales for scale in (_flatten(item) if isinstance(item, list) else [item])]


def _spell(scales: _Scales | _Scale) -> str:
    if isinstance(scales, list):
        return f"{{{', '.join(map(_spell, scales))}}}"
    return spell_scale(scales.scale, scales.zero_point)


def _expressed(parser: Parser, type: Type) -> FloatType:
    if not isinstance(type, FloatType):
        raise parser.error("expressed type must be floating point")
    return type


def quant_uniform(parser: Parser, storage: _Storage, expressed: Type, scaling: _Scaling) -> Type:
    format = _expressed(parser, expressed).format
    low = format.to_float(1)
    high = format.to_float(format.largest)
    flat = _flatten(scaling.scales)
    for scale, _, offset in flat:
        if scale < low or scale > high:
            raise parser.error(f"scale {scale:e} out of expressed type range [{low:e}, {high:e}]", offset)
    if scaling.blocks is not None:
        head = f"{spell_storage(*storage)}:{expressed}:{{{scaling.blocks}}}"
        return OpaqueType(f"!quant.uniform<{head}, {_spell(scaling.scales)}>")
    scales, zero_points, _ = zip(*flat, strict=True)
    return QuantizedType(*storage, expressed, scales, zero_points, scaling.axis)


def quant_any(parser: Parser, storage: _Storage, expressed: Type | None) -> Type:
    suffix = f":{_expressed(parser, expressed)}" if expressed else ""
    return OpaqueType(f"!quant.any<{spell_storage(*storage)}{suffix}>")


def quant_calibrated(parser: Parser, word: str, low: Number, high: Number) -> Type:
    expressed = _expressed(parser, scalar_type(parser, word))
    bounds = (_real(parser, low), _real(parser, high))
    if bounds[0] >= bounds[1]:
        raise parser.error(f"illegal min and max: ({bounds[0]:e}:{bounds[1]:e})")
    return OpaqueType(f"!quant.calibrated<{expressed}<{':'.join(map(spell_scale, bounds))}>>")
