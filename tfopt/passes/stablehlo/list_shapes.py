"""What is known of tensor lists: the shape of their items, their length, and how far they grow.

All the lists that loops, branches and list ops make of one another are one *family*. They will share a buffer
type, so one item of known shape gives the shape of all.
"""

from collections.abc import Iterator
from dataclasses import dataclass

from tfopt.dialects.tf import TF
from tfopt.ir import I32, Attribute, Builder, ElementsAttr, Operation, TensorType, TfType, Type, Value
from tfopt.opdefs import constant_of
from tfopt.opdefs.type_rules import is_variant
from tfopt.opdefs.view import constant_integers
from tfopt.passes.deployment.flows import find_flows
from tfopt.passes.deployment.trip_counts import most_runs
from tfopt.rewrite.op_builder import OpBuilder

PUSH, POP, EMPTY, RESERVE = (
    "tf.TensorListPushBack",
    "tf.TensorListPopBack",
    "tf.EmptyTensorList",
    "tf.TensorListReserve",
)
FROM_TENSOR = "tf.TensorListFromTensor"

_WRITTEN_ITEM = {PUSH: 1, "tf.TensorListSetItem": 2}
_WRITTEN_ROWS = {FROM_TENSOR: 0, "tf.TensorListScatterIntoExistingList": 1}
_DECLARED_SHAPE = {
    **dict.fromkeys((EMPTY, RESERVE), 0),
    **dict.fromkeys((POP, FROM_TENSOR, "tf.TensorListStack"), 1),
    **dict.fromkeys(("tf.TensorListGetItem", "tf.TensorListGather"), 2),
}
_READERS = ("tf.TensorListGetItem", "tf.TensorListGather", "tf.TensorListStack", POP)
_SAME_FAMILY = (*_WRITTEN_ITEM, POP, "tf.TensorListScatterIntoExistingList", "tf.ZerosLike")


@dataclass
class ListFamily:
    values: list[Value]
    ops: list[Operation]
    """Those that make or use the lists, but for control flow."""

    def named(self, *names: str) -> list[Operation]:
        return [op for op in self.ops if op.name in names]

    def written_types(self) -> Iterator[Type]:
        for op in self.ops:
            if op.name in _WRITTEN_ITEM:
                yield op.operands[_WRITTEN_ITEM[op.name]].type
            elif op.name in _WRITTEN_ROWS:
                rows = op.operands[_WRITTEN_ROWS[op.name]].type
                yield TensorType(rows.shape[1:] if rows.shape else None, rows.element)

    def item_type(self) -> Type | None:
        """A static one."""
        held = [each for value in self.values for each in value.type.subtypes]
        read = [TensorType(None, op.results[-1].type.element) for op in self.named(*_READERS)]
        types = [*self.written_types(), *held, *read]
        for op in self.named(*_DECLARED_SHAPE) if types else ():
            declared = op.operands[_DECLARED_SHAPE[op.name]]
            if (sizes := constant_integers(declared)) is not None and min(sizes, default=0) >= 0:
                types.append(TensorType(sizes, types[0].element))
        return next((each for each in types if each.static_shape is not None), None)

    def lengths(self) -> set[int | None]:
        """Those that the lists are made with."""
        return set(map(_first_length, self.named(RESERVE, FROM_TENSOR)))

    def fixed_length(self) -> int | None:
        is_resized = any(op.flag("resize_if_index_out_of_bounds") for op in self.ops)
        may_change = (
            is_resized or self.named(EMPTY, PUSH, POP, "tf.TensorListResize") or self.foreign_sources()
        )
        return None if may_change or len(self.lengths()) != 1 else self.lengths().pop()

    def foreign_sources(self) -> list[Value]:
        """The lists of which nothing is known, such as a function's arguments."""
        known = (*_SAME_FAMILY, EMPTY, RESERVE, FROM_TENSOR, "tf.AddN", "tf.Identity")
        owners = {value: value.op or (value.block.parent if value.block else None) for value in self.values}
        return [
            value
            for value, owner in owners.items()
            if not (owner and (owner.name in known or owner.name.endswith("Region")))
            or (owner.name == POP and value.index)
        ]

    def most_pushes(self) -> int | None:
        """A bound on how many items any of the lists gets."""
        return most_runs(self.named(PUSH))


