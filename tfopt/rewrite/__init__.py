"""The greedy driver, and edits that several passes share. A pass loads only the modules that it names.

RULES = RuleSet()

@RULES.on("tf.Sub")
def sub_of_neg(op: Operation, rewriter: Rewriter) -> Outcome:
    match op.operands:
        case [x, Result("tf.Neg", [y])]:
            return rewriter.create("tf.AddV2", x, y, like=op)
    return None

converged = apply_greedily(function, RULES)
"""
