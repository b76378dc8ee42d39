"""How to import a graph."""

from typing import NamedTuple


class ImportOptions(NamedTuple):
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
