"""Show in remarks what must be known of each operand, given what must be known of the function's results.

    func.func @f(%x) -> (tensor<?xf32> {tf.constraint = "value"}) {
      %0 = "test.OpA"(%x)        =>        remark: operand #0 constrained to: shape

The constraints are `rank`, `shape` and `value`, from weakest to strongest. Only `test.OpA` and `test.OpB` can
pass one on; at any other op an error is shown, and the pass goes no further. The IR does not change.
"""

from tfopt.ir import Operation, StringAttr, Value, functions, report

_STRENGTHS = {None: 0, "rank": 1, "shape": 2, "value": 3}

_POLICIES: dict[str, dict[str | None, str]] = {
    "test.OpA": {"value": "shape", "shape": "rank"},
    "test.OpB": {"value": "shape"},
}
"""What each op needs of its first operand, by the constraint on its first result."""


def run(function: Operation) -> bool:
    constraints = _of_results(function)
    _propagate(function, constraints)
    for user in function.regions[0].walk():
        for index, operand in enumerate(user.operands):
            if operand in constraints:
                user.remark(f"operand #{index} constrained to: {constraints[operand]}")
    return False


def _strengthen(constraints: dict[Value, str], value: Value, constraint: str) -> bool:
    is_stronger = _STRENGTHS[constraint] > _STRENGTHS[constraints.get(value)]
    if is_stronger:
        constraints[value] = constraint
    return is_stronger


def _of_results(function: Operation) -> dict[Value, str]:
    constraints: dict[Value, str] = {}
    returns = functions.returns_of(function)
    for index, attributes in enumerate(functions.result_attributes(function)):
        if isinstance(constraint := attributes.get("tf.constraint"), StringAttr):
            if constraint.value not in _STRENGTHS:
                expected = 'expected "rank", "shape" or "value"'
                raise function.error(f"result #{index} has the unknown constraint {constraint}: {expected}")
            for each in returns:
                _strengthen(constraints, each.operands[index], constraint.value)
    return constraints


def _propagate(function: Operation, constraints: dict[Value, str]) -> None:
    waiting = dict.fromkeys(function.regions[0].walk(post_order=True))
    while waiting:
        op, _ = waiting.popitem()
        wanted = [constraints.get(result) for result in op.results]
        if not any(wanted):
            continue
        if op.name not in _POLICIES:
            listed = "".join(f" {index}:{constraint}" for index, constraint in enumerate(wanted))
            report(op.error(f"failed to propagate results constraints:{listed}"))
            return
        needed = _POLICIES[op.name].get(wanted[0])
        for operand in op.operands[:1]:
            if needed and _strengthen(constraints, operand, needed) and operand.op:
                waiting.setdefault(operand.op)
