"""Turn each `tfr.call` of an op with a signature, a `tfr.func` without a body, into that op.

    tfr.func @tf__my_add_(!tfr.tensor<T>, !tfr.tensor<T>) -> !tfr.tensor<T> attributes {T}

    %1 = tfr.call @tf__my_add(%a, %b)      =>      %1 = "tf.MyAdd"(%x, %y)

The operands must be casts of tensors, lists of those, or constants, which become attributes. The results have
the element types that the signature's keys give, and unknown ranks. A call that does not fit stays.
"""

from tfopt.dialects.tfr import CALL
from tfopt.ir import NO_ATTRIBUTES, Operation
from tfopt.ir.diagnostic import report
from tfopt.passes.composition.library import Compositions, functions_with_libraries
from tfopt.passes.composition.prototypes import declared_prototype
from tfopt.passes.composition.raising import BoundCall, Unraisable, UnresolvedKey, is_ready
from tfopt.passes.composition.simplifier import simplify
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet


def run(root: Operation) -> bool:
    for function, library in functions_with_libraries(root):
        simplify(function, _rules(library), only_present=True)
    return True


def _rules(library: Compositions) -> RuleSet:
    rules = RuleSet()
    reported: set[Operation] = set()

    @rules.on(CALL)
    def raise_call(call: Operation, rewriter: Rewriter) -> Outcome:
        prototype = declared_prototype(call, library)
        if prototype is None or not is_ready(call):
            return None
        try:
            bound = BoundCall(call, prototype, NO_ATTRIBUTES)
        except Unraisable as reason:
            if isinstance(reason, UnresolvedKey) and call not in reported:
                reported.add(call)
                report(call.error(str(reason)))
            return None
        builder = rewriter.before(call)
        return bound.replacements(builder, bound.create(builder, bound.attributes))

    return rules
