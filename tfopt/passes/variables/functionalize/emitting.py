"""Guarded nodes as islands and conditionals. The old graph is only read: its islands are copied."""

from collections.abc import Iterable, Sequence

from tfopt.dialects.tf.model_marks import is_in_model
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf.registry import find_op
from tfopt.dialects.tf.rewriting import scalar
from tfopt.dialects.tf_executor import FETCH, ISLAND, control_operands, data_operands, unwrapped
from tfopt.dialects.tf_executor.islands import control_of
from tfopt.ir import I1, ArrayAttr, Attribute, Block, Operation, Type, Value, clone
from tfopt.opdefs import Trait, has_trait
from tfopt.opdefs.type_rules import common_type, drop_ref, is_ref
from tfopt.passes.variables.functionalize.frames import MERGE, refusal
from tfopt.passes.variables.functionalize.guards import BranchGuard, GuardedFrame, GuardedNode
from tfopt.passes.variables.functionalize.loops import emit_loop
from tfopt.passes.variables.functionalize.scheduling import BranchGroup, schedule
from tfopt.passes.variables.functionalize.scopes import BoundValue, GraphScope, NewFunctions, location_beside

_NAMED_BY_NODE = ("tf.Variable", "tf.VariableV2")


def emit_graph(root: GuardedFrame, fetch: Operation, library: NewFunctions) -> Block:
    """The block that takes the place of the one that ends in `fetch`."""
    for value in data_operands(fetch):
        if value.op is not None and root.guard_of(value) != {}:
            hint = "; choose the outputs with -tf-output-arrays" if is_in_model(fetch) else ""
            raise refusal(value.op, f"it is fetched, but it may be dead{hint}")
        root.keep(value)
    scope = GraphScope(fetch.where, is_outermost=True)
    emitter = NodeEmitter(root, scope, library)
    emitter.emit(root.nodes, {})
    results = [emitter.fetched(value) for value in data_operands(fetch)]
    controls = [emitter.fetched_control(token) for token in control_operands(fetch)]
    gone = {name_in_location(unwrapped(op)) for op in fetch.block or ()} - scope.names()
    scope.keep_partners(lambda name: name not in gone)
    block = Block()
    for op in (*scope.islands, Operation(FETCH, [*results, *controls], (), fetch.attributes, fetch.where)):
        block.append(op)
    return block


