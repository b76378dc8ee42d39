"""Make the types of values and functions more precise.

    %0 = "tf.Relu"(%x) : (tensor<4xf32>) -> tensor<*xf32>      =>      ... -> tensor<4xf32>

Constants are evaluated only to learn shapes: no op is replaced by its value. A user that needs the old type
gets a cast. A module without `tf.versions` is left alone, and so is an op that has no rule.
"""

from contextlib import suppress
from functools import partial

from tfopt.dialects.tf.cast_insertion import build_cast
from tfopt.dialects.tf.declared_facts import DeclaredFacts
from tfopt.inference.solver import DEFAULT_SWEEPS, Solver, room_for_calls
from tfopt.interpreter.policy import DECLINES
from tfopt.ir import DictAttr, IntegerAttr, Operation
from tfopt.ir.functions import type_of
from tfopt.passes.shapes.arguments import parse_shapes, set_argument_shapes
from tfopt.passes.shapes.declared_variables import settle_variable_shapes
from tfopt.syntax import to_text


def run(
    module: Operation,
    *,
    max_iterations: int = DEFAULT_SWEEPS,
    input_arg_shapes: str = "",
    enable_stablehlo_propagation: bool = False,
) -> bool:
    shapes = parse_shapes(module, input_arg_shapes)
    producer = _producer(module)
    if producer is None:
        return False
    infer = partial(_infer, producer=producer, shapes=shapes, max_iterations=max_iterations)
    settle_variable_shapes(module, infer)
    infer(module)
    for op in module.walk("tf.XlaCallModule") if enable_stablehlo_propagation else ():
        _store_refined_module(op)
    return True


def _store_refined_module(op: Operation) -> None:
    """A module that is bytecode, has no unknown sizes or does not fit the operands stays as it is."""
    from tfopt.dialects.tf.xla_modules import main_of, refined_main_of

    with suppress(*DECLINES):
        main = refined_main_of(op)
        if main.parent and type_of(main) is not type_of(main_of(op)):
            op.set_attr("module", to_text(main.parent))


def _infer(
    module: Operation, producer: int, shapes: list[tuple[int | None, ...]], max_iterations: int
) -> None:
    functions = [op for op in module.body if op.name == "func.func"]
    main = next((function for function in functions if function.string("sym_name") == "main"), None)
    if shapes and main is None:
        raise module.error("Input shapes provided but no `main` function found.")
    with room_for_calls(len(functions)):
        if shapes and main and set_argument_shapes(main, shapes):
            Solver(DeclaredFacts(producer), build_cast, copies_constants=True).process(main)
        solver = Solver(DeclaredFacts(producer), build_cast, max_iterations)
        if not solver.solve([main, *functions] if main else functions):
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
