"""The way from a model to StableHLO."""

from tfopt.passes.definition import Option, Pass, Pipeline

TITLE = "From a model to StableHLO"

_DYNAMIC = Option("dynamic-shapes", False, "Allow unknown sizes, which XLA refuses and IREE takes in part")
_STATE = Option(
    "initial-state", "", "Write the values of the variables that become arguments to this .npz file"
)


def _serving(name: str, module: str, help: str, *options: Option) -> Pass:
    return Pass(name, f"stablehlo.{module}", help, *options, minds_graph_edges=True, serves=True)


PASSES = [
    Pipeline(
        "tf-to-stablehlo",
        "stablehlo.to_stablehlo",
        "Convert a model or a module to StableHLO that XLA and IREE run",
        _DYNAMIC,
        _STATE,
        serves=True,
    ),
    _serving("tf-prepare-entries", "entries", "Give public functions their inputs as plain arguments"),
    _serving("tf-references-to-resources", "references_to_resources", "Make resources of v1 variables"),
    _serving(
        "tf-lists-to-buffers", "lists_to_buffers", "Find the shapes of tensor lists, and make them tensors"
    ),
    _serving("tf-variables-to-arguments", "variables_to_arguments", "Pass written variables in and out"),
    _serving(
        "tf-lower-to-stablehlo", "lower", "Lower all tf ops, or report all that cannot be", _DYNAMIC, _STATE
    ),
    Pass(
        "stablehlo-portable-forms", "stablehlo.portable_forms", "Respell the ops that XLA or IREE cannot run"
    ),
]
