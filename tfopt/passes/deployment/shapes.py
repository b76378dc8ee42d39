"""Shape inference that also finds the shapes that loop variables keep, which no loop of a model promises."""

from tfopt.dialects.tf.cast_insertion import build_cast
from tfopt.dialects.tf.declared_facts import DeclaredFacts
from tfopt.dialects.tf.signatures import CURRENT_PRODUCER
from tfopt.inference.algebra import either_shape, same_shape
from tfopt.inference.op_refinement import refinement_of
from tfopt.inference.solver import Solver
from tfopt.ir import Block, DictAttr, IntegerAttr, Operation, Shape, TensorType, clone
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.functions import returns_of
from tfopt.opdefs.interfaces import callee_keys
from tfopt.opdefs.type_rules import shapes_compatible

_DEEPEST_LOOP = 3
"""Each level multiplies the trials."""


def infer_shapes(function: Operation) -> bool:
    """Return whether any type has become more precise."""
    results = [result for op in function.walk() for result in op.results]
    before = [result.type for result in results]
    versions = function.parent.attr("tf.versions", DictAttr) if function.parent else None
    producer = versions.get("producer") if versions else None
    solver = Solver(
        DeclaredFacts(producer.value if isinstance(producer, IntegerAttr) else CURRENT_PRODUCER), build_cast
    )
    with reporting_to(lambda _: None):  # less precise shapes are no fault
        if function.walk("tf.WhileRegion"):
            _sweep(solver, function.body, 0)
        solver.stabilize(function.regions[0])
        for value in (each for end in returns_of(function) for each in end.operands):
            cast = value.defined_by("tf.Cast")  # the solver leaves one that is only returned
            shape = cast.operand_types[0].shape if cast else None
            if shape is not None and shapes_compatible(shape, value.type.shape):
                solver.force(value, TensorType(same_shape(shape, value.type.shape), value.type.element))
    return before != [result.type for result in results]


def _sweep(solver: Solver, block: Block, depth: int) -> None:
    for op in block.ops():
        is_loop = op.name == "tf.WhileRegion"
        if is_loop and depth < _DEEPEST_LOOP and not any(map(callee_keys, op.walk())):
            _assume(op, _kept_shapes(solver, op, depth))
        for region in op.regions:
            for inner in region.blocks:
                _sweep(solver, inner, depth + is_loop)
        refinement_of(op.name)(solver, op)


def _kept_shapes(solver: Solver, loop: Operation, depth: int) -> list[Shape]:
    """Suppose that each variable keeps its first shape, and give up the sizes that a trip may change."""
    shapes = [operand.type.shape for operand in loop.operands]
    while shapes != [argument.type.shape for argument in loop.regions[1].entry.arguments]:
        trial = clone(loop)
        trial.move_before(loop)
        _assume(trial, shapes)
        body = trial.regions[1].entry
        _sweep(solver.apart(), body, depth + 1)
        wider = [
            either_shape(*pair)
            for pair in zip(shapes, (t.shape for t in body.terminator.operand_types), strict=True)
        ]
        trial.erase()
        if wider == shapes:
            break
        shapes = wider
    return shapes


def _assume(loop: Operation, shapes: list[Shape]) -> None:
    for values in (loop.results, *(region.entry.arguments for region in loop.regions)):
        for value, operand, shape in zip(values, loop.operands, shapes, strict=True):
            if shape is not None and isinstance(operand.type, TensorType):
                value.type = TensorType(shape, value.type.element)
