"""What a sweep does with one op."""

from functools import cache

from tfopt.interpreter.folding import fold_known
from tfopt.ir import ElementsAttr, Operation, Value
from tfopt.opdefs import Trait, lookup
from tfopt.passes.shapes import control_flow, datasets, forwarding, handles, loops, own_types, xla
from tfopt.passes.shapes.inference import Inference, Visit
from tfopt.passes.shapes.precision import has_refinable_result
from tfopt.passes.shapes.tables import by_shape_rule

PUSHES = control_flow.PUSHES | loops.PUSHES | xla.PUSHES
RESULTS = (
    control_flow.RESULTS
    | datasets.RESULTS
    | forwarding.RESULTS
    | handles.RESULTS
    | loops.RESULTS
    | xla.RESULTS
)

_EVEN_IF_STATIC = frozenset({"tf.ReduceDataset", "tf.XlaHostCompute"})


def visit(inference: Inference, op: Operation) -> bool:
    """Refine the op, and say whether that calls for another sweep."""
    return _visit_for(op.name)(inference, op)


@cache
def _visit_for(name: str) -> Visit:
    info = lookup(name)
    if info and Trait.InferTypeOpInterface in info.traits:
        return own_types.refine
    if name.startswith("tf."):
        return _visit_tf_op
    if info and Trait.SameOperandsAndResultShape in info.traits:
        return forwarding.pass_through
    return RESULTS.get(name, lambda inference, op: False)


def _visit_tf_op(inference: Inference, op: Operation) -> bool:
    """Evaluate, push types into the op's functions or regions, and infer its results."""
    if _evaluate(inference, op) and not has_refinable_result(op):
        return False
    if push := PUSHES.get(op.name):
        push(inference, op)
    if not has_refinable_result(op) and op.name not in _EVEN_IF_STATIC:
        return False
    return RESULTS.get(op.name, by_shape_rule)(inference, op)


def _evaluate(inference: Inference, op: Operation) -> bool:
    """Fold with the known values, and keep what that tells of the results. Say whether the op folded."""
    facts = inference.facts
    if op.results and op.results[0] in facts.remembered:
        return True
    folded = fold_known(op, list(map(facts.constant, op.operands)))
    if folded is None:
        return False
    inference.edits += not folded
    for result, outcome in zip(op.results, folded, strict=False):
        constant = facts.constant(outcome) if isinstance(outcome, Value) else outcome
        if isinstance(constant, ElementsAttr):
            inference.remember(result, constant)
            inference.force(result, constant.type)
        elif isinstance(outcome, Value):
            inference.adopt(result, outcome.type)
    return True
