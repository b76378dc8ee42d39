"""Remove what only training, debugging or placement needs.

    "tf.Assert"(%ok)
    %0 = "tf.CheckNumerics"(%x)
    %1 = "tf.StopGradient"(%0)                =>      %2 = "tf.Relu"(%x)
    %2 = "tf.Relu"(%1) {device = "/GPU:0"}

Assertions, prints, summaries and identities go, and so do devices, colocation and hints for gradients or XLA.
Then goes all that the results and the other effects do not need, even if it is carried round a loop.
"""

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.cast_insertion import restore_operand_types
from tfopt.dialects.tf_device import LAUNCHERS
from tfopt.ir import Builder, Operation, functions
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.type_rules import drop_ref, drop_subtypes
from tfopt.passes.deployment.pruning import erase_unneeded
from tfopt.passes.deployment.straightening import straight_functions

_FORWARDERS = frozenset(
    f"tf.{name}"
    for name in (
        *(
            "Identity",
            "IdentityN",
            "StopGradient",
            "PreventGradient",
            "Snapshot",
            "DeepCopy",
            "GuaranteeConst",
        ),
        *("CheckNumerics", "CheckNumericsV2", "DebugIdentity", "DebugIdentityV2", "DebugGradientIdentity"),
        *("Print", "XlaSharding"),
    )
)
_REPORTERS = frozenset({"tf.Assert", "tf.PrintV2", "tf.NoOp"})
_HINTS = (
    *("_class", "_gradient_op_type", "_XlaCompile", "_XlaScope", "_XlaSeparateCompiledGradients"),
    *("_XlaSharding", "_num_original_outputs", "_read_only_resource_inputs", "_stateful_parallelism"),
    *("_collective_manager_ids", "_has_manual_control_dependencies"),
)


def run(module: Operation) -> bool:
    for function in straight_functions(module):
        for op in function.regions[0].walk():
            if is_idle(op):
                op.replace_with(op.operands[: len(op.results)])
            elif op.name in _REPORTERS or (TF.family_of(op.name) == "summaries" and not op.results):
                op.erase()
            else:
                op.remove_attr(
                    *_HINTS, *(["device"] if op.string("device") and op.name not in LAUNCHERS else [])
                )
        erase_unneeded(function)
        settle_result_types(function)
    follow_callees(module)
    return True


def is_idle(op: Operation) -> bool:
    """Whether each result is the operand in its place, for all that inference cares."""
    if op.name == "tf.Cast":
        return drop_subtypes(op.operands[0].type.element) is drop_subtypes(op.result.type.element)
    passed = op.operand_types[: len(op.results)] if op.name in _FORWARDERS else ()
    return bool(passed) and len(passed) == len(op.results) and all(drop_ref(each) is each for each in passed)


def settle_result_types(function: Operation) -> None:
    """The function returns what its values are, with no identity or cast to keep a vaguer type."""
    ends = functions.returns_of(function)
    for end in ends:
        if len(ends) > 1:  # they must agree
            restore_operand_types(end, functions.type_of(function).results)
            continue
        for value in end.operands:
            if value.op and value.op.block and is_idle(value.op):
                value.op.replace_with(value.op.operands[: len(value.op.results)])
    functions.update_type(function)
    symbols = SymbolTables()
    for call in function.walk("func.call"):  # it takes nothing but the types that its callee declares
        if callee := symbols.function(call, call.attr("callee")):
            restore_operand_types(call, functions.type_of(callee).inputs)


def follow_callees(module: Operation) -> None:
    """Once result types are settled, each `func.call` gives those of its callee. Its users see no change."""
    symbols = SymbolTables()
    for call in module.walk("func.call"):
        callee = symbols.function(call, call.attr("callee"))
        for result, type in zip(
            call.results, functions.type_of(callee).results if callee else (), strict=False
        ):
            if result.type is not type:
                uses, old, result.type = result.uses(), result.type, type
                copy = Builder.after(call, call.where).value("tf.Identity", [result], old) if uses else result
                for user, index in uses:
                    user.set_operand(index, copy)