def list_families(module: Operation) -> list[ListFamily]:
    related = [
        [op.operands[0], op.results[0]]
        for op in module.walk(*_SAME_FAMILY)
        if is_variant(op.operands[0].type)
    ]
    related += [[*op.operands, op.result] for op in module.walk("tf.AddN") if is_variant(op.result.type)]
    families = []
    for flow in dict.fromkeys(find_flows(module, is_variant, related).values()):
        ops = [*(each.op for each in flow.sources if each.op), *(user for user, _ in flow.uses)]
        families.append(ListFamily(flow.values, list(dict.fromkeys(ops))))
    return families


def settle(family: ListFamily) -> bool:
    """Write what is known into types, and put constants in place of questions. Return whether any is new."""
    if family.foreign_sources():
        return False
    has_changed = _forward_only_item(family)
    item, length = family.item_type(), family.fixed_length()
    for op in family.named("tf.TensorListLength"):
        maker = _as_long_as(op.operands[0]).defined_by(RESERVE, FROM_TENSOR) if length is None else None
        if (own := _first_length(maker) if maker else length) is not None:
            op.replace_with([_builder(op).scalar(own, I32)])
            has_changed = True
    if item is None or item.static_shape is None:
        return has_changed
    for op in family.named("tf.TensorListElementShape"):
        op.replace_with([_builder(op).vector(item.static_shape, op.result)])
        has_changed = True
    for value in family.values:
        value.type = TensorType((), TfType("variant", [item]))
    for op in family.named(*_READERS):
        rows = {"tf.TensorListStack": [length], "tf.TensorListGather": [op.operands[1].type.size]}.get(
            op.name, []
        )
        type = TensorType([*rows, *item.static_shape], item.element)
        if op.results[-1].type.size is None and type.size is not None:
            op.results[-1].type = type
            has_changed = True
    return has_changed


def _first_length(maker: Operation) -> int | None:
    sizes = constant_integers(maker.operands[1]) if maker.name == RESERVE else maker.operands[0].type.shape
    return sizes[0] if sizes else None


def _as_long_as(items: Value) -> Value:
    """The earliest list that surely has as many items. A gradient reserves by a length in its own family."""
    while True:
        items = _before_writes(items)
        loop = items.op or (items.block.parent if items.block else None)
        if loop is None or loop.name != "tf.WhileRegion":
            return items
        body = loop.regions[1].entry
        if _before_writes(body.terminator.operands[items.index]) is not body.arguments[items.index]:
            return items
        items = loop.operands[items.index]


def _before_writes(items: Value) -> Value:
    while (op := items.defined_by("tf.TensorListSetItem")) and not op.flag("resize_if_index_out_of_bounds"):
        items = op.operands[0]
    return items


def _forward_only_item(family: ListFamily) -> bool:
    """If only one constant is ever pushed, that is what is popped. A loop's gradient gets its shapes so."""
    pops = [op for op in family.named(POP) if op.results[1].has_uses()]
    pushed: set[Attribute | None] = {constant_of(op.operands[1]) for op in family.named(PUSH)}
    only = pushed.pop() if len(pushed) == 1 else None
    if not isinstance(only, ElementsAttr) or family.named(
        RESERVE, "tf.ZerosLike", "tf.AddN", "tf.TensorListSetItem", *_WRITTEN_ROWS
    ):
        return False
    for op in pops:
        op.results[1].replace_uses(_builder(op).constant(only))
    return bool(pops)


def _builder(op: Operation) -> OpBuilder:
    return OpBuilder(TF, Builder.before(op))
