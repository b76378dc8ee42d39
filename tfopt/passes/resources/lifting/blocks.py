"""The walk that lifts variable accesses out of the control flow and the calls in a block, innermost first."""

from tfopt.analysis.resource_aliases import AliasAnalysis
from tfopt.analysis.shared_handles import SharedHandles
from tfopt.dialects.tf.partitioned_calls import PARTITIONED_CALLS
from tfopt.ir import I1, Block, Builder, DenseAttr, Diagnostic, Operation, TensorType, report
from tfopt.ir.symbols import SymbolTables, nearest_module
from tfopt.opdefs.interfaces import is_functional_control_flow, is_loop, is_region_control_flow
from tfopt.opdefs.type_rules import is_resource
from tfopt.passes.resources.control_flow import CallStack, checked_functions, private_copy, returned
from tfopt.passes.resources.lifting.accesses import aliased_among, forward_stores
from tfopt.passes.resources.lifting.functional import LiftedCallee, lift_branches, lift_loop, usages_in
from tfopt.passes.resources.lifting.regions import hoist


class Lifter:
    def __init__(self, module: Operation, assume_initialized: bool) -> None:
        self._shared = SharedHandles(module, AliasAnalysis(module))
        self._assume_initialized = assume_initialized
        self._symbols = SymbolTables()
        self._stack = CallStack()
        self._callees: dict[Operation, LiftedCallee | None] = {}

    def can_lift(self, op: Operation) -> bool:
        """Whether, in this function or cluster, an op can reach a variable only by its own handle."""
        function = op if op.name == "func.func" else op.enclosing("func.func")
        return function not in self._shared.with_shared_arguments and self._shared.reaching.isdisjoint(
            op.walk()
        )

    def lift(self, block: Block) -> None:
        checks = [op for op in block if op.name == "tf.VarIsInitializedOp" and self._assume_initialized]
        if checks:
            true = Builder.before(checks[0]).const(DenseAttr.of(TensorType((), I1), [1]))
            for check in checks:
                check.replace_with([true])
        for op in block:
            if is_region_control_flow(op):
                for region in op.regions:
                    self._try_to_lift(region.entry)
                hoist(op)
            elif is_functional_control_flow(op):
                self._lift_functional(op)
            elif op.name in PARTITIONED_CALLS and (lifted := self._lifted_callee(op)):
                lifted.redirect(op)
        forward_stores(block)

    def _try_to_lift(self, block: Block) -> None:
        """An error inside control flow leaves that block half lifted, which is still correct."""
        try:
            self.lift(block)
        except Diagnostic as error:
            report(error)

    def _lift_functional(self, op: Operation) -> None:
        callees = checked_functions(op, self._symbols)
        if aliased_among(op.operands) or not all(map(self.can_lift, callees)):
            return
        for callee in callees:
            with self._stack.entering(op, callee):
                self._try_to_lift(callee.body)
        if is_loop(op):
            lift_loop(op, *callees)
        else:
            lift_branches(op, callees)

    def _lifted_callee(self, call: Operation) -> LiftedCallee | None:
        (callee,) = checked_functions(call, self._symbols)
        if aliased_among(call.operands) or callee in self._shared.with_shared_arguments:
            return None
        if callee not in self._callees:
            with self._stack.entering(call, callee):
                self.lift(callee.body)
            if any(is_resource(value.type) and value.op for value in returned(callee)):
                raise callee.op_error(
                    "unsupported function call: resource return value does not alias an input."
                )
            self._callees[callee] = None
            if usages_in(callee) and (module := nearest_module(call)):
                copy = private_copy(callee, "_resource_lifted")
                self._symbols.of(module).append(copy)
                self._callees[callee] = LiftedCallee(copy)
        return self._callees[callee]
