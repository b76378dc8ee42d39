"""The flags that say which diagnostics are shown, and with what notes."""

from tfopt.cli.command import Arguments, Flag
from tfopt.ir import Operation
from tfopt.ir.diagnostic import Describer
from tfopt.syntax import render
from tfopt.syntax.style import Style

_LEVEL = "mlir-diagnostic-verbosity-level"
_NO_NOTES = "mlir-disable-diagnostic-notes"
_OP = "mlir-print-op-on-diagnostic"
_STACK = "mlir-print-stacktrace-on-diagnostic"
_HIDDEN_AT = {"errors": ["warning", "remark"], "warnings": ["remark"], "remarks": []}

FLAGS = [
    Flag(_LEVEL, "Show nothing less severe than these", choices=list(_HIDDEN_AT)),
    Flag(_NO_NOTES, "Show no notes"),
    Flag(_OP, "Add a note with the op in generic form"),
    Flag(_STACK, "Add a note with the Python calls that led there"),
]


def hidden_severities(arguments: Arguments) -> list[str]:
    return [*_HIDDEN_AT[arguments.text(_LEVEL, "remarks")], *(["note"] if arguments.on(_NO_NOTES) else [])]


def describers(arguments: Arguments) -> list[Describer]:
    """There are none under `-verify-diagnostics`, where each note would have to be expected."""
    if arguments.has("verify-diagnostics"):
        return []
    return [describe for flag, describe in ((_OP, _current_op), (_STACK, _stack)) if arguments.on(flag)]


def _current_op(op: Operation) -> str:
    text = render(op, Style(generic=True, local_scope=True, elide_above=16))
    return "see current operation: " + (f"\n{text}" if "\n" in text else text)


def _stack(op: Operation) -> str:
    from traceback import format_stack

    return f"diagnostic emitted with trace:\n{''.join(format_stack(limit=20)[:-3]).rstrip()}"
