"""What to import, and how."""

from collections.abc import Sequence
from typing import NamedTuple

from tfopt.models.graph.feeds import Feed


class Boundary(NamedTuple):
    """The arguments and results of the function to make, and the nodes that it must run besides."""

    feeds: Sequence[Feed] = ()
    fetches: Sequence[str] = ()
    targets: Sequence[str] = ()


class Options(NamedTuple):
    """The fields match the flags of `tfopt-translate`."""

    prune: bool = False
    convert_legacy_fed_inputs: bool = False
    graph_as_function: bool = False
    upgrade_legacy: bool = False
    infer_shapes: bool = False
    trust_output_shapes: bool = False
    soft_placement: bool = False
    xla_device_type: str = ""
    keep_original_names: bool = False
