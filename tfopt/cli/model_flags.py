"""The flags of `tfopt` for models, and the test for whether a run is about one."""

import re

from tfopt.cli.flags import Flag

FLAGS = [
    Flag("tf-input-arrays", "Turn these nodes of a model into placeholders", "LIST"),
    Flag("tf-input-data-types", "A type for each, such as DT_FLOAT; empty keeps the node's", "LIST"),
    Flag("tf-input-shapes", "A shape for each, as in 1,?,3:*", "SHAPES"),
    Flag("tf-output-arrays", "The outputs of a model (default: the nodes that nothing consumes)", "LIST"),
    Flag("tf-control-output-arrays", "More nodes that must run", "LIST"),
    Flag("tf-prune-unused-nodes", "Keep only the nodes that those need"),
    Flag("tf-savedmodel-tags", "Work on the graph with these tags alone (default: on all)", "LIST"),
]

GRAPH_SUFFIXES = (".pb", ".pbtxt")
_MLIR = rb'\s*(?://|module\b|func\.func\b|%\w|"\w+\.)'
_TEXT_PROTO = (
    rb"(?:\xef\xbb\xbf)?(?:\s|#[^\n]*+)*+(?:node|library|versions|saved_model_schema_version)\s*[{:<]"
)


def holds_model(path: str, data: bytes) -> bool:
    """Whether a file is meant as a model, by its name or else by its contents."""
    if path.lower().endswith((".mlir", *GRAPH_SUFFIXES)):
        return not path.lower().endswith(".mlir")
    start = data[:4096]
    if (
        start.startswith((b"\xff\xfe", b"\xfe\xff", b"ML\xefR"))
        or start[1:8:2] == bytes(4)
        or re.match(_MLIR, start)
    ):
        return False
    is_binary = re.search(rb"[\x01-\x08\x0e-\x1f]", start) and (path != "-" or start[0] in b'\n\x12"')
    return bool(is_binary or re.match(_TEXT_PROTO, start))
