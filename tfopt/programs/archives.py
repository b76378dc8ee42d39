"""Named arrays in numpy's `.npz` files. Nothing is ever pickled or unpickled."""

import io
import lzma
import math
import zipfile
import zlib
from collections.abc import Mapping
from tokenize import TokenError
from typing import IO

import numpy as np
from numpy.lib import format as npy

from tfopt import files
from tfopt.errors import Error
from tfopt.ir.arrays import Array
from tfopt.programs.differences import is_inexact_array
from tfopt.programs.program import Arrays

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    lzma.LZMAError,
    ValueError,
    EOFError,
    RuntimeError,
    OSError,
    TokenError,
)


def read_arrays(path: str, most_bytes: int) -> Arrays:
    data, shown = files.read_bytes(path), files.shown_name(path)
    if data.startswith(npy.MAGIC_PREFIX):
        raise Error(f"'{shown}' holds one array without a name; save it with numpy.savez(file, NAME=array)")
    arrays = {}
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.namelist():
                name = member.removesuffix(".npy")
                with archive.open(member) as stream:
                    arrays[name] = _read_array(stream, f"the array '{name}' in '{shown}'", most_bytes)
    except _DAMAGE as error:
        raise Error(f"'{shown}' is no .npz file, or is damaged: {error}") from None
    return arrays


def _read_array(stream: IO[bytes], what: str, most_bytes: int) -> Array:
    read_header = npy.read_array_header_1_0 if npy.read_magic(stream) == (1, 0) else npy.read_array_header_2_0
    shape, _, dtype = read_header(stream)
    if dtype.hasobject:
        raise Error(f"{what} is pickled, and loading it could run code; save strings with dtype 'S' or 'U'")
    if math.prod(shape) * max(dtype.itemsize, 1) > most_bytes:
        raise Error(f"{what} is over the limit of {most_bytes:,} bytes; -max-tensor-bytes raises it")
    stream.seek(0)
    array: Array = npy.read_array(stream, allow_pickle=False)
    return array


def write_arrays(path: str, arrays: Mapping[str, Array], *, is_side_output: bool = False) -> None:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, array in arrays.items():
            with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w", force_zip64=True) as stream:
                npy.write_array(stream, _storable(name, array), allow_pickle=False)
    files.write_bytes(path, [buffer.getvalue()], is_side_output=is_side_output)


def _storable(name: str, array: Array) -> Array:
    """The format has no bfloat16 or the like, so those are widened."""
    if array.dtype.hasobject:
        if any(string.endswith(b"\0") for string in array.flat):
            raise Error(f"the output '{name}' has a string that ends in a NUL, which an .npz file would lose")
        return array.astype(bytes)
    if array.dtype.isbuiltin == 2:
        return array.astype(np.float32 if is_inexact_array(array) else np.int8)
    return array
