"""Why an identity must stay, whatever its control edges are."""

from collections.abc import Collection, Iterator, Sequence

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.boundaries import has_distinct_inputs
from tfopt.dialects.tf.device_names import parse_device
from tfopt.dialects.tf.identities import GRADIENT, accepts_any_type, has_stored_gradient, is_paired
from tfopt.dialects.tf.node_names import name_in_location, partner_in
from tfopt.dialects.tf_device import LAUNCH
from tfopt.dialects.tf_executor import FETCH, GRAPH, ISLAND, YIELD, inside_islands
from tfopt.ir import (
    IntegerType,
    Operation,
    StringAttr,
    Use,
    Value,
    functions,
)
from tfopt.opdefs import constant_of
from tfopt.opdefs.type_rules import common_type, is_ref

_MEANINGLESS = (
    "T",
    "device",
    "name",
    "_class",
    GRADIENT,
    "_output_shapes",
    "_has_manual_control_dependencies",
)
_WRAPPERS = (LAUNCH, ISLAND)


def _source(value: Value) -> Value:
    """`inside_islands`, for the results of a graph too."""
    while graph := (value := inside_islands(value)).defined_by(GRAPH):
        value = graph.body.terminator.operands[value.index]
    return value


def _partners(op: Operation) -> set[str]:
    return set(map(partner_in, op.strings("_class") or ()))


class Judge:
    """Judges the identities of one function."""

    def __init__(self, function: Operation, keep: Collection[str], gradients: str) -> None:
        self._function = function
        self._gradients = gradients
        self._needed = {
            name: "another node is colocated with it"
            for op in function.walk()
            for name in _partners(op) - {name_in_location(op)}
        }
        self._needed |= {name: f"{who} names it" for name, who in model_marks.referrers(function).items()}
        suffix = f"@{functions.name_of(function)}"
        self._needed |= {name.removesuffix(suffix): "keep names it" for name in keep}
        is_library = function.has_attr(model_marks.LIBRARY_FUNCTION)
        self._names_outputs = functions.is_public(function) and not is_library
        self._outputs_are_unknown = self._names_outputs and not functions.is_entry(function)
        self._has_distinct_outputs = is_library
        self._taken: dict[Operation, set[Value]] = {}
        """The operands of the ops that need distinct ones, once that has been asked."""

    def reason_to_keep(self, op: Operation, results: Sequence[Value]) -> str | None:
        """`results` are those that users see: the op's own, or those of the island that wraps it."""
        if not is_paired(op) or not set(op.operands).isdisjoint(results):
            return "its results do not match its operands"
        reason = (
            self._needed.get(name_in_location(op)) or self._for_attributes(op) or self._for_place(op, results)
        )
        for operand, result in zip(op.operands, results, strict=True):
            reason = reason or self._for_value(op, operand, result)
        return reason or self._for_repeats(op.operands, results)

    def _for_repeats(self, operands: Sequence[Value], results: Sequence[Value]) -> str | None:
        """Gradients need distinct tensors at a function's boundary, as `boundaries.py` explains."""
        gained: dict[tuple[Operation, Value], None] = {}
        for operand, result in zip(operands, results, strict=True):
            source = _source(operand)
            for user in dict.fromkeys(user for user, index in _ends(result) if self._is_listed(user, index)):
                if user not in self._taken:
                    listed = user.operands[1:] if has_distinct_inputs(user) else user.operands
                    self._taken[user] = set(map(_source, listed))
                if source in self._taken[user] or (user, source) in gained:
                    ends = "inputs of a conditional" if has_distinct_inputs(user) else "outputs"
                    return f"it separates two {ends}"
                gained[user, source] = None
        for user, source in gained:
            self._taken[user].add(source)
        return None

    def _is_listed(self, user: Operation, index: int) -> bool:
        if has_distinct_inputs(user):
            return index > 0
        return self._has_distinct_outputs and user.name == "func.return"

    def _for_attributes(self, op: Operation) -> str | None:
        is_stored = self._gradients == "auto" and has_stored_gradient(op)
        if op.has_attr(GRADIENT) and (is_stored or self._gradients == "keep"):
            return "it has a custom gradient"
        others = [key for key in op.attributes if key not in _MEANINGLESS]
        return f"it has the attribute {others[0]}" if others else None

    def _for_place(self, op: Operation, results: Sequence[Value]) -> str | None:
        parent = op.parent
        if parent is None or parent.name not in _WRAPPERS:
            return None
        if results[:1] != op.results[:1] or (parent.name == ISLAND and not results):
            is_unused = not parent.has_uses()
            return (
                "it may be an output, since nothing uses it"
                if is_unused and self._outputs_are_unknown
                else None
            )
        if parent.body.first is op and op.next is parent.body.last:
            return f"it is alone in a {parent.name}"
        is_only_link = any(
            not result.has_uses() and operand.block is not op.block
            for operand, result in zip(op.operands, results, strict=True)
        )
        return "its island waits for its operand" if parent.name == ISLAND and is_only_link else None

    def _for_value(self, op: Operation, operand: Value, result: Value) -> str | None:
        if is_ref(operand.type):
            return "it reads a reference variable"
        source = inside_islands(operand)
        if (device := op.string("device", "")) and not _is_same_device(device, self._device_of(source)):
            return f"it copies to the device {device}"
        near = {name_in_location(source), *(_partners(source.op) if source.op else ())}
        if not _partners(op) <= near | {name_in_location(op)}:
            return "it is colocated with another node than its input"
        if operand.type is not result.type:
            if common_type(operand.type, result.type) is not operand.type:
                return "its type says more than its operand's"
            if not all(map(accepts_any_type, result.users())):
                return "a user needs its exact type"
        constant = constant_of(source) if isinstance(source.type.element, IntegerType) else None
        if constant is not None and any(user.name == "tf.Cast" for user in result.users()):
            return "it keeps an integer constant from folding into a cast"
        return self._for_result(operand) if _is_returned(result) else None

    def _for_result(self, operand: Value) -> str | None:
        if self._names_outputs:
            return "it names an output"
        is_library = self._function.has_attr(model_marks.LIBRARY_FUNCTION)
        return "it separates an output from an input" if is_library and operand.op is None else None

    def _device_of(self, value: Value) -> str:
        if value.op is not None:
            launch = value.op if value.op.name == LAUNCH else value.op.enclosing(LAUNCH)
            return value.op.string("device") or (launch.string("device", "") if launch else "")
        is_parameter = value.block is not None and value.block.parent is self._function
        device = functions.argument_attr(self._function, value.index, "tf.device") if is_parameter else None
        return device.value if isinstance(device, StringAttr) else ""


def _is_same_device(first: str, second: str) -> bool:
    parsed = parse_device(first)
    if parsed is not None and parsed.type == "TPU_REPLICATED_CORE":  # that is a sharding
        return False
    return first == second or (parsed is not None and bool(second) and parsed == parse_device(second))


def _ends(value: Value) -> Iterator[Use]:
    """The uses of a value, followed out of islands and graphs."""
    for user, index in value.uses():
        if user.name in (YIELD, FETCH) and user.parent and index < len(user.parent.results):
            yield from _ends(user.parent.results[index])
        else:
            yield user, index


def _is_returned(value: Value) -> bool:
    return any(user.name == "func.return" for user, _ in _ends(value))
