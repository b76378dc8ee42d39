"""Replace each tf.MlirPassthroughOp with the body of `@main` in the module that it holds as a string.

    "tf.MlirPassthroughOp"(%x) {mlir_module = "func.func @main(%a) { tf.Neg(%a) }"}     =>     "tf.Neg"(%x)

An op whose module does not fit is reported and left in place; that does not fail the pass.
"""

from tfopt.ir import Builder, Diagnostic, Operation, Value, clone, report
from tfopt.ir.functions import type_of
from tfopt.ir.symbols import SymbolTable
from tfopt.syntax.embedded import parse_embedded


def run(function: Operation) -> bool:
    passthroughs = function.walk("tf.MlirPassthroughOp")
    for op in passthroughs:
        try:
            main = _entry_point(op)
        except Diagnostic as error:
            report(error)
            continue
        mapping: dict[Value, Value] = dict(zip(main.body.arguments, op.operands, strict=True))
        builder = Builder.before(op)
        for inner in main.body.ops()[:-1]:
            builder.insert(clone(inner, mapping))
        op.replace_with([mapping[value] for value in main.body.terminator.operands])
    return bool(passthroughs)


def _entry_point(op: Operation) -> Operation:
    main = SymbolTable(_attached_module(op)).function("main")
    if main is None:
        raise op.error("MLIR Opaque Op expects a main() entry point")
    type = type_of(main)
    for ours, theirs, have, want in (
        ("operands", "args", len(op.operands), len(type.inputs)),
        ("results", "results", len(op.results), len(type.results)),
    ):
        if have != want:
            raise op.error(
                f"mismatch between MLIR Opaque Op number of {ours} ({have}) "
                f"and main() entry point in the module ({want} {theirs})"
            )
    if len(main.regions[0].blocks) != 1 or main.body.terminator.name != "func.return":
        raise op.error("MLIR Opaque Op expects a main() entry point with a single block")
    return main


def _attached_module(op: Operation) -> Operation:
    try:
        return parse_embedded(op.string("mlir_module", ""), "mlir_module")
    except Diagnostic as cause:
        raise op.error(f"could not parse attached MLIR module: {cause.place()}: {cause.message}") from None
