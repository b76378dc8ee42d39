"""The clean-up around lifting: no identities, no unused local variables, and no handles among results."""

from collections import Counter
from collections.abc import Sequence

from tfopt import quirks
from tfopt.analysis.calls import callee_of
from tfopt.analysis.resource_aliases import resources_among
from tfopt.dialects.tf.identities import IDENTITIES, remove, remove_where_valid
from tfopt.dialects.tf.variable_names import ANONYMOUS_NAME, WRITE
from tfopt.dialects.tf_device import CLUSTER
from tfopt.ir import ArrayAttr, Block, Operation, Result, SymbolRefAttr, functions
from tfopt.ir.symbols import SymbolTables, nearest_module, symbol_uses
from tfopt.opdefs.interfaces import (
    callee_keys,
    callee_references,
    is_branch,
    is_call,
    is_loop,
    passed_offset,
    passed_operands,
)
from tfopt.opdefs.type_rules import is_resource
from tfopt.passes.resources.control_flow import (
    CallStack,
    argument_number,
    checked,
    checked_functions,
    private_copy,
    returned,
)
from tfopt.rewrite.dropping_results import without


class Tidier:
    def __init__(self) -> None:
        self._symbols = SymbolTables()
        self._stack = CallStack()
        self._tidied: set[Operation] = set()
        self._references: dict[Operation, Counter[str]] = {}

    def tidy(self, root: Operation) -> None:
        for op in root.walk(post_order=True):
            for region in op.regions:
                if len(region.blocks) != 1:
                    raise op.op_error("needs regions of one block each for its variables to be lifted")
                _simplify(region.entry)
            if is_call(op) and (callee := callee_of(op, self._symbols)):
                self._tidy_function(op, checked(op, callee))
            elif (is_branch(op) and op.regions) or op.name == CLUSTER:
                _tidy_region_results(op)
            elif is_loop(op) and op.regions:
                _tidy_region_loop(op)
            elif is_branch(op):
                self._tidy_branches(op)
            elif is_loop(op):
                self._tidy_loop(op)

    def _tidy_function(self, user: Operation, function: Operation) -> None:
        if function not in self._tidied:
            with self._stack.entering(user, function):
                self.tidy(function)
            self._tidied.add(function)

    def _tidy_branches(self, op: Operation) -> None:
        originals = self._own_functions(op)
        for branch in originals:
            self._tidy_function(op, branch)
        handles = _handles(op)
        for result in handles:
            numbers = {_returned_argument(op, branch, result.index) for branch in originals}
            if len(numbers) > 1:
                raise op.error(f"result #{result.index} is not tied to the same argument across all branches")
            result.replace_uses(passed_operands(op)[numbers.pop()])
        if not handles:
            return
        branches = [self._unshared(op, branch) for branch in originals]
        _drop_unused_results(op, [branch.body for branch in branches])
        inputs = range(len(passed_operands(op)))
        unused = {i for i in inputs if not any(each.body.arguments[i].has_uses() for each in originals)}
        offset = passed_offset(op)
        _drop_operands(op, {offset + index for index in unused})
        for branch in branches:
            functions.erase_arguments(branch, unused)
            functions.update_type(branch)

    def _tidy_loop(self, op: Operation) -> None:
        body, condition = self._own_functions(op)
        _refuse_writes(op, condition.body)
        self._tidy_function(op, condition)
        self._tidy_function(op, body)
        handles = _handles(op)
        for result in handles:
            if (number := _returned_argument(op, body, result.index)) != result.index:
                raise op.op_error(f"Result #{result.index} is tied to argument #{number}")
            result.replace_uses(op.operands[result.index])
        if handles:
            for function in condition, body:
                functions.update_type(self._unshared(op, function))

    def _own_functions(self, op: Operation) -> list[Operation]:
        """Lifting changes the types of an op's functions, so it gets copies of those that others may call."""
        found = checked_functions(op, self._symbols)
        if quirks.enabled() or not resources_among(op.operands):
            return found
        counts, own = self._counts(op), Counter(found)
        shared = [
            each for each in found if functions.is_public(each) or counts[functions.name_of(each)] > own[each]
        ]
        for function in shared:
            with self._stack.entering(op, function):
                self._tidy_function(op, self._copy_for(op, function))
        return checked_functions(op, self._symbols)

    def _counts(self, op: Operation) -> Counter[str]:
        """How often each symbol of the op's module is referred to."""
        module = nearest_module(op)
        assert module is not None
        if module not in self._references:
            self._references[module] = Counter(reference.name for _, reference in symbol_uses(module))
        return self._references[module]

    def _unshared(self, op: Operation, function: Operation) -> Operation:
        """The function if nothing else refers to it, or else a copy."""
        is_shared = self._counts(op)[functions.name_of(function)] != 1
        return self._copy_for(op, function) if is_shared else function

    def _copy_for(self, op: Operation, function: Operation) -> Operation:
        """A private copy, which one reference of `op` now names."""
        module, name, counts = nearest_module(op), functions.name_of(function), self._counts(op)
        assert module is not None
        copy = private_copy(function, "_lifted")
        self._tidied.discard(function)  # it now shares its own callees with the copy
        old = SymbolRefAttr(name)
        new = SymbolRefAttr(self._symbols.of(module).append(copy))
        counts[name] -= 1
        counts.update([new.name, *(reference.name for _, reference in symbol_uses(copy))])
        key = next(key for key in reversed(callee_keys(op)) if old in callee_references(op, key))
        if branches := op.items(key, SymbolRefAttr):
            branches[branches.index(old)] = new
        op.set_attr(key, ArrayAttr(branches) if branches else new)
        return copy


