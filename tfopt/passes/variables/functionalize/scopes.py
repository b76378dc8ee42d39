"""The graphs that are being built, and the functions that hold them."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tfopt.analysis.references import functions_named_in
from tfopt.dialects.tf.boundaries import LOWERING, is_lowered
from tfopt.dialects.tf.node_names import name_in_location, partner_in
from tfopt.dialects.tf.rewriting import zero
from tfopt.dialects.tf_executor import ISLAND, unwrapped
from tfopt.dialects.tf_executor.islands import control_of, new_graph, new_island
from tfopt.dialects.tf_executor.statefulness import Statefulness
from tfopt.ir import (
    FALSE,
    NO_ATTRIBUTES,
    UNKNOWN_LOC,
    VARIANT,
    ArrayAttr,
    Attribute,
    Attributes,
    Block,
    Builder,
    DenseAttr,
    DenseStringAttr,
    ElementsAttr,
    FunctionType,
    NameLoc,
    Operation,
    Region,
    SymbolRefAttr,
    TensorType,
    Type,
    Value,
    Where,
    bool_attr,
    functions,
)
from tfopt.ir.symbols import SymbolTable
from tfopt.ir.traversal import post_order
from tfopt.opdefs import is_terminator
from tfopt.opdefs.type_rules import drop_ref, is_ref

_OPTIONAL = TensorType((), VARIANT)


class BoundValue(NamedTuple):
    """The new value for an old one. If `held` is a type, it is an optional that holds that."""

    value: Value
    held: Type | None = None


def location_beside(op: Operation, suffix: str) -> NameLoc:
    """For a new op that serves `op`, but must not take its name."""
    scope = name_in_location(unwrapped(op)).partition(";")[0].rpartition("/")[0]
    return NameLoc(f"{scope}/{suffix}" if scope else suffix, op.location.position() or UNKNOWN_LOC)


class GraphScope:
    """The islands of a new graph, and the block of the function that will hold it."""

    def __init__(self, where: Where, is_outermost: bool = False) -> None:
        self.where = where
        self.is_outermost = is_outermost
        self.block = Block()
        self.islands: list[Operation] = []
        self.effects: list[Value] = []
        """The control tokens of the islands that are not free of effects."""

    def names(self) -> set[str]:
        return {name_in_location(unwrapped(island)) for island in self.islands}

    def keep_partners(self, is_here: Callable[[str], bool]) -> None:
        """Forget colocation with nodes that are in another graph now, which TensorFlow would refuse."""
        for op in map(unwrapped, self.islands):
            entries = op.strings("_class") or []
            if kept := [entry for entry in entries if is_here(partner_in(entry))]:
                op.set_attr("_class", ArrayAttr.of_strings(kept))
            elif entries:
                op.remove_attr("_class")

    def argument(self, type: Type) -> Value:
        return self.block.add_argument(type, UNKNOWN_LOC)

    def add(self, island: Operation, has_effects: bool = False) -> Operation:
        self.islands.append(island)
        if has_effects:
            self.effects.append(control_of(island))
        return island

    def op(
        self,
        name: str,
        operands: Iterable[Value],
        types: Iterable[Type],
        attributes: Attributes = NO_ATTRIBUTES,
        controls: Iterable[Value] = (),
        where: Where | None = None,
        has_effects: bool = False,
    ) -> Operation:
        """Add an op in an island of its own, and return the island."""
        op = Operation(name, operands, types, attributes, where or NameLoc(name.removeprefix("tf.")))
        return self.add(new_island([op], op.results, dict.fromkeys(controls), op.where), has_effects)

    def control_flow(
        self,
        name: str,
        operands: Sequence[Value],
        types: Sequence[Type],
        attributes: dict[str, Attribute],
        controls: Sequence[Value],
        bodies: Sequence["GraphScope"],
    ) -> Operation:
        """Add a branch or a loop. It must run as a whole: its edges stand for those of all its nodes."""
        has_effects = any(body.effects for body in bodies)
        attributes = attributes | {"is_stateless": bool_attr(not has_effects), LOWERING: FALSE}
        return self.op(name, operands, types, attributes, controls, bodies[0].where, has_effects)

    def constant(self, value: ElementsAttr) -> Value:
        return self.op("tf.Const", (), [value.type], {"value": value}).results[0]

    def read(self, value: Value, controls: Iterable[Value] = ()) -> Value:
        """What a reference holds once the controls are there. Any other value stands for itself."""
        if not is_ref(value.type):
            return value
        return self.op("tf.Identity", [value], [drop_ref(value.type)], controls=controls).results[0]

    def read_together(self, values: Sequence[Value], controls: Sequence[Value]) -> list[Value]:
        """The operands of a branch or a loop. A reference is read no earlier than the op could start."""
        if any(is_ref(value.type) for value in values):
            controls = [*controls, *filter(None, map(self._arrival, values))]
        return [self.read(value, controls) for value in values]

    def _arrival(self, value: Value) -> Value | None:
        """A token that follows the value. That of a call may come before the call's results."""
        if value.op is None or value.op.name != ISLAND:
            return None
        if is_lowered(unwrapped(value.op)):
            return control_of(self.op("tf.Identity", [value], [drop_ref(value.type)]))
        return control_of(value.op)

    def cast(self, value: Value, type: Type) -> Value:
        if value.type is type:
            return value
        return self.op("tf.Cast", [self.read(value)], [type], {"Truncate": FALSE}).results[0]

    def unwrap(self, bound: BoundValue) -> Value:
        if bound.held is None:
            return bound.value
        return self.op("tf.OptionalGetValue", [bound.value], [bound.held]).results[0]

    def exportable(self, bound: BoundValue) -> BoundValue:
        """The value in a form for which the other branches have a `stand_in`."""
        value = self.read(bound.value)
        if bound.held is not None or zero(value.type.element) is not None:
            return BoundValue(value, bound.held)
        return BoundValue(self.op("tf.OptionalFromValue", [value], [_OPTIONAL]).results[0], value.type)

    def stand_in(self, exported: BoundValue) -> Value:
        """A value of the same type, which nothing will read."""
        type = exported.value.type
        if exported.held is not None:
            return self.op("tf.OptionalNone", (), [_OPTIONAL]).results[0]
        static = TensorType([size or 0 for size in type.shape or ()], type.element)
        scalar = zero(type.element)
        if isinstance(scalar, DenseAttr):
            return self.constant(DenseAttr(static, scalar.data if static.size else b""))
        return self.constant(DenseStringAttr(static, [b""] if static.size else []))


