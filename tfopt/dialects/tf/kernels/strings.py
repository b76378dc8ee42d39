"""Strings, which are arrays of `bytes` objects."""

import re
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.hashes import fingerprint, murmur_hash, sip_hash
from tfopt.dialects.tf.kernels.numbers import require_finite, widened
from tfopt.dialects.tf.kernels.operands import (
    as_rows,
    broadcast_shape,
    distinct_axes,
    read_scalar,
    read_vector,
    require_rank,
    require_shape,
)
from tfopt.dialects.tf.kernels.sparse import ragged_indices
from tfopt.interpreter.policy import allowed_shape, require_certain, require_supported
from tfopt.ir.arrays import Array, numpy_dtype
from tfopt.ir.term import from_bytes, to_bytes
from tfopt.opdefs import OpView, Refusal, require

_DECIMAL = re.compile(rb"[-+]?(?:(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|inf|infinity|nan)", re.IGNORECASE)
_POSIX_CLASSES = {
    "alnum": "0-9A-Za-z",
    "alpha": "A-Za-z",
    "digit": "0-9",
    "lower": "a-z",
    "punct": r"!-/:-@\[-`{-~",
    "space": r"\s",
    "upper": "A-Z",
}
_INTEGER = re.compile(rb"[-+]?\d{1,100}")


def _each(function: Callable[..., Any], *arrays: Array) -> Array:
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), object)


@TF.kernel("StringJoin")
def join(*pieces: Array, separator: str) -> Array:
    require(len({each.shape for each in pieces} - {()}) <= 1, "requires scalars, or operands of one shape")
    require_supported(pieces, "no operands")
    return reduce_join(
        np.stack(np.broadcast_arrays(*pieces)), np.array(0), keep_dims=False, separator=separator
    )


@TF.kernel("ReduceJoin")
def reduce_join(x: Array, along: Array, *, keep_dims: bool, separator: str) -> Array:
    """The first axis that is named varies fastest."""
    axes = distinct_axes(along.ravel().tolist(), x.ndim)
    kept = [axis for axis in range(x.ndim) if axis not in axes]
    rows = as_rows(x.transpose([*kept, *axes[::-1]]), len(kept))
    allowed_shape([len(rows)])
    allowed_shape([sum(map(len, x.flat)) + x.size * len(separator)], np.zeros(0, np.uint8))
    joined = np.array([to_bytes(separator).join(row) for row in rows], object).reshape(
        [x.shape[axis] for axis in kept]
    )
    return np.expand_dims(joined, axes) if keep_dims else joined


@TF.kernel("StringStrip")
def strip(x: Array) -> Array:
    return _each(bytes.strip, x)


@TF.kernel("StringLower StringUpper")
def change_case(op: OpView, x: Array, *, encoding: str) -> Array:
    require(encoding in ("", "utf-8"), f"requires the encoding '' or 'utf-8', but got '{encoding}'")
    is_lower = op.name == "tf.StringLower"
    if not encoding:
        return _each(bytes.lower if is_lower else bytes.upper, x)
    require_certain(lambda: all(map(bytes.isascii, x.flat)), "a version of Unicode")
    return _each(lambda text: to_bytes((str.lower if is_lower else str.upper)(from_bytes(text))), x)


def _starts(text: bytes, unit: str) -> Sequence[int]:
    """The offset of each character, and the end."""
    if unit == "BYTE":
        return range(len(text) + 1)
    return [*(at for at, byte in enumerate(text) if byte & 0xC0 != 0x80), len(text)]


@TF.kernel("StringLength")
def length(x: Array, *, unit: str) -> Array:
    return _each(lambda text: len(_starts(text, unit)) - 1, x)


