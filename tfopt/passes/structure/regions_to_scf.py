"""Turn `tf.IfRegion` and `tf.WhileRegion` into the structured control flow of the `scf` dialect.

    %0 = "tf.IfRegion"(%c) ({               %extracted = tensor.extract %c[]
      "tf.Yield"(%a)               =>       %0 = scf.if %extracted {
    }, ...                                    scf.yield %a

`scf` needs identical types where TensorFlow takes compatible ones, so casts are added, and a loop variable
whose shape may change gets a type that covers all its shapes. The module is folded, and loses its dead ops.
"""

from tfopt.dialects.tf.cast_insertion import cast, cast_to
from tfopt.ir import I1, Block, Operation, TensorType, Type
from tfopt.opdefs import Trait, has_trait
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

RULES = RuleSet()


def run(module: Operation) -> bool:
    apply_greedily(module, RULES)
    return True


@RULES.on("tf.IfRegion")
def if_region(op: Operation, rewriter: Rewriter) -> Outcome:
    condition = rewriter.create("tensor.extract", op.operands[0], type=I1)
    converted = rewriter.before(op).op("scf.if", [condition], op.result_types, regions=op.regions)
    for region in converted.regions:
        last = region.entry.terminator
        end = rewriter.before(last, last.where)
        end.op("scf.yield", [cast(end, *pair) for pair in zip(last.operands, op.result_types, strict=True)])
        rewriter.erase(last)
    return converted.results


@RULES.on("tf.WhileRegion")
def while_region(op: Operation, rewriter: Rewriter) -> Outcome:
    condition, body = (region.entry for region in op.regions)
    types = [_carried_type(op, index) for index in range(len(op.operands))]
    outside = rewriter.before(op)
    inputs = [cast_to(outside, *pair) for pair in zip(op.operands, types, strict=True)]
    converted = outside.op("scf.while", inputs, types, regions=op.regions)
    for block in (condition, body):
        _retype_arguments(block, converted, rewriter)

    last = condition.terminator
    end = rewriter.before(last, last.where)
    end.op("scf.condition", [end.value("tensor.extract", last.operands[:1], I1), *condition.arguments])
    rewriter.erase(last)

    last = body.terminator
    end = rewriter.before(last, last.where)
    end.op("scf.yield", [cast_to(end, *pair) for pair in zip(last.operands, types, strict=True)])
    rewriter.erase(last)
    return [cast_to(outside, *pair) for pair in zip(converted.results, op.result_types, strict=True)]


def _carried_type(loop: Operation, index: int) -> Type:
    """The most precise type that holds both for the first value of a loop variable and for the later ones."""
    body = loop.regions[1].entry
    first, later = loop.operands[index].type, body.terminator.operands[index].type
    if first is later or body.terminator.operands[index] is body.arguments[index]:
        return first
    element = first.element if first.element is later.element else body.arguments[index].type.element
    if first.shape is None or later.shape is None or first.rank != later.rank:
        return TensorType(None, element)
    return TensorType([a if a == b else None for a, b in zip(first.shape, later.shape, strict=True)], element)


def _retype_arguments(block: Block, loop: Operation, rewriter: Rewriter) -> None:
    """Users that need an argument's old type get it through a cast."""
    assert block.first is not None
    start = rewriter.before(block.first)
    for argument, type in zip(block.arguments, loop.result_types, strict=True):
        old, uses = argument.type, argument.uses()
        argument.type, argument.where = type, loop.where
        strict = [(user, index) for user, index in uses if not has_trait(user, Trait.TakesRefinedOperands)]
        restored = cast_to(start, argument, old) if strict else argument
        for user, index in strict:
            user.set_operand(index, restored)
        for user, _ in uses:
            rewriter.modified(user)
