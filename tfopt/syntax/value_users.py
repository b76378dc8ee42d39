"""The comments of `-mlir-print-value-users`. Every value and op that they mention must have its name."""

from tfopt.ir import Argument, Operation, Value
from tfopt.syntax.value_names import ValueNames


def argument_comment(argument: Argument, names: ValueNames) -> str:
    fate = f"used by {_users(argument, names)}" if argument.has_uses() else "unused"
    return f"// {names.of[argument]} is {fate}"


def op_comment(op: Operation, names: ValueNames) -> str:
    if not op.results:
        return f" // id: {names.of_op[op]}" if op.operands else ""
    users = op.users()
    if not users:
        return " // unused"
    noun = "user" if len(op.results) == len(users) == 1 and len(users[0].results) <= 1 else "users"
    if len(op.results) == 1:
        return f" // {noun}: {_users(op.result, names)}"
    return f" // {noun}: " + ", ".join(f"({_users(result, names)})" for result in op.results)


def _users(value: Value, names: ValueNames) -> str:
    """A user goes by its results, or by its own number if it has none."""
    spelled = (
        ", ".join(names.of[each] for each in user.results) or names.of_op[user] for user in value.users()
    )
    return ", ".join(spelled) or "unused"
