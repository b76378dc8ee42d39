"""The paths of a SavedModel's files."""

from tfopt.ir import STRING, DenseStringAttr, TensorType
from tfopt.ir.term import to_bytes

TABLE_FROM_FILE = "tf.InitializeTableFromTextFileV2"


def join_path(folder: str, name: str) -> str:
    """As TensorFlow joins them: an absolute name does not replace the folder."""
    return f"{folder.removesuffix('/')}/{name.removeprefix('/')}" if folder and name else folder or name


def path_constant(path: str, shape: tuple[int, ...] = ()) -> DenseStringAttr:
    return DenseStringAttr(TensorType(shape, STRING), [to_bytes(path)])
