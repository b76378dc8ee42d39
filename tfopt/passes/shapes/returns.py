"""Bringing a function's result types up to date, past the casts that would hide what was learned."""

from tfopt.ir import Builder, Operation, functions
from tfopt.opdefs.type_rules import cast_compatible
from tfopt.passes.shapes.precision import completed
from tfopt.passes.shapes.retyping import Retyper, any_changed, build_cast


def update_return(retyper: Retyper, function: Operation) -> None:
    """Make the function's type say what it takes and returns."""
    returns = functions.returns_of(function)
    if not returns:
        return
    if len(returns) > 1:
        raise returns[1].error("shape inference needs a function to have at most one return")
    (terminator,) = returns
    if any_changed(_bypass_cast(terminator, index) for index in range(len(terminator.operands))):
        retyper.edits += 1
        retyper.queue_callers(function)
    if terminator.operand_types != functions.type_of(function).results:
        functions.set_type(function, function.body.argument_types, terminator.operand_types)
        retyper.edits += 1


def _bypass_cast(terminator: Operation, index: int) -> bool:
    """Return a cast's input, or a more precise cast of it."""
    cast = terminator.operands[index].defined_by("tf.Cast", "tensor.cast")
    if cast is None:
        return False
    source = cast.operands[0]
    old = cast.result.type
    type = completed(old, source.type)
    if type is old:
        return False
    is_exact = type is source.type and cast_compatible(type, old)
    returned = source if is_exact else build_cast(Builder.before(terminator), source, type)
    if returned is None:
        raise terminator.error(f"shape inference cannot cast result {index} to {type}")
    if returned is not source and returned.op is not None and cast.flag("Truncate"):
        returned.op.attributes |= cast.attributes.only("Truncate")
    terminator.set_operand(index, returned)
    if not cast.has_uses():
        cast.erase()
    return True
