"""Make the types of values and functions more precise.

    %0 = "tf.Relu"(%x) : (tensor<4xf32>) -> tensor<*xf32>      =>      ... -> tensor<4xf32>

Constants are evaluated only to learn shapes: no op is replaced by its value. A user that needs the old type
gets a cast. A module without `tf.versions` is left alone, and so is an op that has no rule.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from tfopt.ir import UNKNOWN_LOC, Diagnostic, DictAttr, IntegerAttr, Operation, report
from tfopt.passes.shapes.arguments import parse_shapes, set_argument_shapes
from tfopt.passes.shapes.inference import DEFAULT_SWEEPS, Inference
from tfopt.passes.shapes.visit import visit

_TURNS_PER_FUNCTION = 4
_FRAMES_PER_CALL = 32


def run(
    module: Operation,
    *,
    max_iterations: int = DEFAULT_SWEEPS,
    input_arg_shapes: str = "",
    enable_stablehlo_propagation: bool = False,
) -> None:
    if enable_stablehlo_propagation:
        raise module.error("'enable-stablehlo-propagation' needs StableHLO, which tfopt does not read")
    shapes = parse_shapes(module, input_arg_shapes)
    producer = _producer(module)
    if producer is None:
        return
    functions = [op for op in module.body if op.name == "func.func"]
    main = next((function for function in functions if function.string("sym_name") == "main"), None)
    if shapes and main is None:
        raise module.error("Input shapes provided but no `main` function found.")
    with _room_for_calls(len(functions)):
        if shapes and main and set_argument_shapes(main, shapes):
            Inference(producer, visit, copies_constants=True).process(main)
        inference = Inference(producer, visit, max_iterations)
        if not _drain(inference, [main, *functions] if main else functions):
            raise module.error(
                f"shape inference pass did not reach convergence after {max_iterations} iterations"
            )


def _producer(module: Operation) -> int | None:
    versions = module.attr("tf.versions", DictAttr)
    if versions is None:
        return None
    producer = versions.get("producer")
    if not isinstance(producer, IntegerAttr):
        raise module.error("'tf.versions' needs an integer 'producer'")
    return producer.value


def _drain(inference: Inference, functions: list[Operation]) -> bool:
    """Process the functions, and again those whose callees changed. Say whether all became stable."""
    queue = inference.queue
    queue.update(dict.fromkeys(functions))
    turns = _TURNS_PER_FUNCTION * len(queue)
    while queue:
        function = next(iter(queue))
        if not inference.process(function):
            return False
        del queue[function]
        turns -= 1
        if turns == 0:
            message = "shape inference did not reach stable state after 0 iterations"
            report(Diagnostic(UNKNOWN_LOC, message, "warning"))
            return False
    return True


@contextmanager
def _room_for_calls(depth: int) -> Iterator[None]:
    """A callee is swept in the middle of its caller's sweep, so Python's stack follows the call chain."""
    limit = sys.getrecursionlimit()
    sys.setrecursionlimit(limit + _FRAMES_PER_CALL * depth)
    try:
        yield
    finally:
        sys.setrecursionlimit(limit)
