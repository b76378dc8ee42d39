"""Remove the islands that wrap an identity, and hand their control edges on."""

from collections.abc import Iterable

from tfopt.dialects.tf.boundaries import forwards_separately, is_lowered
from tfopt.dialects.tf.identities import IDENTITIES
from tfopt.dialects.tf.model_marks import LIBRARY_FUNCTION, OPAQUE, is_in_model
from tfopt.dialects.tf.registry import find_op
from tfopt.dialects.tf_executor import (
    FETCH,
    ISLAND,
    SOURCE,
    control_operands,
    data_operands,
    inside_islands,
    unwrapped,
)
from tfopt.dialects.tf_executor.cancellation import undone_by
from tfopt.ir import Operation, Value, functions
from tfopt.opdefs import is_pure
from tfopt.opdefs.type_rules import is_ref
from tfopt.passes.identity.remove_identities.reasons import Judge

MOST_NEW_EDGES = 256

_MERGES = ("tf_executor.Merge", OPAQUE)
_BRANCHING = (
    *("tf_executor.Switch", "tf_executor._SwitchN", SOURCE),
    *("tf._Recv", "tf._HostRecv", OPAQUE),
)
"""Ops whose control token does not say that a given output is alive."""

Tokens = dict[Value, None]


class GraphCleaner:
    """One sweep in order, so the tokens that it hands on all belong to ops that stay."""

    def __init__(self, graph: Operation, judge: Judge) -> None:
        self._block = graph.body
        self._judge = judge
        function = graph.enclosing("func.func") or graph
        self._is_main = is_in_model(graph) and functions.is_entry(function)
        self._is_called = function.has_attr(LIBRARY_FUNCTION) or not functions.is_public(function)
        self._waits: dict[Operation, Tokens] = {}
        """The control operands of the ops that are being rewired."""
        self._eventful: set[Operation] = set()
        """The ops that come after an effect or a branch, or are one."""
        self._producers: dict[Operation, set[Operation | None]] = {}
        """The ops that an op takes operands from, once that has been asked."""
        self._only_copied: dict[Value, bool] = {}

    def clean(self) -> dict[Operation, str]:
        """Return the identities that stay, each with the reason."""
        kept = {}
        removed = []
        for outer in self._block:
            if self._is_eventful(outer):
                self._eventful.add(outer)
            op = unwrapped(outer)
            if op.name in IDENTITIES:
                if reason := self._judge.reason_to_keep(op, outer.results[:-1]) or self._bypass(outer, op):
                    kept[op] = reason
                else:
                    removed.append(outer)
        for op, tokens in self._waits.items():
            op.set_operands([*data_operands(op), *tokens])
        for island in reversed(removed):
            island.erase()
        return kept

    def _tokens(self, op: Operation) -> Tokens:
        if op not in self._waits:
            self._waits[op] = dict.fromkeys(control_operands(op))
        return self._waits[op]

    def _is_eventful(self, outer: Operation) -> bool:
        ops = outer.walk()
        return (
            outer.name != ISLAND
            or any(self._follows_an_event(operand) for op in ops for operand in op.operands)
            or not all(map(_only_computes, ops[1:-1]))
        )

    def _follows_an_event(self, value: Value) -> bool:
        """An argument may: each arrives on its own once the function is lowered."""
        return value.op in self._eventful if value.op else self._is_called

    def _bypass(self, island: Operation, op: Operation) -> str | None:
        """Route all edges around the island, or say why that cannot be done."""
        done = island.results[-1]
        waits = self._tokens(island)
        readers = self._outer_users(island.results[:-1])
        followers = self._outer_users([done])
        joined = self._joined(island, op, readers) if len(op.operands) > 1 else []
        sources = list(op.operands) if followers else joined
        if reason := self._obstacle(op, sources, readers, followers, is_delayed=bool(waits or joined)):
            return reason
        edges = len(waits) + len(sources)
        users = readers | followers
        if edges > 1 and len(users) > 1 and edges * len(users) > MOST_NEW_EDGES:
            return f"its {len(users)} users would each need {edges} control edges"

        del self._waits[island]
        for user in users:
            self._tokens(user).pop(done, None)
            if len(users) == 1 and len(waits) > len(self._waits[user]):
                waits, self._waits[user] = self._waits[user], waits  # along a chain, copy the fewer
            self._waits[user].update(waits)
            if island in self._eventful:
                self._eventful.add(user)
        for result, operand in zip(island.results, op.operands, strict=False):
            self._replace(result, operand)
        for user in users:
            self._wait_for(user, sources if user in followers else joined)
        return None

    def _joined(self, island: Operation, op: Operation, readers: dict[Operation, None]) -> list[Value]:
        """The operands of an IdentityN that the users of its other results must go on waiting for."""
        wait_for_data = not any(_takes_operands_apart(unwrapped(user)) for user in readers)
        joined = []
        for operand, result in zip(op.operands, island.results, strict=False):
            if wait_for_data and len(self._outer_users([result])) == len(readers):
                continue
            if self._follows_an_event(operand) or (
                not result.has_uses() and self._would_be_an_output(operand)
            ):
                joined.append(operand)
        return joined

    def _would_be_an_output(self, value: Value) -> bool:
        """In a model's graph, a node that nothing consumes counts as one."""
        if not self._is_main or value.op is None:
            return False
        if value not in self._only_copied:
            self._only_copied[value] = all(user.name in IDENTITIES for user in value.users())
        return self._only_copied[value]

    def _replace(self, result: Value, operand: Value) -> None:
        for user in result.users():
            if user in self._producers:
                self._producers[user].add(operand.op)
        result.replace_uses(operand)

    def _wait_for(self, user: Operation, sources: list[Value]) -> None:
        """Add a control edge from the op of each source, unless a data edge already makes `user` wait."""
        if not sources:
            return
        op = unwrapped(user)
        if op not in self._producers:
            self._producers[op] = {operand.op for operand in op.operands}
        for source in sources:
            if source.op and (_takes_operands_apart(op) or source.op not in self._producers[op]):
                self._waits[user][source.op.results[-1]] = None

    def _obstacle(
        self,
        op: Operation,
        sources: list[Value],
        readers: dict[Operation, None],
        followers: dict[Operation, None],
        is_delayed: bool,
    ) -> str | None:
        if any(user.name == FETCH for user in followers):
            return "it is a control output"
        if any(forwards_separately(unwrapped(user)) for user in followers):
            return "an IdentityN waits for it, and Grappler may drop an edge from its source"
        for source in sources:
            if source.op is None or source.op.block is not self._block:
                return "others wait for it, and an argument has no control edge to take its place"
            producer = inside_islands(source).op or source.op
            if producer.name in _BRANCHING:
                return "others wait for it to learn that a branch is taken"
            if is_lowered(producer):
                return "others wait for it, and so for a result of a call, a conditional or a loop"
        merges = any(unwrapped(user).name in _MERGES for user in readers)
        enters = any(each.defined_by("tf_executor.Enter") for each in op.operands)
        if merges and enters:
            return "it separates an Enter from a Merge"
        if is_delayed and enters:
            return "it ties a value from outside a loop to an iteration"
        if is_delayed and merges:
            return "it delays one input of a Merge"
        if is_delayed and any(is_lowered(unwrapped(user)) for user in readers):
            return "it delays one input of a call, a conditional or a loop"
        if is_delayed and any(user.name == FETCH for user in readers):
            return "it delays a result"
        if is_delayed and any(undone_by(unwrapped(user)) for user in readers):
            return "it delays an op that Grappler would cancel, with its control edges"
        return None

    def _outer_users(self, values: Iterable[Value]) -> dict[Operation, None]:
        users = (self._block.ancestor_of(user) for value in values for user in value.users())
        return dict.fromkeys(user for user in users if user)


def _takes_operands_apart(op: Operation) -> bool:
    """Whether some of what the op does need not wait for all its data operands."""
    return op.name in (*_MERGES, FETCH) or is_lowered(op)


def _only_computes(op: Operation) -> bool:
    definition = find_op(op.name.removeprefix("tf."))
    if any(is_ref(value.type) for value in (*op.operands, *op.results)) or op.name.endswith("Call"):
        return False
    return not definition.is_stateful if definition else is_pure(op)
