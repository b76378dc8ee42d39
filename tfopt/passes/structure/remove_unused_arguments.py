"""Drop the arguments that a private function ignores, and the results that only hand an argument back.

    func.func private @f(%a, %b, %c) {              func.func private @f(%a) {
      %0 = "tf.Neg"(%a)                    =>         %0 = "tf.Neg"(%a)
      return %0, %b                                   return %0

Callers use the operand in place of such a result. There is one sweep, so an argument that is only passed on
to another call stays. A function that anything but a call names, such as a `tf.If`, keeps its signature.
"""

from collections import Counter
from typing import NamedTuple

from tfopt.analysis.calls import callee_reference
from tfopt.analysis.references import named_outside_calls
from tfopt.dialects.tf.cast_insertion import cast_to
from tfopt.dialects.tf.identities import accepts_any_type
from tfopt.ir import Builder, Operation, functions
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs.interfaces import is_call, passed_offset, passed_operands
from tfopt.rewrite.dropping_results import without

_RETURNS = ("func.return", "ml_program.return")


class _Trimming(NamedTuple):
    forwarded: dict[int, int]
    """For each result to drop, the argument that it repeats."""
    unused: set[int]


def run(module: Operation) -> bool:
    symbols = SymbolTables()
    fixed = named_outside_calls(module, symbols)
    calls = []
    for call in filter(is_call, module.walk(post_order=True)):
        if callee := symbols.lookup(call, callee_reference(call)):
            calls.append((call, callee))
            if not _fits(call, callee):
                fixed.add(callee)
    trimmings = {
        function: _trim_function(function)
        for function in module.walk("func.func", "ml_program.func")
        if function.string("sym_visibility") == "private"
        and not functions.is_declaration(function)
        and function not in fixed
    }
    for call, callee in calls:
        if callee in trimmings:
            _trim_call(call, trimmings[callee])
    return any(forwarded or unused for forwarded, unused in trimmings.values())


def _fits(call: Operation, callee: Operation) -> bool:
    """Some call ops are valid whatever their callee takes and returns."""
    if not callee.has_attr("function_type"):
        return False
    type = functions.type_of(callee)
    return len(passed_operands(call)) == len(type.inputs) and len(call.results) == len(type.results)


def _trim_function(function: Operation) -> _Trimming:
    entry = function.body
    returns = [block.terminator for block in function.regions[0].blocks if block.terminator.name in _RETURNS]
    forwarded = {
        index: value.index
        for index, (value, *others) in enumerate(zip(*[each.operands for each in returns], strict=True))
        if value.op is None and value.block is entry and all(other is value for other in others)
    }
    counts = Counter(forwarded.values())
    unused = {
        argument.index for argument in entry.arguments if len(argument.uses()) == counts[argument.index]
    }
    for each in returns:
        if each.name != "func.return":  # `erase_results` edits those
            each.set_operands(without(each.operands, forwarded))
    functions.erase_results(function, forwarded)
    functions.erase_arguments(function, unused)
    return _Trimming(forwarded, unused)


def _trim_call(call: Operation, trimming: _Trimming) -> None:
    offset = passed_offset(call)
    for index, argument in trimming.forwarded.items():
        result, operand = call.results[index], call.operands[offset + argument]
        result.replace_uses(operand, only=None if operand.type is result.type else accepts_any_type)
        if result.has_uses():
            result.replace_uses(cast_to(Builder.before(call), operand, result.type))
    call.erase_results(trimming.forwarded)
    call.set_operands(without(call.operands, {offset + index for index in trimming.unused}))
