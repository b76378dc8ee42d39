"""Giving sizes to the inputs of a module that has been read already, as `-tf-input-shapes` does for text."""

from tfopt.errors import Error, suggestion
from tfopt.inference.algebra import same_shape
from tfopt.ir import TensorType, functions
from tfopt.ir.functions import public_functions
from tfopt.models.graph.feeds import parse_feeds
from tfopt.models.model import Model
from tfopt.opdefs.type_rules import shapes_compatible
from tfopt.passes.stablehlo.inputs import named_inputs, narrow, take_placeholders
from tfopt.pipeline import steps_of


def give_input_shapes(model: Model, names: str, shapes: str) -> None:
    """Both are spelled as in the flags. Without names, there is a shape for each input, in order."""
    entries = public_functions(model.module)
    for function in entries:
        take_placeholders(function)
    inputs = list(map(named_inputs, entries))
    known = list(dict.fromkeys(name for each in inputs for name in each))
    listing = f"the inputs are {', '.join(known)}" if known else "there are no inputs"
    if not names and shapes.count(":") + 1 != len(known):
        raise Error(f"expected one shape for each input, with colons between them; {listing}")
    feeds = parse_feeds(names or ",".join(known), "", shapes)
    for name, shape, _ in feeds:
        if name not in known:
            raise Error(f"there is no input '{name}'{suggestion(name, known) or f'; {listing}'}")
        for argument in (each[name] for each in inputs if name in each):
            type = argument.type
            if not (isinstance(type, TensorType) and shapes_compatible(type.shape, shape)):
                given = TensorType(shape, type.element)
                raise Error(f"the input '{name}' has the type '{type}', so it cannot be '{given}'")
            narrow(argument, same_shape(type.shape, shape))
    for function in entries:
        functions.update_type(function)
    model.prepare_for(steps_of("tf-prepare-entries", ()), feeds)  # a stored model records its shapes too
