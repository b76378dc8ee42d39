"""Custom syntax, one module a dialect: the actions that read it, and `PRINTERS`, which write it.

A printer writes what follows the op's name. It may count on the op being valid.
"""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from tfopt.ir import Operation

if TYPE_CHECKING:
    from tfopt.syntax.printer import Printer

FormPrinter = Callable[["Printer", Operation], None]

_MODULES = {
    "arith": "arith",
    "builtin": "builtin",
    "cf": "cf",
    "func": "func",
    "tensor": "builtin",
    "tf_device": "device",
    "tf_executor": "executor",
}


@cache
def printer_of(name: str) -> FormPrinter | None:
    """The printer of an op's custom form, if it has one."""
    module = _MODULES.get(name.partition(".")[0])
    if module is None:
        return None
    printers: dict[str, FormPrinter] = import_module(f"{__name__}.{module}").PRINTERS
    return printers.get(name)
