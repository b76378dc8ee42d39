"""The flags of `tfopt` for models."""

import re
from typing import TYPE_CHECKING

from tfopt.cli.command import Arguments, Flag, UsageError

if TYPE_CHECKING:
    from tfopt.models.graph.feeds import Boundary

FLAGS = [
    Flag("tf-input-arrays", "Turn these nodes of a model into placeholders", "LIST"),
    Flag("tf-input-data-types", "A type for each, such as DT_FLOAT; empty keeps the node's", "LIST"),
    Flag("tf-input-shapes", "A shape for each, as in 1,?,3:*", "SHAPES"),
    Flag("tf-output-arrays", "The outputs of a model (default: the nodes that nothing consumes)", "LIST"),
    Flag("tf-control-output-arrays", "More nodes that must run", "LIST"),
    Flag("tf-prune-unused-nodes", "Keep only the nodes that those need"),
    Flag("tf-savedmodel-tags", "Work on the graph with these tags alone (default: on all)", "LIST"),
]
SERVING_FLAGS = [
    Flag("tf-signature", "Take this signature of a SavedModel (default: serving_default)", "NAME"),
    Flag("tf-checkpoint", "Take the values of variables from this checkpoint: a prefix or a folder", "PATH"),
    Flag(
        "tf-input-values", "Turn these inputs into constants, as in is_training=false,keep_prob=1.0", "LIST"
    ),
    Flag("tf-rename", "Give inputs and outputs other names, as in old=new", "LIST"),
]
ENTRY_FUNCTION = Flag("tf-export-entry-function", "Make the graph of this function, not of @main", "NAME")


def boundary_of(arguments: Arguments) -> "Boundary":
    from tfopt.models.graph.feeds import Boundary, parse_feeds, parse_names

    text = arguments.text
    feeds = parse_feeds(text("tf-input-arrays"), text("tf-input-data-types"), text("tf-input-shapes"))
    return Boundary(
        feeds, parse_names(text("tf-output-arrays")), parse_names(text("tf-control-output-arrays"))
    )


def pairs_of(arguments: Arguments, flag: str) -> dict[str, str]:
    """Read `a=1,b=[2,3]`. A comma counts only outside brackets."""
    pairs: dict[str, str] = {}
    for item in re.findall(r"(?:\[[^=]*\]|[^,])+", arguments.text(flag)):
        name, equals, value = item.partition("=")
        if not (name and equals):
            raise UsageError(f"bad value for -{flag}: '{item}' does not have the form NAME=VALUE")
        if name in pairs:
            raise UsageError(f"bad value for -{flag}: it names '{name}' twice")
        pairs[name] = value
    return pairs
