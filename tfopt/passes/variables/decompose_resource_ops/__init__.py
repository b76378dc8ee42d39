"""Spell optimizers, scatters, gathers and other compound variable ops as reads, arithmetic and writes.

    "tf.AssignAddVariableOp"(%v, %x)     =>     %0 = "tf.ReadVariableOp"(%v)
                                                %1 = "tf.AddV2"(%0, %x)
                                                "tf.AssignVariableOp"(%v, %1)

An update is then no longer atomic. So in a model it stays as it is while other islands may run beside it; run
`-tf-executor-to-functional-conversion` first. An op whose operands do not broadcast stays too. Ops are also
folded, and erased if dead.
"""

from tfopt.ir import Operation
from tfopt.passes.variables.decompose_resource_ops import accesses, optimizers
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rule_set import RuleSet

RULES = RuleSet(accesses.RULES, optimizers.RULES)


def run(function: Operation) -> bool:
    if not apply_greedily(function, RULES):
        raise function.error("Resource ops decomposition did not converge")
    return True