class NodeEmitter:
    """Emits nodes of one frame into one graph. All that it emits waits for `after`."""

    def __init__(
        self, frame: GuardedFrame, scope: GraphScope, library: NewFunctions, after: Sequence[Value] = ()
    ) -> None:
        self.frame = frame
        self.scope = scope
        self.library = library
        self.bound: dict[Value, BoundValue] = {}
        self._tokens: dict[GuardedNode, Sequence[Value]] = {}
        self._after = after

    def within(self, frame: GuardedFrame, scope: GraphScope, after: Sequence[Value] = ()) -> "NodeEmitter":
        return NodeEmitter(frame, scope, self.library, after)

    def emit(self, nodes: Sequence[GuardedNode], context: BranchGuard) -> None:
        for item in schedule(self.frame, nodes, context):
            if isinstance(item, BranchGroup):
                self._emit_conditional(item, context)
            elif item.loop is not None:
                self._tokens[item] = emit_loop(self, item, item.loop)
            elif item.op.name == ISLAND:
                self._emit_island(item)
            else:
                self._emit_forwarding(item)

    # Values and tokens

    def binding(self, old: Value) -> BoundValue:
        """A value from outside the graph stands for itself."""
        source = self.frame.source(old)
        return self.bound.get(source) or BoundValue(source)

    def value(self, old: Value) -> Value:
        return self.scope.unwrap(self.binding(old))

    def controls(self, waits: Iterable[GuardedNode]) -> list[Value]:
        """Nodes that were not emitted here need no edge: the op around this graph has waited for them."""
        tokens = [token for node in waits for token in self._tokens.get(node, ())]
        return list(dict.fromkeys([*tokens, *self._after]))

    def fetched(self, old: Value) -> Value:
        value = self.value(old)
        if waits := self.frame.waits_of([old]):
            value = self._identity(value, value.type, self.controls(waits), None).results[0]
        if is_ref(old.type) and not is_ref(value.type) and old.op is not None:
            raise refusal(old.op, "it is fetched as a reference, which a function cannot return")
        return self.scope.cast(value, old.type)

    def fetched_control(self, old: Value) -> Value:
        """A node that is no longer in this graph leaves a NoOp with its name."""
        if old.op is None:
            return old
        controls = self.controls(self.frame.waits_of([old]))
        where = unwrapped(old.op).where
        if len(controls) == 1 and controls[0].op is not None and unwrapped(controls[0].op).where is where:
            return controls[0]
        return control_of(self.scope.op("tf.NoOp", (), (), controls=controls, where=where))

    # Single nodes

    def _emit_island(self, node: GuardedNode) -> None:
        op, controls = unwrapped(node.op), self.controls(node.waits)
        if not self.scope.is_outermost and (op.name in _NAMED_BY_NODE or has_trait(op, Trait.IsFed)):
            raise refusal(node.op, "it is known by its name, which it would lose in a function")
        mapping = {old: self._operand(old, op) for old in node.inputs}
        if op.name == "tf.RefIdentity" and not is_ref((value := mapping[op.operands[0]]).type):
            island = self._identity(value, op.result.type, controls, op)
        else:
            _check_references(op, mapping)
            island = clone(node.op, mapping)
            island.set_operands(controls)
            self.scope.add(island, self.library.has_effects(island))
        self.bound |= {old: BoundValue(new) for old, new in zip(node.outputs, island.results, strict=False)}
        self._tokens[node] = [control_of(island)]

    def _operand(self, old: Value, user: Operation) -> Value:
        """An op of TensorFlow's takes a more precise type, and one that reads a reference takes its value."""
        value = self.value(old)
        if is_ref(value.type) and is_ref(old.type):
            return value
        expected = drop_ref(old.type)
        is_as_precise = common_type(drop_ref(value.type), expected) is drop_ref(value.type)
        if is_as_precise and user.dialect == "tf" and not user.regions:
            return value
        return self.scope.cast(value, expected)

    def _emit_forwarding(self, node: GuardedNode) -> None:
        """An Exit, a LoopCond, or a Merge with one live input."""
        self._name_result(node, self.value(node.inputs[0]), self.controls(node.waits))
        if node.op.name == MERGE and node.outputs[1].has_uses():
            self.bound[node.outputs[1]] = BoundValue(self._index_of(node, 0))

    def _name_result(self, node: GuardedNode, value: Value, controls: Sequence[Value]) -> None:
        """Give the value the name of the node, by an identity."""
        island = self._identity(value, node.outputs[0].type, controls, node.op)
        self.bound[node.outputs[0]] = BoundValue(island.results[0])
        self._tokens[node] = [control_of(island)]

    def _identity(
        self, value: Value, type: Type, controls: Sequence[Value], name: Operation | None
    ) -> Operation:
        value = self.scope.cast(self.scope.read(value, controls), drop_ref(type))
        return self.scope.op(
            "tf.Identity", [value], [value.type], controls=controls, where=name.where if name else None
        )

    def _index_of(self, merge: GuardedNode, branch: int) -> Value:
        return self.scope.constant(scalar(merge.op.operands.index(merge.inputs[branch])))

    # Conditionals

    def _emit_conditional(self, group: BranchGroup, context: BranchGuard) -> None:
        nodes = [*group.members, *group.joins]
        controls = self.controls(wait for node in nodes for wait in node.waits)
        decider = self.frame.deciders[group.predicate]
        captured = self._captured(group, {**context, group.predicate: 0})
        operands = list(dict.fromkeys(self.binding(old).value for old in captured))
        _check_initialized(decider, operands)
        members: list[list[GuardedNode]] = [[] for _ in range(group.predicate.branches)]
        for node in group.members:
            members[node.guard[group.predicate]].append(node)
        where = location_beside(nodes[-1].op, "If" if drop_ref(decider.type).element is I1 else "Case")
        branches = [self._branch(GraphScope(where), operands, captured) for _ in members]
        for index, branch in enumerate(branches):
            branch.emit(members[index], {**context, group.predicate: index})

        joined = [old for join in group.joins for old in join.outputs if old.index == 0 or old.has_uses()]
        results = [[branch._joined(old, index) for old in joined] for index, branch in enumerate(branches)]
        exports = self._export(group, branches, results)
        types = [*(drop_ref(old.type) for old in joined), *(each.value.type for each in exports.values())]
        operands = self.scope.read_together([self.value(decider), *operands], controls)
        name, attributes = self._outline(where.name, operands[0], branches, results)
        scopes = [branch.scope for branch in branches]
        island = self.scope.control_flow(name, operands, types, attributes, controls, scopes)

        self._tokens |= dict.fromkeys(group.members, (control_of(island),))
        for old, new in zip([*joined, *exports], island.results, strict=False):
            self.bound[old] = BoundValue(new, exports[old].held if old in exports else None)
        for join in group.joins:
            self._name_result(join, self.value(join.outputs[0]), ())

    def _captured(self, group: BranchGroup, decided: BranchGuard) -> list[Value]:
        """The old values from outside the group that its branches use."""
        inside, frame = set(group.members), self.frame
        used = []
        for node in (*group.members, *group.joins):
            predicates = [each for each in (*node.guard, node.joins) if each and each not in decided]
            used += [*map(frame.source, node.inputs), *(frame.deciders[each] for each in predicates)]
        return [old for old in dict.fromkeys(used) if frame.producers.get(old) not in inside]

    def _branch(
        self, scope: GraphScope, operands: Sequence[Value], captured: Sequence[Value]
    ) -> "NodeEmitter":
        branch = self.within(self.frame, scope)
        arguments = {operand: scope.argument(drop_ref(operand.type)) for operand in operands}
        for old in captured:
            outer, held = self.binding(old)
            branch.bound[old] = BoundValue(arguments[outer], held)
        return branch

    def _joined(self, old: Value, branch: int) -> Value:
        """What this branch gives for a result of a Merge."""
        join = self.frame.producers[old]
        return self._index_of(join, branch) if old.index else self.value(join.inputs[branch])

    def _export(
        self, group: BranchGroup, branches: Sequence["NodeEmitter"], results: Sequence[list[Value]]
    ) -> dict[Value, BoundValue]:
        """Add to each branch's results the values that later nodes use, as gradients do."""
        inside = {*group.members, *group.joins}
        exports = {}
        for node in group.members:
            owner = branches[node.guard[group.predicate]]
            for old in node.outputs:
                if all(user in inside for user in self.frame.users.get(old, ())):
                    continue
                exported = exports[old] = owner.scope.exportable(owner.bound[old])
                for branch, returned in zip(branches, results, strict=True):
                    returned.append(exported.value if branch is owner else branch.scope.stand_in(exported))
        return exports

    def _outline(
        self, name: str, chooser: Value, branches: Sequence["NodeEmitter"], results: Sequence[list[Value]]
    ) -> tuple[str, dict[str, Attribute]]:
        """Make the branches functions. Return the name of the op that runs them, and its attributes."""
        is_if = chooser.type.element is I1
        labels = ["else", "then"] if is_if else [f"branch{index}" for index in range(len(branches))]
        symbols = [
            self.library.add(branch.scope, returned, f"{name}_{label}")
            for branch, returned, label in zip(branches, results, labels, strict=True)
        ]
        if is_if:
            return "tf.If", {"else_branch": symbols[0], "then_branch": symbols[1]}
        return "tf.Case", {"branches": ArrayAttr(symbols)}


def _check_initialized(decider: Value, operands: Sequence[Value]) -> None:
    """References are read before the conditional, so it must not be there to find out if they can be."""
    is_check = decider.op is not None and unwrapped(decider.op).name == "tf.IsVariableInitialized"
    if decider.op is not None and is_check and any(is_ref(each.type) for each in operands):
        raise refusal(decider.op, "its branches would read a reference that may not be initialized")


def _check_references(op: Operation, mapping: dict[Value, Value]) -> None:
    """An op that only reads a reference is as well off with its value."""
    lost = {old for old, new in mapping.items() if is_ref(old.type) and not is_ref(new.type)}
    for user in op.walk() if lost else ():
        definition = find_op(user.name.removeprefix("tf."))
        for parameter, operand in zip(definition.inputs if definition else (), user.operands, strict=False):
            if parameter.is_ref and operand in lost:
                raise refusal(op, "it needs a reference, which cannot pass through a branch or a loop")
