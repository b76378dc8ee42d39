"""The greedy driver: erase, fold and rewrite ops until nothing changes."""

from collections.abc import Callable, Container, Sequence
from itertools import count

from tfopt.interpreter.folding import fold
from tfopt.interpreter.folds import Replacements
from tfopt.ir import Operation, Region, Value
from tfopt.opdefs import Hook
from tfopt.opdefs.queries import names_a_constant
from tfopt.rewrite.constants import ConstantPool, materialize
from tfopt.rewrite.dead_ops import is_dead
from tfopt.rewrite.region_cleanup import erase_dead_code, erase_unreachable_blocks, simplify_blocks
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Rule, Rules, RuleSet
from tfopt.rewrite.worklist import Worklist

NO_LIMIT = -1

RESTORE_TYPES: Hook[Callable[[Operation], None]] = Hook("restoring types", "folded_types")
"""Gives the operands of a terminator the types that its parent declares, after folds have changed them."""


class Changes:
    """Tells a pass whether the driver edited anything, so that it need not be verified otherwise."""

    any = False


def apply_greedily(
    root: Operation,
    rules: Rules | None = None,
    *,
    top_down: bool = False,
    region_simplify: str = "aggressive",
    max_iterations: int = 10,
    max_num_rewrites: int = NO_LIMIT,
    after_round: Callable[[Operation], bool] | None = None,
    unfolded: Container[str] = (),
    changes: Changes | None = None,
) -> bool:
    """Simplify what is inside `root`, and return whether that converged. The defaults are MLIR's.

    A round merges and hoists constants, and then visits each op, last first unless `top_down`. The op is
    erased if dead, else folded, else given to its rules; ops that this affects are visited next. Last comes
    `region_simplify`: `normal` removes dead code and unreachable blocks, `aggressive` also merges equal
    blocks, and `disabled` does neither. `after_round` may do more, and returns whether it changed anything.
    The ops named in `unfolded` are never folded. Afterwards, `changes.any` says whether anything was edited.
    """
    converged, has_changed = True, False
    for region in root.regions:
        for number in count():
            if number == max_iterations:
                converged = converged and number == 0
                break
            round = _Round(root, region, rules or RuleSet(), unfolded)
            changed = round.run(top_down, region_simplify, max_num_rewrites)
            changed |= after_round is not None and after_round(root)
            if changes is not None:
                changes.any |= changed or round.constants.has_moved
            if not changed:
                break
            has_changed = True
    if has_changed:
        restore_types(root)
    return converged


def apply_in_sweeps(root: Operation, rules: Rules) -> None:
    """Give each op inside `root` a turn, inner ops first, and again until nothing changes.

    New ops wait for the next sweep. Constants are neither moved nor merged, and nothing outside is erased.
    """
    for region in root.regions:
        while _Round(root, region, rules).sweep():
            pass


def restore_types(root: Operation) -> None:
    ops = root.walk()
    hooks = {name: hook for name in {op.name for op in ops} if (hook := RESTORE_TYPES.find(name))}
    for op in ops:
        if op.name in hooks:
            hooks[op.name](op)


class _Round:
    def __init__(self, root: Operation, region: Region, rules: Rules, unfolded: Container[str] = ()) -> None:
        self._unfolded = unfolded
        self._region = region
        self._rules = rules
        self._worklist = Worklist(root)
        self._rewriter = Rewriter(root, self._worklist)
        self.constants = ConstantPool(self._rewriter)

    def run(self, top_down: bool, region_simplify: str, max_num_rewrites: int) -> bool:
        """Return whether anything changed, apart from the placing of constants."""
        has_branches = self._scan(top_down)
        changed = has_branches and erase_unreachable_blocks(self._region, self._rewriter)
        changed |= self._drain(max_num_rewrites)
        if region_simplify == "disabled":
            return changed
        if has_branches:
            return simplify_blocks(self._region, self._rewriter, region_simplify == "aggressive") or changed
        if changed:  # otherwise every op has just been seen to be live
            erase_dead_code(self._region)
        return changed

    def sweep(self) -> bool:
        """Return whether anything changed. Dead chains go at the end, lest each link take a sweep."""
        changed = False
        for op in self._region.walk(post_order=True):
            if op.block is None:
                continue
            if is_dead(op):
                self._rewriter.erase(op)
                changed = True
            elif (folded := fold(op)) is not None and self._apply_fold(op, folded):
                changed = True
            else:
                changed |= self._apply_rules(op, self._rules.rules_for(op.name))
        for op in reversed(self._region.walk(post_order=True)):
            if is_dead(op):
                self._rewriter.erase(op)
        return changed

    def _scan(self, top_down: bool) -> bool:
        """Place the constants and fill the worklist. Return whether any region has several blocks."""
        push, push_alone = self._worklist.push, self._worklist.push_alone
        has_branches = len(self._region.blocks) > 1
        pushed_block = None
        for op in self._region.walk(post_order=not top_down):
            if names_a_constant(op.name):
                if self.constants.place(op):
                    push(op)
            elif op.block is pushed_block:
                push_alone(op)
            else:
                push(op)
                pushed_block = op.block
            for region in op.regions:
                has_branches |= len(region.blocks) > 1
        if top_down:
            self._worklist.reverse()
        return has_branches

    def _drain(self, rewrites_left: int) -> bool:
        rules_for, unfolded = self._rules.rules_for, self._unfolded
        changed = False
        while True:  # Python 3.11 optimises no loop that has a condition
            op = self._worklist.pop() if rewrites_left else None
            if op is None:
                return changed
            if not (op.results and op.results[0]._uses) and is_dead(op):
                self._rewriter.erase(op)
            elif op.name not in unfolded and (new := fold(op)) is not None and self._apply_fold(op, new):
                pass
            elif (rules := rules_for(op.name)) and self._apply_rules(op, rules):
                rewrites_left -= 1
            else:
                continue
            changed = True

    def _apply_fold(self, op: Operation, folded: Replacements) -> bool:
        if any(each in op.results for each in folded):  # a graph region allows a cycle
            return False
        if not folded:
            self._rewriter.modified(op)
            return True
        builder = self._rewriter.before(op, op.where)
        values = [
            each if isinstance(each, Value) else materialize(builder, op, each, result.type)
            for each, result in zip(folded, op.results, strict=True)
        ]
        self._rewriter.replace(op, values)
        return True

    def _apply_rules(self, op: Operation, rules: Sequence[Rule]) -> bool:
        rewriter = self._rewriter
        for rule in rules:
            rewriter.start(op)
            outcome = rule(op, rewriter)
            if outcome is not None:
                if outcome is not True:
                    self._rewriter.replace(op, [outcome] if isinstance(outcome, Value) else outcome)
                return True
        return False
