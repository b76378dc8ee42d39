"""Erase dead ops, fold, and apply the rewrite rules of each op's dialect, first op first.

    %0 = "tf.Neg"(%x)
    %1 = "tf.Sub"(%y, %0)      =>      %1 = "tf.AddV2"(%y, %x)

Constants are merged and hoisted. Rounds repeat until one changes nothing, or `max-iterations` is reached.
"""

from collections.abc import Sequence

from tfopt.errors import Error, suggestion
from tfopt.ir import Operation
from tfopt.rewrite.cse import merge_common_ops
from tfopt.rewrite.driver import Changes, apply_greedily
from tfopt.rewrite.rule_set import CanonicalRules, canonical_rule_names


def run(
    op: Operation,
    *,
    top_down: bool = True,
    region_simplify: str = "normal",
    max_iterations: int = 10,
    max_num_rewrites: int = -1,
    test_convergence: bool = False,
    cse_between_iterations: bool = False,
    disable_patterns: Sequence[str] = (),
    enable_patterns: Sequence[str] = (),
) -> bool:
    changes = Changes()
    converged = apply_greedily(
        op,
        _chosen_rules(disable_patterns, enable_patterns),
        top_down=top_down,
        region_simplify=region_simplify,
        max_iterations=max_iterations,
        max_num_rewrites=max_num_rewrites,
        after_round=merge_common_ops if cse_between_iterations else None,
        changes=changes,
    )
    if test_convergence and not converged:
        raise op.error(f"canonicalization did not converge within max-iterations={max_iterations}")
    return changes.any


def _chosen_rules(disabled: Sequence[str], enabled: Sequence[str]) -> CanonicalRules:
    if not disabled and not enabled:
        return CanonicalRules()
    known = canonical_rule_names()
    for name in (*disabled, *enabled):
        if name not in known:
            hint = suggestion(name, known) or f"; it has {', '.join(known)}"
            raise Error(f"'canonicalize' has no pattern '{name}'{hint}")
    return CanonicalRules(lambda name: name not in disabled and (name in enabled or not enabled))
