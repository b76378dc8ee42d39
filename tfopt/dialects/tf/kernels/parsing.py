"""Parsing serialized `tf.train.Example` messages."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import read_only_element, read_scalar, require_rank
from tfopt.dialects.tf.kernels.sparse import row_splits
from tfopt.dialects.tf.kernels.strings import sparse_rows
from tfopt.interpreter.policy import allowed_shape
from tfopt.ir import Shape, Type
from tfopt.ir.arrays import Array, numpy_dtype
from tfopt.opdefs import Refusal, require
from tfopt.protos import wire

_Features = dict[bytes, tuple[int, list[Any]]]
"""By name: the field of `Feature` that is set, or 0, and its values."""

_FIELD_OF_KIND = {"O": 1, "f": 2, "i": 3}


def _fields(data: bytes) -> Iterator[tuple[int, bytes]]:
    """The number and the payload of each. That of a lone number is that of a packed list with just it."""
    at = 0
    while at < len(data):
        tag, start = wire.read_varint(data, at)
        at = wire.skip_field(data, at)
        if at > len(data):
            raise ValueError("a field ends early")
        yield tag >> 3, data[wire.read_varint(data, start)[1] if tag & 7 == wire.SIZED else start : at]


def _payloads(data: bytes, number: int) -> list[bytes]:
    return [payload for field, payload in _fields(data) if field == number]


def _values(field: int, data: bytes) -> list[Any]:
    payloads = _payloads(data, 1)
    if field == _FIELD_OF_KIND["O"]:
        return payloads
    packed = b"".join(payloads)
    if field == _FIELD_OF_KIND["f"]:
        return list(np.frombuffer(packed, "<f4"))
    numbers, at = [], 0
    while at < len(packed):
        number, at = wire.read_varint(packed, at)
        numbers.append((number + (1 << 63)) % (1 << 64) - (1 << 63))
    return numbers


def _features(example: bytes) -> _Features:
    features: _Features = {}
    try:
        for entry in _payloads(b"".join(_payloads(example, 1)), 1):
            parts = dict(_fields(entry))
            field, data = next(_fields(parts.get(2, b"")), (0, b""))
            features[parts.get(1, b"")] = field, _values(field, data)
    except (IndexError, ValueError):
        raise Refusal("requires serialized Example messages") from None
    return features


def _column(examples: Sequence[_Features], key: bytes, dtype: np.dtype[Any]) -> list[list[Any] | None]:
    """One feature's values in each example, or None where it is missing."""
    found = [example.get(key, (0, [])) for example in examples]
    is_valid = all(field in (0, _FIELD_OF_KIND[dtype.kind]) for field, _ in found)
    require(is_valid, f"finds another type of values in the feature {key!r}")
    return [values if field else None for field, values in found]


def _dense(examples: Sequence[_Features], key: bytes, default: Array, shape: Shape) -> Array:
    """With a first size that is unknown, the default is one element, which pads the shorter examples."""
    if shape is None or None in shape[1:]:
        raise Refusal(f"requires all sizes but the first to be known for the feature {key!r}")
    column = _column(examples, key, default.dtype)
    sizes = [size or 0 for size in shape]
    if shape and shape[0] is None:
        stride = math.prod(sizes[1:])
        rows = [values or [] for values in column]
        require(
            stride and not any(len(row) % stride for row in rows),
            f"requires a multiple of {stride} values in the feature {key!r}",
        )
        longest = max(map(len, rows), default=0)
        sizes[0] = longest // stride
        rows = [row + [read_only_element(default, "a default")] * (longest - len(row)) for row in rows]
    else:
        require(default.size or None not in column, f"requires the feature {key!r}, which has no default")
        rows = [default.ravel().tolist() if values is None else values for values in column]
        count = math.prod(sizes)
        require(all(len(row) == count for row in rows), f"requires {count} values in the feature {key!r}")
    shape = allowed_shape([len(examples), *sizes])
    return np.array(rows, default.dtype).reshape(shape)


def _parse(
    serialized: Array,
    keys: Sequence[Sequence[bytes]],
    defaults: Sequence[Array],
    shapes: Sequence[Shape],
    types: Sequence[Sequence[Type]],
) -> list[Array]:
    """`keys` are those of the sparse, dense and ragged features, and `types` those of the first and last."""
    sparse_keys, dense_keys, ragged_keys = keys
    require(serialized.ndim <= 1, "requires one example, or a vector of them")
    require(
        list(map(len, keys)) == [len(types[0]), len(shapes), len(types[1])] and len(shapes) == len(defaults),
        "requires a key, and a type or a shape, for each feature",
    )
    examples = list(map(_features, serialized.flat))

    def listed(key: bytes, type: Type) -> list[list[Any]]:
        return [values or [] for values in _column(examples, key, numpy_dtype(type))]

    sparse = [
        sparse_rows(listed(key, type), numpy_dtype(type))
        for key, type in zip(sparse_keys, types[0], strict=True)
    ]
    dense = [_dense(examples, *each) for each in zip(dense_keys, defaults, shapes, strict=True)]
    ragged = list(map(listed, ragged_keys, types[1]))
    splits = [row_splits(np.array(list(map(len, rows)), np.int64)) for rows in ragged]
    if not serialized.ndim:
        sparse = [[indices[:, 1:], values, shape[1:]] for indices, values, shape in sparse]
        dense = [each[0, ...] for each in dense]
        splits = [each[:0] for each in splits]
    return [
        *(each[part] for part in range(3) for each in sparse),
        *dense,
        *(sparse_rows(rows, numpy_dtype(type))[1] for rows, type in zip(ragged, types[1], strict=True)),
        *splits,
    ]


@TF.kernel("ParseExample")
def parse_examples(
    serialized: Array, names: Array, *rest: Array, sparse_types: list[Type], dense_shapes: list[Shape]
) -> list[Array]:
    require_rank(serialized, "the examples", 1)
    count = len(sparse_types)
    keys = [read_scalar(each, "a key") for each in rest[: count + len(dense_shapes)]]
    return _parse(
        serialized, [keys[:count], keys[count:], []], rest[len(keys) :], dense_shapes, [sparse_types, []]
    )


@TF.kernel("ParseExampleV2")
def parse_examples_v2(
    serialized: Array,
    names: Array,
    *rest: Array,
    sparse_types: list[Type],
    ragged_value_types: list[Type],
    dense_shapes: list[Shape],
) -> list[Array]:
    keys = [each.ravel().tolist() for each in rest[:3]]
    return _parse(serialized, keys, rest[3:], dense_shapes, [sparse_types, ragged_value_types])
