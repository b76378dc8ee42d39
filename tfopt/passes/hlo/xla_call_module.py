"""Replace each tf.XlaCallModule by the StableHLO ops of the module that it holds as text.

    %0 = "tf.XlaCallModule"(%x) <{module = "... stablehlo.sine ..."}>      =>      %0 = stablehlo.sine %x

Calls and composites in the module are inlined, and its symbolic sizes take those of the operands. Of several
platforms, the CPU is chosen. A module in MLIR bytecode, as jax2tf writes it, is an error, and so is one that
calls back into TensorFlow.
"""

from tfopt.dialects.stablehlo import STABLEHLO
from tfopt.dialects.tf.cast_insertion import build_cast
from tfopt.dialects.tf.xla_modules import platform_arguments, refined_main_of
from tfopt.interpreter.policy import Unsupported, require_supported
from tfopt.ir import Builder, Operation, Type, Value
from tfopt.ir.diagnostic import attempt_each
from tfopt.ir.symbols import symbol_uses
from tfopt.opdefs import Refusal, require
from tfopt.opdefs.type_rules import cast_compatible
from tfopt.rewrite.op_builder import OpBuilder


def run(module: Operation) -> bool:
    calls = module.walk("tf.XlaCallModule")
    attempt_each(_inline_or_fail, calls)
    return bool(calls)


def _inline_or_fail(op: Operation) -> None:
    try:
        inline_module(op)
    except (Refusal, Unsupported) as error:
        raise op.op_error(str(error)) from None


def inline_module(op: Operation) -> None:
    """Raises `Refusal` or `Unsupported`, and then nothing has changed."""
    main, leading = refined_main_of(op), platform_arguments(op)
    require_supported(not op.attr("function_list") and not symbol_uses(main), "a module that names functions")
    *ops, terminator = main.body.ops()
    for given, declared in zip(terminator.operand_types, op.result_types, strict=True):
        require(cast_compatible(given, declared), f"holds a 'main' that gives '{given}' for '{declared}'")
    builder = Builder.before(op)

    def as_type(value: Value, type: Type) -> Value:
        return value if value.type is type else build_cast(builder, value, type) or value

    platform = [OpBuilder(STABLEHLO, builder).scalar(index, like=main.body.arguments[0]) for index in leading]
    for argument, value in zip(main.body.arguments, [*platform, *op.operands], strict=True):
        argument.replace_uses(as_type(value, argument.type))
    for inner in main.regions[0].walk():
        inner.where = op.where
    for inner in ops:
        inner.move_before(op)
    results = list(map(as_type, terminator.operands, op.result_types))
    terminator.erase()
    op.replace_with(results)
