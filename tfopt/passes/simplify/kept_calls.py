"""The calls of a model that stay calls, because the callee's nodes would not do the same in their place."""

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.edge_names import node_in
from tfopt.dialects.tf.identities import GRADIENT
from tfopt.dialects.tf.node_names import name_in_location, outside_calls
from tfopt.dialects.tf_executor import GRAPH, ISLAND
from tfopt.ir import CallSiteLoc, DictAttr, FusedLoc, Operation, functions
from tfopt.opdefs.type_rules import is_ref


class KeptCalls:
    """Ask only while no pass but inlining changes the module."""

    def __init__(self, module: Operation) -> None:
        self._is_model = module.has_attr(model_marks.MODEL)
        self._gradients = frozenset(module.strings(model_marks.STORED_GRADIENTS) or ())
        self._needed: dict[Operation, set[str]] = {}
        self._guarded: dict[Operation, set[Operation]] = {}

    def includes(self, call: Operation, caller: Operation, callee: Operation) -> bool:
        if not self._is_model:
            return False
        if self._is_needed(call, caller) or self._has_own_gradient(call, callee) or self._is_guarded(call):
            return True
        if call.flag("_XlaMustCompile") or callee.flag("tf._XlaMustCompile"):  # some ops run only in XLA
            return True
        if any(map(is_ref, call.operand_types)):  # the call fixes when the variable is read
            return True
        is_into_graph = functions.is_entry(caller)
        return any(
            _names_a_resource(op) or (is_into_graph and _has_unnumbered_results(op))
            for op in callee.regions[0].walk()
        )

    def _is_needed(self, call: Operation, caller: Operation) -> bool:
        """Whether the node is run by name, as the saver's are. No other node stands for all its effects."""
        if caller not in self._needed:
            self._needed[caller] = set(model_marks.referrers(caller))
            if caller.has_attr(model_marks.FETCHED_SEPARATELY):
                for kind in ("outputs", "control_outputs"):
                    self._needed[caller] |= {node_in(name) for name in functions.entry_names(caller, kind)}
        return not isinstance(call.where, CallSiteLoc) and name_in_location(call) in self._needed[caller]

    def _has_own_gradient(self, call: Operation, callee: Operation) -> bool:
        return not self._gradients.isdisjoint([call.string(GRADIENT), functions.name_of(callee)])

    def _is_guarded(self, call: Operation) -> bool:
        """Whether it follows v1 control flow. The callee's constants would be outside the branch or frame."""
        graph = call.enclosing(GRAPH)
        if graph is None:
            return False
        if graph not in self._guarded:
            guarded = self._guarded[graph] = set()
            for outer in graph.body:
                if outer.name != ISLAND or any(
                    operand.op in guarded for op in outer.walk() for operand in op.operands
                ):
                    guarded.add(outer)
        return graph.body.ancestor_of(call) in self._guarded[graph]


def _names_a_resource(op: Operation) -> bool:
    """Without a shared name, a table, a queue or a variable is known by its node, which inlining renames."""
    return op.string("shared_name") == ""


def _has_unnumbered_results(op: Operation) -> bool:
    """A function spells a custom op's results by names, which its record lists. A graph needs numbers."""
    match outside_calls(op.where):
        case FusedLoc(_, DictAttr() as record):
            return "ports" in record and op.name != "tf.LegacyCall"
    return False
