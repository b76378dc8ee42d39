"""Bringing a function's result types up to date, past the casts that would hide what was learned."""

from tfopt.inference.precision import completed
from tfopt.inference.retyping import Retyper, any_changed
from tfopt.ir import Builder, Operation, functions
from tfopt.opdefs import Trait, has_trait
from tfopt.opdefs.type_rules import cast_compatible


def update_return(retyper: Retyper, function: Operation) -> None:
    """Make the function's type say what it takes and returns."""
    returns = functions.returns_of(function)
    if not returns:
        return
    if len(returns) > 1:
        raise returns[1].error("shape inference needs a function to have at most one return")
    (terminator,) = returns
    if any_changed(_bypass_cast(retyper, terminator, index) for index in range(len(terminator.operands))):
        retyper.edits += 1
        retyper.queue_callers(function)
    if terminator.operand_types != functions.type_of(function).results:
        functions.set_type(function, function.body.argument_types, terminator.operand_types)
        retyper.edits += 1


def _bypass_cast(retyper: Retyper, terminator: Operation, index: int) -> bool:
    """Return a cast's input, or a more precise cast of it."""
    cast = terminator.operands[index].op
    if cast is None or not has_trait(cast, Trait.CastOpInterface):
        return False
    source = cast.operands[0]
    old = cast.result.type
    type = completed(old, source.type)
    if type is old:
        return False
    is_exact = type is source.type and cast_compatible(type, old)
    returned = source if is_exact else retyper.build_cast(Builder.before(terminator), source, type, cast)
    if returned is None:
        raise terminator.error(f"shape inference cannot cast result {index} to {type}")
    terminator.set_operand(index, returned)
    if not cast.has_uses():
        cast.erase()
    return True
