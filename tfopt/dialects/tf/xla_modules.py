"""The StableHLO module that a `tf.XlaCallModule` holds. It is read if it is text, and not if it is bytecode.

The op calls the module's `main`. If it lists several platforms, `main` takes the index of one first.
"""

from tfopt.dialects.stablehlo.refinement import refine_function
from tfopt.interpreter.policy import Unsupported, require_supported
from tfopt.ir import Diagnostic, Failure, Operation, StringAttr
from tfopt.ir.diagnostic import reporting_to
from tfopt.ir.functions import is_declaration
from tfopt.ir.symbols import SymbolTable
from tfopt.opdefs import Refusal, require
from tfopt.opdefs.verifier import verify
from tfopt.syntax.embedded import parse_embedded


def has_bytecode(op: Operation) -> bool:
    module = op.attr("module", StringAttr)
    return module is not None and module.data.startswith(b"ML\xefR")


def main_of(op: Operation) -> Operation:
    """`main`, in a module that is read anew. Raises `Refusal`, or `Unsupported` for bytecode."""
    if has_bytecode(op):
        raise Unsupported("holds its module as MLIR bytecode, which tfopt does not read")
    try:
        main = SymbolTable(parse_embedded(op.string("module", ""))).function("main")
    except Diagnostic as error:
        raise Refusal(f"holds a module that is not valid: {error.message}") from None
    if main is None or is_declaration(main) or len(main.regions[0].blocks) > 1:
        raise Refusal("holds a module with no function 'main' of one block")
    types = *main.body.argument_types, *main.body.terminator.operand_types
    require_supported(all(type.rank is not None for type in types), "tokens or unranked tensors in 'main'")
    takes, gives = len(main.body.arguments) - _takes_platform(op), len(main.body.terminator.operands)
    fits = (takes, gives) == (len(op.operands), len(op.results))
    require(fits, f"holds a 'main' that takes {takes} values and gives {gives}, unlike the op")
    return main


def _takes_platform(op: Operation) -> bool:
    return len(op.strings("platforms") or ()) > 1


def platform_arguments(op: Operation) -> list[int]:
    """What `main` takes before the op's operands, to run on a CPU."""
    platforms = [name.upper() for name in op.strings("platforms") or ()]
    require_supported(
        "CPU" in platforms or not _takes_platform(op), "several platforms, none of them the CPU"
    )
    return [platforms.index("CPU")] if _takes_platform(op) else []


def refined_main_of(op: Operation) -> Operation:
    """Like `main_of`, with its calls inlined, and the shapes that follow from the op's operands."""
    main = main_of(op)
    try:
        refine_function(main, [*main.body.argument_types[: _takes_platform(op)], *op.operand_types])
        with reporting_to(lambda _: None):
            verify(main)
    except (Refusal, Diagnostic, Failure) as error:
        reason = error.message if isinstance(error, Diagnostic) else str(error)
        raise Refusal(f"holds a module that does not fit its operands: {reason}") from None
    return main
