"""Evaluate weights that are expressions of constants, however large, within the caps of the evaluators."""

from tfopt.dialects.tf.einsum_equations import is_dot_like
from tfopt.interpreter.evaluation import evaluate, is_evaluable
from tfopt.interpreter.kernels import has_kernel
from tfopt.ir import Attribute, ElementsAttr, Operation, Value
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

_WEIGHTS = {
    **dict.fromkeys(("tf.Conv2D", "tf.Conv3D", "tf.DepthwiseConv2dNative"), 1),
    **dict.fromkeys(("tf.MatMul", "tf.BatchMatMul", "tf.Einsum"), 1),
    "tf.Gather": 0,
}


class WeightFolder:
    def __init__(self) -> None:
        self.rules = RuleSet()
        self.rules.on(*_WEIGHTS)(self.fold_weights)
        self._variable: set[Operation] = set()

    def forget(self, function: Operation) -> bool:
        """What depended on an argument in one round may not in the next."""
        self._variable.clear()
        return False

    def fold_weights(self, op: Operation, rewriter: Rewriter) -> Outcome:
        if op.name == "tf.Einsum" and (len(op.operands) != 2 or not is_dot_like(op.string("equation", ""))):
            return None
        weights = op.operands[_WEIGHTS[op.name]]
        steps = None if weights.defined_by("tf.Const") else self._expression(weights)
        values = _evaluated(steps) if steps else None
        constant = values[weights] if values else None
        if not isinstance(constant, ElementsAttr) or weights.op is None:
            return None
        op.set_operand(_WEIGHTS[op.name], rewriter.after(weights.op, weights.op.where).const(constant))
        rewriter.modified(op)
        return EDITED

    def _expression(self, root: Value) -> list[Operation] | None:
        """The ops that compute a value, operands first, if all are constants or can be evaluated."""
        done: dict[Operation, None] = {}
        path: dict[Operation, list[Value]] = {}
        value: Value | None = root
        while value is not None or path:
            if value is not None and (op := value.op) not in done:
                if op is None or op in self._variable:
                    self._variable.update(path)
                    return None
                if op in path or not (op.name == "tf.Const" or (is_evaluable(op) and has_kernel(op))):
                    return None
                path[op] = list(op.operands)
            current = next(reversed(path))
            value = None
            if path[current]:
                value = path[current].pop()
            else:
                done[path.popitem()[0]] = None
        return list(done)


def _evaluated(steps: list[Operation]) -> dict[Value, Attribute] | None:
    values: dict[Value, Attribute] = {}
    for op in steps:
        known = [values[operand] for operand in op.operands]
        results = [op.attributes["value"]] if op.name == "tf.Const" else evaluate(op, known)
        if results is None:
            return None
        values.update(zip(op.results, results, strict=True))
    return values
