"""Tables that hold a function for each of some ops: folds, shape rules, checks and the like."""

from collections.abc import Callable
from typing import TypeVar

_Function = TypeVar("_Function")


class ByOp(dict[str, _Function]):
    """Functions by op name. `@table.on("tf.Add", "tf.Sub")` adds one."""

    def on(self, *names: str) -> Callable[[_Function], _Function]:
        def add(function: _Function) -> _Function:
            self.update(dict.fromkeys(names, function))
            return function

        return add


def tf_ops(names: str) -> list[str]:
    """`"Add Sub"` gives `["tf.Add", "tf.Sub"]`."""
    return [f"tf.{name}" for name in names.split()]
