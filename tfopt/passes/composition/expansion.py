"""The `tf` ops that one custom op stands for, worked out apart from the program that has it.

This decomposes and raises to the end, or says in the library why it cannot. TensorFlow's own ops need no
signatures here, keys do not hinder a call, and nothing is cast unless the composition or a fixed key
asks for it.
"""

from collections.abc import Sequence
from typing import NamedTuple

from tfopt.dialects.tf.node_names import outside_calls
from tfopt.dialects.tf.registry import op_names
from tfopt.dialects.tfr import BUILD_LIST, CALL, CAST, FUNC
from tfopt.dialects.tfr.names import composition_name, op_name_for, signature_name
from tfopt.dialects.tfr.types import ATTR, is_list, without_keys
from tfopt.dialects.tfr.values import attribute_value, tensor_in, tensors_in
from tfopt.errors import suggestion
from tfopt.ir import (
    FALSE,
    Block,
    Builder,
    CallSiteLoc,
    Diagnostic,
    ElementsAttr,
    IntegerAttr,
    Operation,
    Region,
    ShapeAttr,
    TensorType,
    TypeAttr,
    Value,
    clone,
    functions,
)
from tfopt.ir.block import values_defined_by
from tfopt.opdefs import constant_of, is_constant
from tfopt.opdefs.type_rules import cast_compatible
from tfopt.passes.composition import calls
from tfopt.passes.composition.fitting import check_fit
from tfopt.passes.composition.library import Compositions
from tfopt.passes.composition.parameters import PLACEMENT, as_type, attribute_parameters, counted
from tfopt.passes.composition.prototypes import declared_prototype, registered_prototype
from tfopt.passes.composition.raising import BoundCall, Unraisable, is_ready
from tfopt.passes.composition.simplifier import ACTIVATION_RULES, MOST_OPS, simplify
from tfopt.passes.composition.valid_ops import create_valid_op
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

MOST_RECURSIVE_CALLS = 200

_UNDECIDED = ("scf.if", "scf.for", "scf.while")
_RULES = RuleSet(ACTIVATION_RULES)


class ExpandedOp(NamedTuple):
    arguments: Sequence[Value]
    ops: Sequence[Operation]
    results: Sequence[Sequence[Value]]
    """For each result of the composition, its tensors."""


@_RULES.on("tfr.get_element_type")
def element_type_of_tensor(op: Operation, rewriter: Rewriter) -> Outcome:
    """get_element_type(cast(x))  =>  the element type of x"""
    x = tensor_in(op.operands[0])
    return x and attribute_value(rewriter.before(op), TypeAttr(x.type.element))


@_RULES.on(CAST)
def cast_between_shapes(op: Operation, rewriter: Rewriter) -> Outcome:
    """A cast to its operand's type goes, and one between two ranked types becomes a tf.EnsureShape."""
    operand, wanted = op.operands[0], op.result.type
    if operand.type is wanted:
        return operand
    x = tensor_in(operand) or operand
    if isinstance(x.type, TensorType) and isinstance(wanted, TensorType) and cast_compatible(x.type, wanted):
        return rewriter.create("tf.EnsureShape", x, attributes={"shape": ShapeAttr(wanted.shape)})
    return None


@_RULES.on("arith.constant")
def tensor_constant(op: Operation, rewriter: Rewriter) -> Outcome:
    """arith.constant of a tensor  =>  tf.Const"""
    value = op.attr("value", ElementsAttr)
    return rewriter.const(value) if value is not None and isinstance(value.type, TensorType) else None


@_RULES.on("cf.assert")
def failed_assertion(op: Operation, rewriter: Rewriter) -> Outcome:
    """This is how a composition refuses an op."""
    if constant_of(op.operands[0]) is FALSE and not op.enclosing(*_UNDECIDED):
        raise op.error(op.string("msg", ""))
    return None