@TF.kernel("Substr")
def substring(x: Array, positions: Array, lengths: Array, *, unit: str) -> Array:
    """A negative position counts from the end, and a negative length takes the rest."""

    def cut(text: bytes, position: int, count: int) -> bytes:
        starts = _starts(text, unit)
        size = len(starts) - 1
        require(abs(position) <= size, f"has the position {position}, which is not in [{-size}, {size}]")
        first = position + size * (position < 0)
        return text[starts[first] : starts[size if count < 0 else min(first + count, size)]]

    require_shape(lengths, "len", positions.shape)
    require_certain(
        lambda: (lengths >= 0).all() and max(x.ndim, positions.ndim) <= 2, "a negative length or many axes"
    )
    require_supported(unit == "BYTE" or (lengths >= 0).all(), "a negative number of characters")
    broadcast_shape(x, positions)
    return _each(cut, x, positions, lengths)


@TF.kernel("StringToHashBucketFast")
def fast_bucket(x: Array, *, num_buckets: int) -> Array:
    return _each(lambda text: fingerprint(text) % num_buckets, x)


@TF.kernel("StringToHashBucket")
def old_bucket(x: Array, *, num_buckets: int) -> Array:
    return _each(lambda text: murmur_hash(text) % num_buckets, x)


@TF.kernel("StringToHashBucketStrong")
def keyed_bucket(x: Array, *, num_buckets: int, key: list[int]) -> Array:
    require(len(key) == 2, f"requires a key of 2 numbers, but got {len(key)}")
    return _each(lambda text: sip_hash(text, key) % num_buckets, x)


@TF.kernel("StringToNumber")
def to_number(op: OpView, x: Array) -> Array:
    dtype = numpy_dtype(op.result.type.element)

    def read(text: bytes) -> float:
        digits = text.strip()
        if dtype.kind == "f" and _DECIMAL.fullmatch(digits):
            return float(digits)
        require_supported(b"0x" not in digits.lower(), "hexadecimal numbers")
        is_valid = dtype.kind != "f" and _INTEGER.fullmatch(digits)
        if not is_valid or not np.iinfo(dtype).min <= int(digits) <= np.iinfo(dtype).max:
            raise Refusal(f"cannot read {from_bytes(text)!r} as a number of type {op.result.type.element}")
        return int(digits)

    return _each(read, x).astype(dtype)


@TF.kernel("AsString")
def as_string(x: Array, *, precision: int, scientific: bool, shortest: bool, width: int, fill: str) -> Array:
    if x.dtype == object:
        require_certain(lambda: False, "strings")
        allowed_shape([x.size, max(width, 1)], np.zeros(0, np.uint8))
        return _each(lambda text: text.rjust(width), x)
    is_float = x.dtype.kind not in "biu"
    require(
        is_float or not (scientific or shortest or precision >= 0),
        "takes a precision or a notation only for floats",
    )
    require(not (scientific and shortest), "cannot select both scientific and shortest notation")
    require(fill in ("", " ", "+", "-", "0", "#"), f"cannot fill with '{fill}'")
    allowed_shape([x.size, max(width, precision, 1)], np.zeros(0, np.uint8))
    if x.dtype == bool:
        return _each(lambda truth: b"true" if truth else b"false", x)
    require_finite(x)
    kind = "d" if not is_float else "g" if shortest else "e" if scientific else "f"
    form = f"%{fill}{width if width > 0 else ''}{f'.{precision}' if precision >= 0 else ''}{kind}".encode()
    if x.dtype.kind == "c":
        return _each(lambda number: b"(%s,%s)" % (form % number.real, form % number.imag), x)
    return _each(lambda number: form % number, widened(x))


def _compiled(pattern: str) -> re.Pattern[str]:
    """Python's expressions are nearly RE2's, but not to the last corner, so these ops do not fold."""
    require_certain(lambda: False, "a regular expression")
    for name, members in _POSIX_CLASSES.items():
        pattern = pattern.replace(f"[:{name}:]", members)
    require_supported(not re.search(r"\\[pPQC]|\[:", pattern), f"the regular expression {pattern!r}")
    try:
        return re.compile(pattern, re.ASCII)
    except re.error as error:
        raise Refusal(f"has the invalid pattern {pattern!r}: {error}") from None


def _text(operand: Array, name: str) -> str:
    return from_bytes(read_scalar(operand, name))


