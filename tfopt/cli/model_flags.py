"""The flags of `tfopt` for models, and the test for whether a run is about one."""

import os
import re
from typing import TYPE_CHECKING

from tfopt.cli.command import Arguments, Flag, UsageError

if TYPE_CHECKING:
    from tfopt.models.graph.feeds import Feed

FLAGS = [
    Flag("tf-input-arrays", "Turn these nodes of a model into placeholders", "LIST"),
    Flag("tf-input-data-types", "A type for each, such as DT_FLOAT; empty keeps the node's", "LIST"),
    Flag("tf-input-shapes", "A shape for each, as in 1,?,3:*", "SHAPES"),
    Flag("tf-output-arrays", "The outputs of a model (default: the nodes that nothing consumes)", "LIST"),
    Flag("tf-control-output-arrays", "More nodes that must run", "LIST"),
    Flag("tf-prune-unused-nodes", "Keep only the nodes that those need"),
    Flag("tf-savedmodel-tags", "Work on the graph with these tags alone (default: on all)", "LIST"),
]

_FOREIGN_FORMATS = {
    **dict.fromkeys([".onnx", ".ort"], "ONNX models"),
    **dict.fromkeys([".tflite", ".lite"], "TFLite models"),
    **dict.fromkeys([".keras", ".h5", ".hdf5"], "Keras models"),
    **dict.fromkeys([".pt", ".pth", ".pt2", ".pte"], "PyTorch models"),
    **dict.fromkeys([".mlmodel", ".mlpackage"], "Core ML models"),
    **dict.fromkeys([".ckpt", ".meta", ".safetensors", ".gguf", ".npz"], "checkpoints"),
    ".cpb": "protocol buffers in chunks",
    ".mlirbc": "MLIR bytecode",
}

_MLIR = rb'\s*(?://|module\b|func\.func\b|%\w|"\w+\.)'
_FIRST_FIELD = rb"(?:node|library|versions|saved_model_schema_version|meta_graphs)\s*[{:<]"
_TEXT_PROTO = rb"(?:\xef\xbb\xbf)?(?>(?:\s|#[^\n]*+)*)" + _FIRST_FIELD


def feeds_of(arguments: Arguments) -> "list[Feed]":
    from tfopt.models.graph.feeds import parse_feeds

    text = arguments.text
    return parse_feeds(text("tf-input-arrays"), text("tf-input-data-types"), text("tf-input-shapes"))


def outputs_of(arguments: Arguments) -> tuple[list[str], list[str]]:
    """The tensors to return, and the nodes that must run."""
    from tfopt.models.graph.feeds import parse_names

    text = arguments.text
    return parse_names(text("tf-output-arrays")), parse_names(text("tf-control-output-arrays"))


def names_graph(path: str) -> bool:
    return path.lower().endswith((".pb", ".pbtxt"))


def refuse_foreign_output(arguments: Arguments) -> None:
    """A file must not get the name of a format that it does not have."""
    path = arguments.text("o")
    if format := _FOREIGN_FORMATS.get(os.path.splitext(path)[1].lower()):
        raise UsageError(
            f"cannot write '{path}': tfopt does not write {format}, "
            "only MLIR text, GraphDefs (.pb, .pbtxt) and SavedModel folders"
        )


def holds_model(path: str, start: bytes) -> bool:
    """Whether a file is meant as a model, by its name or else by its first bytes."""
    if names_graph(path) or path.lower().endswith(".cpb"):
        return True
    if path.lower().endswith(".mlir") or start.startswith(b"ML\xefR") or re.match(_MLIR, start):
        return False
    is_binary = re.search(rb"[\x01-\x08\x0e-\x1f]", start) and (path != "-" or start[0] in b'\n\x12"')
    return bool(is_binary or re.match(_TEXT_PROTO, start))
