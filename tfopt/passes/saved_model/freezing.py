"""Replace resources that hold known tensors by constants, wherever their handles go."""

from collections import defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tfopt.dialects.tf.handle_flow import bodies_of, function_keys, handed_operands, is_forwarder
from tfopt.dialects.tf.variable_names import READ
from tfopt.ir import ElementsAttr, Operation, StringAttr, Value, clone, functions
from tfopt.ir.symbols import SymbolTable, references_in, rename_own_references
from tfopt.ir.traversal import post_order
from tfopt.opdefs import is_terminator
from tfopt.opdefs.interfaces import is_loop
from tfopt.passes.saved_model.frozen_handles import remove_handles
from tfopt.passes.saved_model.handle_origins import HandleOrigins

_Tensors = dict[Value, ElementsAttr]


class _Version(NamedTuple):
    """A function as it is for the callers that pass it these tensors, by the index of the argument."""

    function: Operation
    given: tuple[tuple[int, ElementsAttr], ...] = ()


class _Plan(NamedTuple):
    """The resources that go from one version, and the versions that its ops are to name."""

    tensors: _Tensors
    callees: dict[Operation, list[_Version]]


def freeze_resources(module: Operation, roots: Mapping[Value, ElementsAttr]) -> None:
    """Replace each read of a root by its tensor, and remove the root with all that carried its handle.

    A root is an argument of a function that nothing calls, or the result of a `tf.VarHandleOp`. It is
    followed through identities, casts, islands, clusters, calls, branches and loops. A function whose callers
    do not all pass the same tensors is copied. Any other use, such as a write, is an error at that op, and
    then nothing has changed. `WrittenVariables` tells which resources are never written.
    """
    planner = _Planner(module, roots)
    versions = planner.needed_versions()
    symbols = SymbolTable(module)
    by_function = defaultdict(list)
    for version in versions:
        by_function[version.function].append(version)
    made: dict[_Version, tuple[Operation, _Plan]] = {}
    for function, alike in by_function.items():
        first, *others = sorted(alike, key=lambda version: bool(version.given))
        made[first] = function, planner.plans[first]
        for version in others:
            made[version] = _copy(function, planner.plans[version], symbols)
    for function, plan in made.values():
        for op, callees in plan.callees.items():
            names = {functions.name_of(each.function): functions.name_of(made[each][0]) for each in callees}
            rename_own_references(op, names)
        if plan.tensors:
            remove_handles(function, plan.tensors)


def _copy(function: Operation, plan: _Plan, symbols: SymbolTable) -> tuple[Operation, _Plan]:
    values: dict[Value, Value] = {}
    copy = clone(function, values)
    copy.set_attr("sym_visibility", StringAttr("private"))
    symbols.insert(copy)
    ops = dict(zip(function.walk(), copy.walk(), strict=True))
    tensors = {values[value]: tensor for value, tensor in plan.tensors.items()}
    return copy, _Plan(tensors, {ops[op]: callees for op, callees in plan.callees.items()})


class _Planner:
    def __init__(self, module: Operation, roots: Mapping[Value, ElementsAttr]) -> None:
        self._functions = functions.functions_in(module)
        self._symbols = SymbolTable(module)
        self._origins = HandleOrigins(module, self._symbols)
        self._roots = roots
        self.plans: dict[_Version, _Plan] = {}

    def needed_versions(self) -> list[_Version]:
        """A function is needed as it stands unless it is private, and all its users give it tensors."""
        plain = list(map(_Version, self._functions))
        given = {each.function for each in post_order(plain, self._named_by) if each.given}
        kept = [each for each in plain if each.function not in given or functions.is_public(each.function)]
        reached = {each.function for each in post_order(kept, self._named_by)}
        return post_order([*kept, *(each for each in plain if each.function not in reached)], self._named_by)

    def _named_by(self, version: _Version) -> list[_Version]:
        if version not in self.plans:
            self.plans[version] = self._plan(version)
        return [callee for callees in self.plans[version].callees.values() for callee in callees]

    def _plan(self, version: _Version) -> _Plan:
        function = version.function
        given: _Tensors = {function.body.arguments[index]: tensor for index, tensor in version.given}
        tensors: _Tensors = {}
        for value in self._origins.resources_of[function]:
            origin = self._origins.of(value)
            if (tensor := given.get(origin, self._roots.get(origin))) is not None:
                tensors[value] = tensor
        callees = {}
        for op in function.walk():
            is_user = any(operand in tensors for operand in op.operands)
            if is_user and not self._can_lose(op, tensors, given):
                raise op.error("could not rewrite use of immutable bound input")
            if named := self._callees(op, tensors if is_user else {}):
                callees[op] = named
        return _Plan(tensors, callees)

    def _callees(self, op: Operation, tensors: _Tensors) -> list[_Version]:
        named = dict.fromkeys(map(self._symbols.function, references_in(op.attributes)))
        defined = [each for each in named if each in self._origins.resources_of and each is not None]
        if not defined or not tensors or not function_keys(op):
            return list(map(_Version, defined))
        handed = enumerate(handed_operands(op))
        given = tuple((index, tensors[value]) for index, value in handed if value in tensors)
        run = {body.parent for body in bodies_of(op, self._symbols)}
        return [_Version(each, given if each in run else ()) for each in defined]

    def _can_lose(self, op: Operation, tensors: _Tensors, given: _Tensors) -> bool:
        """Whether the op only reads the frozen operands, or hands them to values that go too."""
        if op.name == READ or is_forwarder(op):
            return True
        if is_terminator(op):
            return not op.successors and self._can_leave(op, tensors, given)
        bodies = bodies_of(op, self._symbols)
        handed = handed_operands(op) if bodies else ()
        frozen = {index for index, value in enumerate(handed) if value in tensors}
        if len(frozen) < sum(operand in tensors for operand in op.operands):
            return False
        if is_loop(op):
            returned = frozen
        else:
            forwarded = (self._origins.returned_by(body).items() for body in bodies)
            returned = {result for pairs in forwarded for result, argument in pairs if argument in frozen}
        return all(index < len(op.results) and op.results[index] in tensors for index in returned)

    def _can_leave(self, last: Operation, tensors: _Tensors, given: _Tensors) -> bool:
        parent = last.parent
        assert parent is not None
        frozen = [(index, value) for index, value in enumerate(last.operands) if value in tensors]
        if parent.name == "func.func":
            returned = self._origins.returned_by(parent.regions[0])
            return all(index in returned and self._origins.of(value) in given for index, value in frozen)
        verdicts = int(is_loop(parent) and last.block is parent.body)
        targets = dict(enumerate(parent.results, verdicts))
        return all(targets.get(index) in tensors for index, _ in frozen)
