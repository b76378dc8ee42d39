"""The greedy and conversion drivers, CSE and the inliner. They know no op by name, and load only if used.

A dialect adds a rule to `-canonicalize` with `Dialect.rewrite`. A pass keeps its own in a `RuleSet`:

    RULES = RuleSet()

    @RULES.on("tf.Sub")
    def sub_of_neg(op: Operation, rewriter: Rewriter) -> Outcome:
        match op.operands:
            case [x, Result("tf.Neg", [y])]:
                return rewriter.create("tf.AddV2", x, y, like=op)
        return None

    converged = apply_greedily(function, RULES)
"""
