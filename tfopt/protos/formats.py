"""Tell what a file holds, by its name and its bytes. This module does not load protobuf."""

import codecs
import os
import re
from functools import cached_property
from typing import TYPE_CHECKING

from tfopt import files
from tfopt.errors import Error

if TYPE_CHECKING:
    from mmap import mmap

CHUNKED = "a protocol buffer in chunks (.cpb), as of a model over 2 GB, which tfopt cannot read"
CONTROL_BYTE = rb"[\0-\x08\x0e-\x1f]"
SNIFFED_BYTES = 4096

_MLIR = rb'\s*(?://|module\b|func\.func\b|%\w|"\w+\.|#\w+ = )'
_TEXT_PROTO = rb"(?>(?:\s|#[^\n]*+)*)(?:node|library|versions|saved_model_schema_version|meta_graphs)\s*[{:<]"
_ONNX = rb"\x08[\x01-\x20]([\x1a\x22\x28\x32\x3a\x42]|\x12[\0-\x40]([ -~]{2}|[\x1a\x22\x28\x32\x3a]))"
_SAVED_MODEL = (
    rb"\x08\x01\x12[\x80-\xff]*[\0-\x7f][\x0a\x12]"
    rb"|(?>(?:\s|#[^\n]*)*)(saved_model_schema_version|meta_graphs)\b"
)
_CHECKPOINT_INDEX_END = bytes.fromhex("57fb808b247547db")
_MAGIC = {
    b"\x89HDF\r\n\x1a\n": "an HDF5 file, such as a Keras .h5 model",
    b"\x1f\x8b": "a gzip archive; unpack it first",
    b"\x83\xaf\x70\xd1\x0d\x88\x4a\x3f": CHUNKED,
    b"ML\xefR": "MLIR bytecode",
    b"version https://git-lfs": "a Git LFS pointer; fetch the real file with `git lfs pull`",
}


_FOREIGN_SUFFIXES = {
    **dict.fromkeys([".onnx", ".ort"], "ONNX models"),
    **dict.fromkeys([".tflite", ".lite"], "TFLite models"),
    **dict.fromkeys([".keras", ".h5", ".hdf5"], "Keras models"),
    **dict.fromkeys([".pt", ".pth", ".pt2", ".pte"], "PyTorch models"),
    **dict.fromkeys([".mlmodel", ".mlpackage"], "Core ML models"),
    **dict.fromkeys([".ckpt", ".meta", ".safetensors", ".gguf", ".npz"], "checkpoints"),
    ".cpb": "protocol buffers in chunks",
    ".mlirbc": "MLIR bytecode",
}


class InputFile:
    """The bytes of a file, or of stdin for `-`. Each fact about them is worked out at most once."""

    def __init__(self, path: str, data: "bytes | mmap") -> None:
        self.path = path
        self.name = files.shown_name(path)
        self.data = data
        self._head = data[:SNIFFED_BYTES]
        self._start_of_text = self._head.removeprefix(codecs.BOM_UTF8)

    @classmethod
    def read(cls, path: str) -> "InputFile":
        return cls(path, files.read_quickly(path))

    def contents(self) -> bytes:
        """All the bytes. A mapped file is copied, and let go."""
        self.data = data = self.data[:]
        return data

    @cached_property
    def holds_model(self) -> bool:
        """Whether it is meant as a model and not as MLIR, by its name or else by its first bytes."""
        if names_graph(self.path) or self.path.lower().endswith((".cpb", ".meta")):
            return True
        if self.path.lower().endswith(".mlir") or self._head.startswith(b"ML\xefR") or self.is_mlir:
            return False
        is_binary = re.search(rb"[\x01-\x08\x0e-\x1f]", self._head) is not None
        return (is_binary and (self.path != "-" or self._head[0] in b'\n\x12"')) or self._is_text_proto

    @cached_property
    def is_text(self) -> bool:
        return not re.search(CONTROL_BYTE, self._head)

    @cached_property
    def is_mlir(self) -> bool:
        """A comment in a text proto may look like the definition of an alias."""
        start = re.match(_MLIR, self._start_of_text)
        return start is not None and not (b"#" in start[0] and self._is_text_proto)

    @cached_property
    def _is_text_proto(self) -> bool:
        return bool(re.match(_TEXT_PROTO, self._start_of_text))

    @cached_property
    def is_saved_model(self) -> bool:
        """Whether it starts as `saved_model.pb` or `saved_model.pbtxt` does."""
        return bool(re.match(_SAVED_MODEL, self._start_of_text))

    @cached_property
    def foreign_format(self) -> str | None:
        """What it is, in words that can follow "it is", if it has a format that is taken for ours."""
        head, tail = self._head, self.data[-SNIFFED_BYTES:]
        if self.path.lower().endswith(".cpb"):
            return CHUNKED
        if head.startswith(b"PK\x03\x04"):
            is_keras = b"config.json" in head or b"model.weights.h5" in tail
            return "a .keras archive" if is_keras else "a zip archive"
        if head[4:8] == b"TFL3":
            return "a TFLite model"
        if re.match(_ONNX, head) and not head.startswith(b"\x08\x01"):
            return "an ONNX model"
        if tail.endswith(_CHECKPOINT_INDEX_END):
            return "the index of a checkpoint"
        return next((what for magic, what in _MAGIC.items() if head.startswith(magic)), None)


def names_graph(path: str) -> bool:
    return path.lower().endswith((".pb", ".pbtxt"))


def refuse_foreign_output(path: str) -> None:
    """A file must not get the name of a format that it does not have."""
    if format := _FOREIGN_SUFFIXES.get(os.path.splitext(path)[1].lower()):
        raise Error(
            f"cannot write '{path}': tfopt does not write {format}, "
            "only MLIR text, GraphDefs (.pb, .pbtxt) and SavedModel folders"
        )
