"""The flags that say how IR is printed, which `tfopt` and `tfopt-translate` share."""

from tfopt.cli.command import Arguments, Flag, whole_number
from tfopt.syntax.style import Style

_ELIDE = "mlir-elide-elementsattrs-if-larger"
_ELIDE_RESOURCES = "mlir-elide-resource-strings-if-larger"
_HEX = "mlir-print-elementsattrs-with-hex-if-larger"


def _limit(text: str) -> int:
    return -1 if text == "-1" else whole_number(text)


FLAGS = [
    Flag("mlir-print-op-generic", "Print every op in generic form"),
    Flag("mlir-print-debuginfo", "Print locations"),
    Flag("mlir-pretty-debuginfo", "With that, print them for people; they cannot be read back"),
    Flag("mlir-print-local-scope", "Print without aliases and resource blobs"),
    Flag(_ELIDE, "Leave out the values of constants with more elements", "N", type=whole_number),
    Flag(_ELIDE_RESOURCES, "Leave out resources with more characters", "N", type=whole_number),
    Flag(_HEX, "Print constants with more elements in hex (100; -1 for none)", "N", type=_limit),
    Flag("mlir-print-assume-verified", "Print custom forms even if the IR may be invalid"),
    Flag("mlir-print-skip-regions", "Print each region as {...}"),
    Flag("mlir-print-unique-ssa-ids", "Never use a value's number twice"),
    Flag("mlir-use-nameloc-as-prefix", "Name values as their locations do"),
    Flag("mlir-print-value-users", "Say in a comment what uses each value"),
    Flag("mlir-disable-threading", "Accepted; tfopt uses one thread"),
]


def style_of(arguments: Arguments) -> Style:
    return Style(
        generic=arguments.on("mlir-print-op-generic"),
        debug_info=arguments.on("mlir-print-debuginfo"),
        local_scope=arguments.on("mlir-print-local-scope"),
        elide_above=arguments.value(_ELIDE),
        elide_resources_above=arguments.value(_ELIDE_RESOURCES),
        hex_above=arguments.value(_HEX),
        pretty_locations=arguments.on("mlir-pretty-debuginfo"),
        assume_verified=arguments.on("mlir-print-assume-verified"),
        skip_regions=arguments.on("mlir-print-skip-regions"),
        unique_names=arguments.on("mlir-print-unique-ssa-ids"),
        names_from_locations=arguments.on("mlir-use-nameloc-as-prefix"),
        value_users=arguments.on("mlir-print-value-users"),
    )
