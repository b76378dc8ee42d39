"""Find the sharding that the IR states for an input or an output of a TPU function."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from tfopt.analysis.calls import defined_callee
from tfopt.dialects.tf.device_names import parse_device
from tfopt.dialects.tf.tpu_names import SHARDINGS
from tfopt.ir import Operation, Shape, StringAttr, Value, functions
from tfopt.ir.symbols import SymbolTables
from tfopt.opdefs import Trait, has_trait
from tfopt.opdefs.interfaces import is_loop
from tfopt.passes.device.sharding import strings

_V1, _V2 = SHARDINGS
_BINARY = ("tf.AddV2", "tf.Mul", "tf.Sub")
_ALSO_FORWARD = ("tf.Cast", "tf.XlaAllReduce", "tf.ReadVariableOp")


class Found(NamedTuple):
    """A sharding string, and the op that states it. A partition op's counts as its own even if equal."""

    data: bytes
    op: Operation
    is_partition: bool = False

    def decoded(self) -> strings.Sharding | None:
        try:
            return strings.decode(self.data)
        except strings.Malformed as error:
            raise self.op.op_error(f"has the malformed sharding {StringAttr(self.data)}: {error}") from None

    def agrees_with(self, other: "Found") -> bool:
        return self == other if self.is_partition or other.is_partition else self.data == other.data


def _stated(op: Operation) -> Found | None:
    attribute = op.attr(_V2, StringAttr) or op.attr(_V1, StringAttr)
    return Found(attribute.data, op) if attribute else None


def _of_partition(op: Operation | None) -> Found | None:
    found = _stated(op) if op and op.attr(_V1, StringAttr) else None
    return found._replace(is_partition=True) if found else None


def from_partitioned_input(operand: Value) -> Found | None:
    read = operand.defined_by("tf.ReadVariableOp")
    return _of_partition((read.operands[0] if read else operand).defined_by("tf.TPUPartitionedInputV2"))


def from_partitioned_output(result: Value) -> Found | None:
    match result.uses():
        case [(user, _)] if user.name == "tf.TPUPartitionedOutputV2":
            return _of_partition(user)
        case [(user, _)] if user.name == "tf.AssignVariableOp":
            return _of_partition(user.operands[0].defined_by("tf.TPUPartitionedInputV2"))
    return None


def _is_elementwise(op: Operation) -> bool:
    if op.name in ("tf.Identity", "tf.DebugIdentity"):
        return op.name == "tf.Identity"
    if op.dialect == "tf":
        return has_trait(op, Trait.SameOperandsAndResultTypeResolveRef)
    return has_trait(op, Trait.SameOperandsAndResultType)


def _shapes_match(first: Shape, second: Shape) -> bool:
    """Whether they can be consumed together, where an unknown size that faces a number is skipped."""
    if first is None or second is None:
        return False
    left, right = list(reversed(first)), list(reversed(second))
    while left and right:
        if left[-1] == right[-1]:
            del left[-1], right[-1]
        elif None in (left[-1], right[-1]):
            (left if left[-1] is None else right).pop()
        else:
            return False
    return not left and not right


class Search:
    """Searches inside the callees of `tf_device.cluster_func` ops that have the same number of cores.

    A search that finds nothing has seen all that its values lead to, so later ones need not go there.
    """

    def __init__(self, call: Operation, cores: int, symbols: SymbolTables) -> None:
        self.call = call
        """The op that errors are reported at."""
        self.forward = cache(self._forward)
        self.backward = cache(self._backward)
        self._cores = cores
        self._symbols = symbols
        self._nothing_ahead: set[Value] = set()
        self._nothing_behind: set[Value] = set()

    def _forward(self, argument: Value) -> Found | None:
        """Breadth first, the first user that says anything decides."""
        queue = [argument]
        seen = {argument}
        for value in queue:
            for user, index in value.uses():
                if user.name == "tf.XlaSharding":
                    return self._of_sharding_op(user)
                if found := self._of_core(user):
                    return found
                for each in self._ahead(user, index):
                    if each not in seen and each not in self._nothing_ahead:
                        seen.add(each)
                        queue.append(each)
        self._nothing_ahead |= seen
        return None

    def _ahead(self, user: Operation, index: int) -> Iterator[Value]:
        if is_loop(user) and user.regions:
            for region in user.regions:
                yield from region.entry.arguments[index : index + 1]
        elif user.name in _BINARY:
            if _shapes_match(user.operands[index].type.shape, user.result.type.shape):
                yield user.result
        elif user.name in _ALSO_FORWARD or _is_elementwise(user):
            yield from user.results
        elif callee := defined_callee(user, self._symbols):
            yield from callee.body.arguments[index : index + 1]

    def _backward(self, returned: Value) -> Found | None:
        """Depth first and last operand first, the first producer that says anything decides."""
        stack = [returned]
        seen = set()
        while stack:
            value = stack.pop()
            if value.op is None or value in seen or value in self._nothing_behind:
                continue
            seen.add(value)
            if value.op.name == "tf.XlaSharding":
                return self._of_sharding_op(value.op)
            if found := _stated(value.op) or self._of_core(value.op):
                return found
            stack += self._behind(value.op, value.index)
        self._nothing_behind |= seen
        return None

    def _behind(self, op: Operation, index: int) -> Sequence[Value]:
        if op.name in _BINARY or _is_elementwise(op):
            return op.operands
        if is_loop(op) and op.regions:
            return op.regions[1].entry.terminator.operands[index : index + 1]
        callee = defined_callee(op, self._symbols)
        return returned_values(callee)[index : index + 1] if callee else ()

    def _of_sharding_op(self, op: Operation) -> Found | None:
        old, new = op.attr(_V1, StringAttr), op.attr(_V2, StringAttr)
        if old and new:
            one, other = Found(old.data, op).decoded(), Found(new.data, op).decoded()
            if one is None or other is None or one.normalized() != other.normalized():
                raise self.call.op_error(f"{_V2} is not equivalent to {_V1}: {new.value} vs {old.value}")
        return _stated(op)

    def _of_core(self, op: Operation) -> Found | None:
        device = parse_device(op.string("device", ""))
        if device is None or device.type != "TPU_REPLICATED_CORE":
            return None
        core = device.id or 0
        if core >= self._cores:
            raise op.op_error(f"is placed on core {core}, but 'num_cores_per_replica' is {self._cores}")
        return Found(strings.on_core(core), op)


def returned_values(function: Operation) -> Sequence[Value]:
    """What the function returns, if it does so in one place."""
    returns = functions.returns_of(function)
    return returns[0].operands if len(returns) == 1 else ()
