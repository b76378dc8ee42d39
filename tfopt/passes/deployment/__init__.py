"""Passes that make a trained model into one that deploys."""

from tfopt.passes.definition import Option, Pass, Pipeline

TITLE = "Deployment"


def _serving(name: str, module: str, help: str, *options: Option) -> Pass:
    return Pass(name, f"deployment.{module}", help, *options, minds_graph_edges=True, serves=True)


PASSES = [
    Pipeline(
        "tf-optimize-for-inference",
        "deployment.optimize_for_inference",
        "Freeze and simplify a model for converters and runtimes, and check the result",
        serves=True,
    ),
    _serving(
        "tf-freeze",
        "freeze",
        "Turn variables into constants, through calls and loops",
        Option("keep-written", False, "Leave the variables that cannot be frozen, with no error"),
    ),
    _serving("tf-fold-switches", "fold_switches", "Take the v1 branches whose predicates are constants"),
    _serving(
        "tf-inline-for-inference", "inline", "Make one function of a model, with regions for control flow"
    ),
    _serving("tf-strip-for-inference", "strip", "Remove checks, identities, devices and what nothing needs"),
    _serving("tf-fold-for-inference", "fold", "Fold constants, shapes, branches and idle dropout"),
    _serving("tf-fold-batch-norms", "batch_norms", "Fold scales and offsets into the product before them"),
    _serving("tf-fold-dilations", "dilations", "Turn SpaceToBatchND around a convolution into a dilation"),
    _serving("tf-embed-assets", "embed_assets", "Turn the files that tables are filled from into constants"),
    _serving("tf-tensor-arrays-to-lists", "arrays_to_lists", "Turn v1 tensor arrays into tensor lists"),
    _serving("tf-prepare-for-converters", "converter_forms", "Give ops the forms that converters know"),
    _serving("tf-finish-for-inference", "finish", "Drop unused inputs, and warn of what hinders deployment"),
]
