"""Which resource arguments of a function are the same resource."""

from collections.abc import Hashable

from tfopt.analysis.resource_aliases import ARGUMENT_NAME
from tfopt.dialects.func import FUNC
from tfopt.ir import Operation, functions


@FUNC.on(ARGUMENT_NAME, "func")
def unique_id(function: Operation, index: int) -> Hashable | None:
    return functions.argument_attr(function, index, "tf._resource_arg_unique_id")