@TF.kernel("RegexFullMatch StaticRegexFullMatch")
def full_match(x: Array, given: Array | None = None, *, pattern: str = "") -> Array:
    expression = _compiled(pattern if given is None else _text(given, "the pattern"))
    return _each(lambda text: bool(expression.fullmatch(from_bytes(text))), x)


@TF.kernel("RegexReplace StaticRegexReplace")
def replace(x: Array, *given: Array, replace_global: bool, pattern: str = "", rewrite: str = "") -> Array:
    """Unlike Python, RE2 skips an empty match that follows another match at once."""
    if given:
        pattern, rewrite = map(_text, given, ("the pattern", "the rewrite"))
    expression = _compiled(pattern)
    groups = re.findall(r"\\(.?)", rewrite)
    require_supported(
        all(each == "\\" or (each.isdigit() and int(each) <= expression.groups) for each in groups),
        f"the rewrite {rewrite!r}",
    )
    template = re.sub(
        r"\\(.)", lambda escape: escape[0] if escape[1] == "\\" else rf"\g<{escape[1]}>", rewrite
    )

    def rewritten(text: bytes) -> bytes:
        ends = [-1]

        def expand(match: re.Match[str]) -> str:
            ends.append(match.end())
            return "" if ends[-2] == ends[-1] else match.expand(template)

        return to_bytes(expression.sub(expand, from_bytes(text), 0 if replace_global else 1))

    return _each(rewritten, x)


def sparse_rows(rows: Sequence[Sequence[Any]], dtype: Any) -> list[Array]:
    """The indices, values and shape of a matrix whose rows begin with these items."""
    lengths = np.array(list(map(len, rows)), np.int64)
    values = np.array([item for row in rows for item in row], dtype)
    return [ragged_indices(lengths), values, np.array([len(rows), lengths.max(initial=0)])]


@TF.kernel("StringSplit")
def split_at_any(x: Array, delimiters: Array, *, skip_empty: bool) -> list[Array]:
    """At each of the delimiters, or with none into bytes."""
    marks = read_scalar(delimiters, "the delimiter")
    expression = re.compile(b"[%s]" % re.escape(marks) if marks else b"(?s)(?<=.)(?=.)")
    rows = [expression.split(text) if text else [] for text in read_vector(x, "the input")]
    return sparse_rows([list(filter(None, row)) if skip_empty else row for row in rows], object)


@TF.kernel("StringSplitV2")
def split_at(x: Array, separator: Array, *, maxsplit: int) -> list[Array]:
    """An empty separator stands for any run of white space."""
    mark = read_scalar(separator, "the separator") or None
    rows = [text.split(mark, maxsplit or -1) for text in read_vector(x, "the input")]
    if mark is None:  # what follows the last split counts, even if it is nothing
        rows = [[*row, b""] if len(row) == maxsplit > 0 else row for row in rows]
    return sparse_rows(rows, object)


@TF.kernel("DecodeRaw DecodePaddedRaw")
def decode_raw(op: OpView, x: Array, fixed_length: Array | None = None, *, little_endian: bool) -> Array:
    dtype = numpy_dtype(op.result.type.element)
    if fixed_length is None:
        sizes = set(map(len, x.flat))
        require(len(sizes) <= 1, "requires strings of one length")
        size = max(sizes, default=0)
    else:
        size = read_scalar(fixed_length, "fixed_length")
        require(size > 0, f"requires a positive fixed_length, but got {size}")
    require(not size % dtype.itemsize, f"requires a multiple of {dtype.itemsize} bytes, but got {size}")
    shape = allowed_shape([*x.shape, size // dtype.itemsize])
    numbers = np.frombuffer(b"".join(text[:size].ljust(size, b"\0") for text in x.flat), dtype).reshape(shape)
    return numbers if little_endian else numbers.byteswap()


@TF.kernel("Print PrintV2")
def print_nothing(op: OpView, first: Array, *shown: Array) -> list[Array]:
    """What a model prints is no result, and would be repeated for each input that a check tries."""
    if op.name == "tf.PrintV2":
        require_rank(first, "the input", 0)
    return [first] * len(op.results)
