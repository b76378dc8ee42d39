"""Strings."""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.reductions import reduction_shape
from tfopt.inference import ShapeView
from tfopt.inference.algebra import (
    SCALAR,
    add,
    at_least,
    at_most,
    broadcast,
    count,
    divide,
    join,
    length,
    same_shape,
    scalars,
    size_at,
    subtract,
    with_rank,
)
from tfopt.inference.common_rules import same_as_operand
from tfopt.ir import DenseStringAttr, Shape
from tfopt.opdefs import require
from tfopt.opdefs.type_rules import storage_bytes

TF.shape(
    "AsString StaticRegexFullMatch StaticRegexReplace StringLength StringLower StringStrip",
    "StringToHashBucketFast StringToNumber StringUpper",
)(same_as_operand)


TF.shape(
    "DecodeBase64 DecodeCompressed DecodeJSONExample EncodeBase64 StringToHashBucket",
    "StringToHashBucketStrong UnicodeScript UnicodeTranscode",
)(same_as_operand)
TF.shape("ReduceJoin")(reduction_shape)


@TF.shape("RegexFullMatch RegexReplace")
def regex_shape(op: ShapeView, x: Shape, *patterns: Shape) -> Shape:
    scalars(*patterns)
    return x


@TF.shape("StringJoin")
def string_join_shape(op: ShapeView, *parts: Shape) -> Shape:
    """Only a scalar is broadcast, and a part of unknown rank may be one."""
    others = [shape for shape in parts if shape != SCALAR]
    return same_shape(*others) if others else SCALAR


@TF.shape("Substr")
def substring_shape(op: ShapeView, x: Shape, start: Shape, size: Shape) -> Shape:
    if start is not None:
        require(with_rank(size, len(start)) == start, "pos and len should have the same shape")
    return broadcast(x, start)


@TF.shape("StringFormat")
def string_format_shape(op: ShapeView, *inputs: Shape) -> Shape:
    places = op.string("template").count(op.string("placeholder"))
    counts = f"{places} vs. {len(inputs)}"
    require(places == len(inputs), f"num placeholders in template and num inputs must match: {counts}")
    return SCALAR


@TF.shape("StringSplit StringSplitV2")
def string_split_shape(op: ShapeView, x: Shape, separator: Shape) -> list[Shape]:
    """The indices, values and shape of a sparse matrix."""
    with_rank(x, 1)
    scalars(separator)
    return [(None, 2), (None,), (2,)]


@TF.shape("StringNGrams")
def ngrams_shape(op: ShapeView, data: Shape, splits: Shape) -> list[Shape]:
    with_rank(data, 1)
    return [(None,), with_rank(splits, 1)]


@TF.shape("UnicodeEncode")
def unicode_encode_shape(op: ShapeView, values: Shape, splits: Shape) -> Shape:
    with_rank(values, 1)
    return (subtract(length(splits), 1),)


@TF.shape("UnicodeDecode UnicodeDecodeWithOffsets")
def unicode_decode_shape(op: ShapeView, x: Shape) -> list[Shape]:
    """The row splits, then a value for each character."""
    return [(add(count(x), 1),), *[(None,)] * (len(op.results) - 1)]


@TF.shape("DecodeRaw")
def decode_raw_shape(op: ShapeView, x: Shape) -> Shape:
    return join(x, (None,))


@TF.shape("DecodePaddedRaw")
def decode_padded_raw_shape(op: ShapeView, x: Shape, fixed_length: Shape) -> Shape:
    return join(x, (divide(op.size(1), storage_bytes(op.dtype("out_type"))),))


@TF.shape("DecodeCSV")
def decode_csv_shape(op: ShapeView, records: Shape, *defaults: Shape) -> list[Shape]:
    for default in defaults:
        require(
            (count(at_most(default, 1)) or 0) <= 1, "Shape of a default must be a scalar or a vector of one"
        )
    return [records] * len(op.results)


@TF.shape("Fingerprint")
def fingerprint_shape(op: ShapeView, data: Shape, method: Shape) -> Shape:
    scalars(method)
    name = op.constant(1)
    if isinstance(name, DenseStringAttr):
        require(name.strings == (b"farmhash64",), "Unsupported method")
    return size_at(at_least(data, 1), 0), None if name is None else 8