class Expander:
    """For one library. Ops that look alike are worked out once."""

    def __init__(self, library: Compositions) -> None:
        self.library = library
        self._expansions: dict[object, ExpandedOp] = {}
        self._keyless: dict[Operation, Operation] = {}
        self._rules = RuleSet(_RULES)
        self._rules.on(CALL)(self._raise_call)

    def expansion(self, op: Operation, composition: Operation) -> ExpandedOp:
        """Its ops are to be copied, not moved."""
        key = op.signature, composition
        if key not in self._expansions:
            try:
                self._expansions[key] = self._expand(op, composition)
            except Diagnostic as error:
                raise error.note(op.where, "while expanding this op") from None
        return self._expansions[key]

    def _expand(self, op: Operation, composition: Operation) -> ExpandedOp:
        block = Block(op.operand_types)
        scratch = Operation(FUNC, where=composition.where, regions=[Region([block])])
        builder = Builder(block, where=composition.where)
        stand_in = builder.op(op.name, block.arguments, op.result_types, op.attributes)
        check_fit(stand_in, composition, self.library)
        call = calls.call_in_place_of(stand_in, composition, self.library)
        call.remove_attr(*PLACEMENT)
        stand_in.erase()
        returned = builder.op("tfr.return", call.results)
        self._settle(scratch)
        for each in scratch.regions[0].walk():
            if each.dialect != "tf" and each is not returned and not _only_carries(each):
                raise each.error(_why_left(each))
        results = [_tensors_of(value, composition) for value in returned.operands]
        return ExpandedOp(block.arguments, [each for each in block if each.dialect == "tf"], results)

    def _settle(self, scratch: Operation) -> None:
        """What is in a branch or a loop waits until that is decided, as it may make no sense otherwise."""
        recursive_calls = size = 0
        while True:
            ops = [op for op in scratch.regions[0].walk() if not op.enclosing(*_UNDECIDED)]
            for op in ops:
                if composition := calls.composition_of(op.name, self.library):
                    check_fit(op, composition, self.library)
                    calls.replace_by_call(op, composition, self.library)
            _drop_keys(scratch)
            simplify(scratch, self._rules, only_present=False)
            ops = [op for op in scratch.regions[0].walk() if not op.enclosing(*_UNDECIDED)]
            is_done = not any(calls.composition_of(op.name, self.library) for op in ops)
            for call in ops:
                if call.name != CALL or not (callee := calls.definition(call.symbol("callee"), self.library)):
                    continue
                recursive_calls += _is_recursive(call)
                size += len(callee.walk())
                if recursive_calls > MOST_RECURSIVE_CALLS or size > MOST_OPS:
                    raise Diagnostic(outside_calls(call.where), _why_endless(callee, size))
                self._inline(call, callee)
                is_done = False
            if is_done:
                return

    def _inline(self, call: Operation, callee: Operation) -> None:
        """Constants take the types that the callee declares, and those that are missing its defaults."""
        if callee not in self._keyless:
            copy = self._keyless[callee] = clone(callee)
            _drop_keys(copy)
            functions.set_type(
                copy, copy.body.argument_types, map(without_keys, functions.type_of(copy).results)
            )
        builder = Builder.before(call)
        parameters = attribute_parameters(callee)
        for index, parameter in enumerate(parameters, len(callee.body.arguments) - len(parameters)):
            if index == len(call.operands) and parameter.default is not None:
                call.add_operands([attribute_value(builder, parameter.default)])
            value = constant_of(call.operands[index]) if index < len(call.operands) else None
            if value is None or call.operands[index].type is parameter.type:
                continue
            fitted = as_type(value, parameter.type)
            if fitted is None:
                takes = f"takes '{parameter.name}' as a '{parameter.type}', which cannot hold {value}"
                raise call.error(f"@{functions.name_of(callee)} {takes}")
            name = "tfr.constant" if parameter.type is ATTR else "arith.constant"
            call.set_operand(index, builder.value(name, (), parameter.type, {"value": fitted}))
        calls.inline(call, self._keyless[callee])

    def _raise_call(self, call: Operation, rewriter: Rewriter) -> Outcome:
        callee = call.symbol("callee") or ""
        if calls.definition(callee, self.library) or call.enclosing(*_UNDECIDED) or not is_ready(call):
            return None
        prototype = declared_prototype(call, self.library) or registered_prototype(op_name_for(callee))
        if prototype is None:
            known = [*self.library, *filter(None, (composition_name(f"tf.{name}") for name in op_names()))]
            reason = f"is no op of TensorFlow's, and the library has neither it nor @{signature_name(callee)}"
            raise call.error(f"@{callee} {reason}{suggestion(callee, known)}")
        builder = rewriter.before(call)
        try:
            bound = BoundCall(call, prototype, call.attributes)
            return bound.replacements(builder, create_valid_op(builder, bound))
        except Unraisable as reason:
            raise call.error(f"cannot make a {prototype.op_name}: {reason}") from None


def _drop_keys(function: Operation) -> None:
    for op in function.walk():
        for value in values_defined_by(op):
            if without_keys(value.type) is not value.type:
                value.type = without_keys(value.type)


def _is_recursive(call: Operation) -> bool:
    """Whether inlining this very call of the library has led to it."""
    sites, location = [], call.location
    while isinstance(location, CallSiteLoc):
        sites.append(location.callee)
        location = location.caller
    return bool(sites) and sites[0] in sites[1:]


def _why_endless(callee: Operation, size: int) -> str:
    name = functions.name_of(callee)
    if size > MOST_OPS:
        return f"with this call of @{name}, one op expands to more than {MOST_OPS:,}"
    return f"@{name} calls itself without end: an op may take at most {MOST_RECURSIVE_CALLS} recursive calls"


def _only_carries(op: Operation) -> bool:
    """Whether it is no fault in itself: its user is either the return, or an op that should have gone."""
    if op.name == CAST:
        return not isinstance(op.result.type, TensorType)
    return op.name == BUILD_LIST or (is_constant(op) and not isinstance(op.result.type, TensorType))


def _why_left(op: Operation) -> str:
    match op.name, [constant_of(operand) for operand in op.operands]:
        case "tfr.get_element", [_, IntegerAttr(index)] if (items := tensors_in(op.operands[0])) is not None:
            return f"the index {index} is out of range for a list of {counted(len(items), 'tensor')}"
        case "tfr.cast", _ if tensor := tensor_in(op.operands[0]):
            return f"a '{tensor.type}' cannot be cast to '{op.result.type}'"
        case "tfr.constant_tensor", [value] if value is not None:
            return f"no tensor can be made of {value}"
        case "scf.for", [IntegerAttr(), IntegerAttr(), IntegerAttr(step), *_]:
            return (
                f"this loop unrolls to more than {MOST_OPS:,} ops"
                if step > 0
                else "the step must be positive"
            )
    return f"'{op.name}' cannot be worked out from the op's attributes and types, and a graph has no such op"


def _tensors_of(value: Value, composition: Operation) -> Sequence[Value]:
    tensors = tensors_in(value) if is_list(value.type) else [*filter(None, [tensor_in(value)])] or None
    if tensors is None:
        raise (value.op or composition).error("a list of tensors may hold nothing but tensors")
    return tensors
