"""The flags of `tfopt` for models, and the test for whether a run is about one."""

import re
from typing import TYPE_CHECKING

from tfopt.cli.flags import Arguments, Flag
from tfopt.files import UTF16_MARKS

if TYPE_CHECKING:
    from tfopt.models.importing.feeds import Feed

FLAGS = [
    Flag("tf-input-arrays", "Turn these nodes of a model into placeholders", "LIST"),
    Flag("tf-input-data-types", "A type for each, such as DT_FLOAT; empty keeps the node's", "LIST"),
    Flag("tf-input-shapes", "A shape for each, as in 1,?,3:*", "SHAPES"),
    Flag("tf-output-arrays", "The outputs of a model (default: the nodes that nothing consumes)", "LIST"),
    Flag("tf-control-output-arrays", "More nodes that must run", "LIST"),
    Flag("tf-prune-unused-nodes", "Keep only the nodes that those need"),
    Flag("tf-savedmodel-tags", "Work on the graph with these tags alone (default: on all)", "LIST"),
]

_MLIR = rb'\s*(?://|module\b|func\.func\b|%\w|"\w+\.)'
_TEXT_PROTO = (
    rb"(?:\xef\xbb\xbf)?(?>(?:\s|#[^\n]*+)*)(?:node|library|versions|saved_model_schema_version)\s*[{:<]"
)


def feeds_of(arguments: Arguments) -> "list[Feed]":
    from tfopt.models.importing.feeds import parse_feeds

    text = arguments.text
    return parse_feeds(text("tf-input-arrays"), text("tf-input-data-types"), text("tf-input-shapes"))


def outputs_of(arguments: Arguments) -> tuple[list[str], list[str]]:
    """The tensors to return, and the nodes that must run."""
    from tfopt.models.importing.feeds import parse_names

    text = arguments.text
    return parse_names(text("tf-output-arrays")), parse_names(text("tf-control-output-arrays"))


def names_graph(path: str) -> bool:
    return path.lower().endswith((".pb", ".pbtxt"))


def holds_model(path: str, start: bytes) -> bool:
    """Whether a file is meant as a model, by its name or else by its first bytes."""
    if names_graph(path):
        return True
    if path.lower().endswith(".mlir") or start.startswith(b"ML\xefR") or re.match(_MLIR, start):
        return False
    if start.startswith(UTF16_MARKS) or start[1:8:2] == bytes(4):  # UTF-16
        return False
    is_binary = re.search(rb"[\x01-\x08\x0e-\x1f]", start) and (path != "-" or start[0] in b'\n\x12"')
    return bool(is_binary or re.match(_TEXT_PROTO, start))