class NewFunctions:
    """Adds functions to a module, and knows which of its functions have effects."""

    def __init__(self, module: Operation) -> None:
        self._symbols = SymbolTable(module)
        self._state = Statefulness(module)
        defined = functions.functions_in(module)
        callers: dict[Operation, list[Operation]] = {function: [] for function in defined}
        for function in defined:
            for callee in functions_named_in(function, self._symbols):
                callers.setdefault(callee, []).append(function)
        stateful = [function for function in defined if self._holds_state(function)]
        self._with_effects = set(post_order(stateful, lambda function: callers.get(function, ())))

    def has_effects(self, island: Operation) -> bool:
        named = functions_named_in(island, self._symbols)
        return self._holds_state(island) or not self._with_effects.isdisjoint(named)

    def _holds_state(self, holder: Operation) -> bool:
        return any(self._state.is_stateful(op) and not is_terminator(op) for op in holder.regions[0].walk())

    def add(self, scope: GraphScope, results: Sequence[Value], name: str) -> SymbolRefAttr:
        """Finish a scope as a private function, whose name starts with `name`."""
        results = [scope.read(value) for value in results]
        scope.keep_partners(scope.names().__contains__)
        graph = new_graph(scope.islands, [*results, *scope.effects], scope.where)
        scope.block.append(graph)
        Builder(scope.block, where=scope.where).op("func.return", graph.results)
        type = FunctionType(scope.block.argument_types, graph.result_types)
        legal = "".join(each if each.isascii() and each.isalnum() else "_" for each in name)
        function = functions.create(legal, type, Region([scope.block]), scope.where, private=True)
        if scope.effects:
            self._with_effects.add(function)
        return SymbolRefAttr(self._symbols.append(function))
