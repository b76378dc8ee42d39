"""Lookup tables."""

from collections.abc import Mapping
from copy import copy
from typing import Any, Self

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.checkpoints import file_contents
from tfopt.dialects.tf.kernels.operands import read_scalar, require_rank, require_shape
from tfopt.dialects.tf.state_names import shared_name
from tfopt.interpreter.data import Lasting, dtype_of, handle_to, held_by
from tfopt.interpreter.kernels import State
from tfopt.interpreter.policy import allowed_shape, require_supported
from tfopt.ir import Shape, Type
from tfopt.ir.arrays import Array
from tfopt.opdefs import OpView, Refusal, require

_WHOLE_LINE = -2
_LINE_NUMBER = -1


class LookupTable(Lasting):
    """One that is not mutable is filled once, and cannot be read before. A private one has no name."""

    def __init__(
        self, name: str | None, keys: Type, values: Type, row_shape: Shape, is_mutable: bool
    ) -> None:
        self.name = name
        self.key_dtype = dtype_of(keys)
        self.value_dtype = dtype_of(values)
        self.row_shape = tuple(size or 0 for size in row_shape or ())
        self.is_mutable = is_mutable
        self.is_initialized = is_mutable
        self.rows: dict[Any, Any] = {}

    def copy(self) -> Self:
        other = copy(self)
        other.rows = dict(self.rows) if self.is_mutable else self.rows
        return other

    def contents(self) -> Mapping[str, Array]:
        if self.name is None or not self.is_mutable:
            return {}
        keys, values = self.exported()
        return {f"{self.name}.keys": keys, f"{self.name}.values": values}

    def exported(self) -> list[Array]:
        keys = sorted(self.rows)
        values = np.array([self.rows[key] for key in keys], self.value_dtype)
        return [np.array(keys, self.key_dtype), values.reshape(len(keys), *self.row_shape)]

    def listed_keys(self, keys: Array) -> list[Any]:
        require(keys.dtype == self.key_dtype, f"requires {self.key_dtype} keys, but got {keys.dtype}")
        return list(keys.ravel().tolist())

    def listed_rows(self, values: Array, keys: Array) -> list[Any]:
        require(
            values.dtype == self.value_dtype, f"requires {self.value_dtype} values, but got {values.dtype}"
        )
        require_shape(values, "the values", keys.shape + self.row_shape)
        return list(values.reshape(keys.size, *self.row_shape).tolist())

    def fill(self, keys: list[Any], values: list[Any]) -> None:
        if self.is_initialized:
            require(len(set(keys)) == len(self.rows), "fills a table that was initialized with other data")
            return
        rows: dict[Any, Any] = {}
        for key, value in zip(keys, values, strict=True):
            if (first := rows.setdefault(key, value)) != value and first is not value:
                raise Refusal(f"has two values for the key {key!r}: {first!r} and {value!r}")
        self.rows, self.is_initialized = rows, True


def _table(handle: Array) -> LookupTable:
    return held_by(handle, LookupTable, "a table")


def _mutable(handle: Array) -> LookupTable:
    table = _table(handle)
    require(table.is_mutable, "requires a mutable table")
    return table


@TF.kernel("HashTable HashTableV2 AnonymousHashTable MutableHashTable MutableHashTableV2")
@TF.kernel("MutableHashTableOfTensors MutableHashTableOfTensorsV2 MutableDenseHashTableV2")
def find_table(
    op: OpView,
    state: State,
    *reserved_keys: Array,
    key_dtype: Type,
    value_dtype: Type,
    value_shape: Shape = (),
    use_node_name_sharing: bool = False,
) -> Array:
    """Without a name to share it by, a table belongs to this very op."""
    require_supported(not any(key.ndim for key in reserved_keys), "keys that are vectors")
    is_shared = use_node_name_sharing or op.string("shared_name", "")
    name = shared_name(op.operation) if is_shared else None
    table = LookupTable(name, key_dtype, value_dtype, value_shape, is_mutable="Mutable" in op.name)
    if "Anonymous" in op.name:
        return handle_to(table)
    return handle_to(state.setdefault((LookupTable, name or op.operation), table))


