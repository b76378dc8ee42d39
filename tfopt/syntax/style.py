"""How to print."""

from typing import NamedTuple


class Style(NamedTuple):
    """The fields match the `-mlir-print-...` flags."""

    generic: bool = False
    debug_info: bool = False
    local_scope: bool = False
    elide_above: int | None = None
    elide_resources_above: int | None = None
    hex_above: int | None = None
    """Constants with more elements are written in hex; with -1, none is. None stands for MLIR's default."""
    pretty_locations: bool = False
    assume_verified: bool = False
    skip_regions: bool = False
    unique_names: bool = False
    names_from_locations: bool = False
    value_users: bool = False
