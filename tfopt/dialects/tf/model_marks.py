"""The attributes and ops by which a model that was read losslessly tells passes what they must respect."""

from tfopt.ir import NO_ATTRIBUTES, DictAttr, Operation, StringAttr

MODEL = "tfopt.graph"
"""On the module: the format version, and what the GraphDef holds beside its nodes."""

LIBRARY_FUNCTION = "tfopt.function"
"""On a function: its FunctionDef, but for the nodes. Its results have names of their own."""

NEEDED_NAMES = "tfopt.needed"
"""On a function: the nodes that the rest of a SavedModel refers to, each with the referrer."""

CONTEXT = "a control flow context"
"""The referrer of a node that only TensorFlow's record of a v1 conditional or loop names."""

STRAY_PARTNERS = "tfopt.stray_partners"
"""On a function: the names in `_class` attributes that named no node to begin with."""

STORED_GRADIENTS = "tfopt.gradients"
"""On the module: the values of `_gradient_op_type`, and the functions, with a gradient in the library."""

FETCHED_SEPARATELY = "tfopt.fetched_separately"
"""On `@main`: its outputs are run one by one, and running all for each would change what they do."""

CARRIES_EFFECTS = "tfopt.carries_effects"
"""On a function: a caller's effects are ordered by which arguments each result depends on."""

LEAVES = "tfopt.leaves"
"""On `@main`: the nodes that nothing consumed. Other tools take those as the outputs."""

UNPROVEN_ASSIGNMENTS = "tfopt.unproven_assignments"
"""On the module, until shapes are inferred: a variable may come to hold another shape than its type says."""

STRIPPED = "tfopt.stripped"
"""On the module: the locations are gone, and with them the nodes' names and hidden attributes."""

VALUE = "tfopt.value"
"""On a variable of a serving graph: what it holds once the model is loaded."""

NAME = "tfopt.name"
"""On an argument or a result of a function in StableHLO: what users call that input or output."""

VARIABLE = "tfopt.variable"
"""Likewise, the name of the variable that it holds the first or the last value of."""

NAMED_INPUTS = "tfopt.inputs"
"""On `@main` of a serving graph: the inputs that a signature or the user names, and so will feed."""

NAMED_OUTPUTS = "tfopt.outputs"
"""On `@main` of a serving graph with several outputs: their order. A custom op's are known only later."""

ASSETS = "tfopt.assets"
"""On the module of a serving graph: the paths of its SavedModel's assets."""

KEEPS_V1_FLOW = "tfopt.keeps_v1_flow"
"""On the module of a serving graph: why its control flow could not be functionalized."""

OPAQUE = "tf._Opaque"
"""A node that no op of the dialect can stand for. It may do anything, control flow included."""


def is_in_model(op: Operation) -> bool:
    module = op.enclosing("builtin.module")
    return module is not None and module.has_attr(MODEL)


def is_serving_graph(module: Operation) -> bool:
    return any(op.has_attr(NAMED_INPUTS) for op in module.body)


def referrers(function: Operation) -> dict[str, str]:
    """For each of the function's `NEEDED_NAMES`, what needs it."""
    needed = function.attr(NEEDED_NAMES, DictAttr) or NO_ATTRIBUTES
    return {name: each.value if isinstance(each, StringAttr) else str(each) for name, each in needed.items()}