def _simplify(block: Block) -> None:
    for op in block:
        if op.name in IDENTITIES or (op.name == "tf.Cast" and is_resource(op.result.type)):
            leaves_island = any(user.dialect == "tf_executor" for user in op.users())
            (remove_where_valid if leaves_island else remove)(op)
    for op in block:
        if op.name == "tf.MlirLocalVarOp" or (
            op.name == "tf.VarHandleOp" and op.string("shared_name") == ANONYMOUS_NAME
        ):
            uses = op.result.uses()
            if all(user.name in (WRITE, "tf.DestroyResourceOp") and index == 0 for user, index in uses):
                for user in (*op.users(), op):
                    user.erase()


def _handles(op: Operation) -> list[Result]:
    return [result for result in op.results if is_resource(result.type)]


def _returned_argument(op: Operation, function: Operation, index: int) -> int:
    number = argument_number(returned(function)[index])
    if number is None:
        name = functions.name_of(function)
        raise op.op_error(f"result #{index} not tied to function argument for branch @{name}")
    return number


def _refuse_writes(loop: Operation, condition: Block) -> None:
    if any(op.walk(WRITE) for op in condition):
        raise loop.op_error("found resource write in loop condition.")


def _drop_operands(op: Operation, indices: set[int]) -> None:
    op.set_operands(without(op.operands, indices))


def _drop_unused_results(op: Operation, blocks: Sequence[Block]) -> None:
    unused = {result.index for result in op.results if not result.has_uses()}
    op.erase_results(unused)
    for block in blocks:
        _drop_operands(block.terminator, unused)


def _tidy_region_results(op: Operation) -> None:
    blocks = [region.entry for region in op.regions]
    handles = _handles(op)
    if handles and any(len(block.terminator.operands) != len(op.results) for block in blocks):
        raise op.op_error("must have one result for each value that it returns")
    for result in handles:
        value, *others = {block.terminator.operands[result.index] for block in blocks}
        if others:
            raise op.error(f"Result #{result.index} not tied to the same capture across all regions")
        if result.has_uses() and op.regions[0].defines(value):
            raise op.op_error(f"result #{result.index} is a resource that is created inside it")
        result.replace_uses(value)
    if handles:
        _drop_unused_results(op, blocks)


def _tidy_region_loop(op: Operation) -> None:
    condition, body = (region.entry for region in op.regions)
    _refuse_writes(op, condition)
    indices = {result.index for result in _handles(op)}
    for index in sorted(indices, reverse=True):
        operand = op.operands[index]
        if body.terminator.operands[index] not in (body.arguments[index], operand):
            raise op.op_error(f"Result #{index} is not tied to arg #{index} of the body")
        for value in (body.arguments[index], condition.arguments[index], op.results[index]):
            value.replace_uses(operand)
    if indices:
        _drop_operands(condition.terminator, {index + 1 for index in indices})
        _drop_operands(body.terminator, indices)
        _drop_operands(op, indices)
        op.erase_results(indices)
        condition.erase_arguments(indices)
        body.erase_arguments(indices)