@TF.kernel("InitializeTable InitializeTableV2")
def initialize(handle: Array, keys: Array, values: Array) -> None:
    table = _table(handle)
    require(not table.is_mutable, "requires a table that is not mutable")
    require_rank(keys, "the keys", 1)
    table.fill(table.listed_keys(keys), table.listed_rows(values, keys))


@TF.kernel("InitializeTableFromTextFile InitializeTableFromTextFileV2")
def initialize_from_file(
    state: State,
    handle: Array,
    name: Array,
    *,
    key_index: int,
    value_index: int,
    vocab_size: int,
    delimiter: str,
    offset: int,
) -> None:
    table = _table(handle)
    require(not table.is_mutable, "requires a table that is not mutable")
    contents = file_contents(state, read_scalar(name, "the file name"))
    wanted = [(key_index, table.key_dtype), (value_index, table.value_dtype)]
    table.fill(*text_file_columns(contents, wanted, vocab_size, delimiter, offset))


def text_file_columns(
    contents: bytes, wanted: list[tuple[int, np.dtype]], vocab_size: int, delimiter: str, offset: int
) -> list[list[Any]]:
    """The columns of a vocabulary with these indices and types."""
    separator = delimiter.encode(errors="surrogateescape")
    require(len(separator) == 1, "requires a delimiter of one byte")
    lines = contents.replace(b"\r", b"").split(b"\n")
    lines = lines if lines[-1] else lines[:-1]
    require(vocab_size <= len(lines), f"requires {vocab_size} lines, but the file has {len(lines)}")
    lines = lines if vocab_size < 0 else lines[:vocab_size]

    def column(index: int, dtype: np.dtype) -> list[Any]:
        if index == _LINE_NUMBER:
            require(dtype.kind == "i", "requires integers for the line numbers")
            return list(range(offset, offset + len(lines)))
        return [_field(line, number, index, separator, dtype) for number, line in enumerate(lines, 1)]

    return [column(index, dtype) for index, dtype in wanted]


def _field(line: bytes, number: int, index: int, separator: bytes, dtype: np.dtype) -> Any:
    require(line, f"finds line {number} of its file empty")
    try:
        text = line if index == _WHOLE_LINE else line.split(separator)[index]
        return text if dtype.hasobject else dtype.type(int(text) if dtype.kind == "i" else float(text)).item()
    except (IndexError, ValueError, OverflowError):
        raise Refusal(f"finds no {dtype} in column {max(index, 0)} of line {number} of its file") from None


@TF.kernel("LookupTableImport LookupTableImportV2")
def replace_rows(handle: Array, keys: Array, values: Array) -> None:
    table = _table(handle)
    listed = table.listed_keys(keys), table.listed_rows(values, keys)
    if table.is_mutable:
        table.rows = dict(zip(*listed, strict=True))
    else:
        table.fill(*listed)


@TF.kernel("LookupTableInsert LookupTableInsertV2")
def insert(handle: Array, keys: Array, values: Array) -> None:
    table = _mutable(handle)
    table.rows.update(zip(table.listed_keys(keys), table.listed_rows(values, keys), strict=True))


@TF.kernel("LookupTableRemoveV2")
def remove(handle: Array, keys: Array) -> None:
    table = _mutable(handle)
    for key in table.listed_keys(keys):
        table.rows.pop(key, None)


@TF.kernel("LookupTableFind LookupTableFindV2")
def find(handle: Array, keys: Array, default: Array) -> Array:
    table = _table(handle)
    require(table.is_initialized, "reads a table that is not initialized")
    shape = allowed_shape(keys.shape + table.row_shape, default)
    require_shape(default, "the default", table.row_shape, shape)
    defaults = table.listed_rows(np.broadcast_to(default, shape), keys)
    return np.array(list(map(table.rows.get, table.listed_keys(keys), defaults)), default.dtype).reshape(
        shape
    )


@TF.kernel("LookupTableSize LookupTableSizeV2")
def size(handle: Array) -> int:
    return len(_table(handle).rows)


@TF.kernel("LookupTableExport LookupTableExportV2")
def export(handle: Array) -> list[Array]:
    """TensorFlow leaves the order open. Here it is that of the keys."""
    table = _table(handle)
    require(table.is_initialized, "reads a table that is not initialized")
    return table.exported()
