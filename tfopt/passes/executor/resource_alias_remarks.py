"""Show the resource alias analysis in remarks, for tests. The IR does not change.

    %v = "tf.VarHandleOp"()               remark: Result #0, ID 0 : 0, 1
    %i = "tf.Identity"(%v)        =>      remark: Result #0, ID 1 : 0, 1

The resource values of each function are numbered in post-order, and each lists the numbers of its aliases.
"""

from collections.abc import Iterator

from tfopt.analysis.resource_aliases import AliasAnalysis, Aliases, resources_among
from tfopt.ir import Operation, Value
from tfopt.ir.functions import functions_in


def run(module: Operation) -> bool:
    analysis = AliasAnalysis(module)
    for function in functions_in(module):
        _show(function, analysis.of(function))
    return False


def _show(function: Operation, aliases: Aliases) -> None:
    values = [(op, label, value) for op in function.walk(post_order=True) for label, value in _owned_by(op)]
    numbers = {value: number for number, (_, _, value) in enumerate(values)}
    for op, label, value in values:
        if aliases.is_unknown(value):
            listed = "Unknown"
        else:
            listed = ", ".join(map(str, sorted(numbers[alias] for alias in aliases.aliases(value))))
        op.remark(f"{label}, ID {numbers[value]} : {listed}")


def _owned_by(op: Operation) -> Iterator[tuple[str, Value]]:
    for index, region in enumerate(op.regions):
        for argument in resources_among(region.entry.arguments if region.blocks else ()):
            yield f"Region #{index}, Arg #{argument.index}", argument
    for result in resources_among(op.results):
        yield f"Result #{result.index}", result
