"""Reading a model's files. No kernel writes one."""

from tfopt import files
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.operands import read_only_element, read_scalar, read_vector
from tfopt.errors import Error
from tfopt.interpreter.data import constant_array, dtype_of
from tfopt.interpreter.kernels import State
from tfopt.interpreter.policy import Unsupported
from tfopt.interpreter.surroundings import surroundings_of
from tfopt.ir import Type
from tfopt.ir.arrays import Array
from tfopt.opdefs import Refusal, require


def file_contents(state: State, name: bytes) -> bytes:
    path = surroundings_of(state).files.allowed_path(name)
    try:
        return files.read_bytes(path)
    except Error as error:
        raise Refusal(str(error)) from None


@TF.kernel("ReadFile")
def read_file(state: State, name: Array) -> bytes:
    return file_contents(state, read_scalar(name, "the file name"))


@TF.kernel("RestoreV2")
def restore(state: State, prefix: Array, names: Array, slices: Array, *, dtypes: list[Type]) -> list[Array]:
    model_files = surroundings_of(state).files
    if model_files.open_checkpoint is None:
        raise Unsupported("needs the checkpoint of a model")
    path = model_files.allowed_path(read_only_element(prefix, "the prefix"))
    keys, parts = read_vector(names, "the names", len(dtypes)), read_vector(slices, "the slices", len(dtypes))
    try:
        constants = list(map(model_files.open_checkpoint(path), keys, parts))
    except Error as error:
        raise Unsupported(f"cannot read its checkpoint: {error}") from None
    arrays = list(map(constant_array, constants))
    for key, array, element in zip(keys, arrays, dtypes, strict=True):
        shown = key.decode(errors="replace")
        require(array.dtype == dtype_of(element), f"requires '{shown}' to hold {element}, not {array.dtype}")
    return arrays


@TF.kernel("ShardedFilename")
def sharded_filename(base: Array, shard: Array, count: Array) -> bytes:
    parts = read_scalar(base, "the name"), read_scalar(shard, "the shard"), read_scalar(count, "the count")
    return b"%s-%05d-of-%05d" % parts
