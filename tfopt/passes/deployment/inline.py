"""Make one function of a model, in which branches and loops have regions and ops are in program order.

    %0 = "tf.StatefulPartitionedCall"(%x) {f = @dense}      =>      %0 = "tf.MatMul"(%x, %w)

TensorFlow 1 control flow is functionalized first; if that is refused, its graph stays as it is. Marks such as
`_noinline` and `_XlaMustCompile` count for nothing. A recursive call stays, and so does one of a function
with a custom op or an unnamed table. Private functions that nothing names any more are erased.
"""

from tfopt.analysis.calls import callee_of
from tfopt.analysis.references import functions_reached_from
from tfopt.dialects.tf_executor import GRAPH
from tfopt.ir import Operation, functions
from tfopt.ir.symbols import SymbolTable, SymbolTables
from tfopt.opdefs.interfaces import is_call, is_functional_control_flow
from tfopt.passes.deployment.straightening import straighten
from tfopt.passes.resources.functional_to_regions import convert_to_regions
from tfopt.passes.simplify.inline import MAX_COPIED_OPS
from tfopt.passes.simplify.kept_calls import KeptCalls
from tfopt.rewrite.inlining import can_inline, inline_call


def run(module: Operation) -> bool:
    straighten(module)
    for function in functions.functions_in(module):
        function.remove_attr("tf._noinline", "tf._XlaMustCompile")
    inliner = _Inliner(module)
    for function in functions.functions_in(module):
        if functions.is_public(function) and not function.walk(GRAPH):
            inliner.flatten(function)
    erase_unused_functions(module)
    return True


def erase_unused_functions(module: Operation) -> None:
    found = functions.functions_in(module)
    public = functions.public_functions(module)
    kept = {*public, *functions_reached_from(public, SymbolTable(module))}
    for function in found:
        if function not in kept:
            function.erase()


class _Inliner:
    def __init__(self, module: Operation) -> None:
        self._symbols = SymbolTables()
        self._kept = KeptCalls(module)
        self._copied = 0

    def flatten(self, function: Operation) -> None:
        """Work from the outside in, so that only the functions that are reached cost anything."""
        pending = [(op, frozenset([function])) for op in function.walk()]
        for op, callers in pending:
            if is_functional_control_flow(op):
                pending += [(each, callers) for each in convert_to_regions(op, self._symbols).walk()]
            elif is_call(op) and (callee := callee_of(op, self._symbols)) and callee not in callers:
                deeper = callers | {callee}
                pending += [
                    (each, deeper) for new in self._inline(op, function, callee) for each in new.walk()
                ]

    def _inline(self, call: Operation, caller: Operation, callee: Operation) -> list[Operation]:
        call.remove_attr("_XlaMustCompile")
        if callee.walk(GRAPH) or self._kept.includes(call, caller, callee):
            return []
        if not can_inline(call, callee, move=True):  # each call runs its own copy of a stateful op anyway
            return []
        self._copied += len(callee.walk())
        if self._copied > MAX_COPIED_OPS:
            raise call.error(f"inlining would copy more ops than the limit of {MAX_COPIED_OPS:,}")
        return inline_call(call, callee)
