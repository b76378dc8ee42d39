"""Shape inference: the pass, and its option for the shapes of arguments."""

from tfopt.passes.definition import Option, Pass

TITLE = "Shapes"

PASSES = [
    Pass(
        "tf-shape-inference",
        "shapes.shape_inference",
        "Make the types of values and functions more precise",
        Option("max-iterations", 10, "Most sweeps over one region"),
        Option("input-arg-shapes", "", "Shapes for the arguments of @main, as in 2,?::3"),
        Option("enable-stablehlo-propagation", False, "Refine the modules in tf.XlaCallModule too"),
    ),
]
