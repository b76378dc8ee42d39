"""Replace optionals by the tensors that they hold, through calls and `tf.If`.

    %0 = "tf.OptionalFromValue"(%x)
    %1 = "tf.OptionalGetValue"(%0)       =>      %1 = "tf.Identity"(%x)

An empty optional of a known type becomes an undefined value. Functions take the types that their callers
pass. It is an error if a function gets two types, if an optional holds several tensors that are asked for, or
if one is tested or goes through other control flow. Ops are also folded, and erased if dead.
"""

from collections.abc import Sequence
from functools import cached_property

from tfopt.analysis.calls import defined_callee
from tfopt.dialects.tf.cast_insertion import cast
from tfopt.ir import Operation, Type, Value, functions
from tfopt.ir.symbols import users_by_symbol
from tfopt.opdefs import is_terminator
from tfopt.opdefs.interfaces import functions_of, is_branch, is_call, is_loop, passed_operands
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import EDITED, Outcome, RuleSet

RULES = RuleSet()


def run(module: Operation) -> bool:
    rules = RuleSet(RULES)
    signatures = _Signatures(module)
    rules.on("func.func")(signatures.refresh)
    rules.on()(signatures.pass_types)
    if not apply_greedily(module, rules):
        raise module.error("the decomposition of optionals did not converge")
    for op in module.walk("tf.OptionalHasValue", "tf.OptionalGetValue"):
        if not op.operands[0].type.is_tf("variant"):
            raise op.op_error("needs more of an optional than one tensor, so that cannot be decomposed")
    return True


@RULES.on("tf.OptionalFromValue")
def from_value(op: Operation, rewriter: Rewriter) -> Value | None:
    """some(..., x)  =>  x"""
    if not op.operands:
        return None
    return rewriter.create("tf.Identity", op.operands[-1], type=op.operands[-1].type)


@RULES.on("tf.OptionalGetValue")
def get_value(op: Operation, rewriter: Rewriter) -> Value | None:
    """get(x)  =>  x, once that is no longer an optional"""
    if op.operands[0].type.is_tf("variant") or len(op.results) != 1:
        return None
    return cast(rewriter.before(op), op.operands[0], op.result.type)


@RULES.on("tf.OptionalNone")
def none(op: Operation, rewriter: Rewriter) -> Value | None:
    """none  =>  an undefined value of the type that it would hold"""
    held = op.result.type.subtypes
    return rewriter.create("builtin.unrealized_conversion_cast", type=held[0]) if len(held) == 1 else None


def _retype(values: Sequence[Value], types: Sequence[Type]) -> bool:
    """Return whether any has changed. One that leaves an island or a block keeps its type."""
    has_changed = False
    for value, type in zip(values, types, strict=False):
        if value.type is type:
            continue
        edge = next(filter(_is_edge, value.users()), None)
        if edge is None or value.defined_by("func.call"):
            value.type, has_changed = type, True
        elif value.type.is_tf("variant") and not type.is_tf("variant"):
            raise edge.op_error("passes an optional on, so that cannot be decomposed")
    return has_changed


def _is_edge(user: Operation) -> bool:
    return bool(user.successors) or (user.dialect == "tf_executor" and is_terminator(user))


class _Signatures:
    """The rules that carry types into functions, and out of them again."""

    def __init__(self, module: Operation) -> None:
        self._module = module

    @cached_property
    def _users(self) -> dict[str, list[Operation]]:
        return users_by_symbol(self._module)

    def pass_types(self, op: Operation, rewriter: Rewriter) -> Outcome:
        """The arguments of a callee or a branch take the types of the operands."""
        if op.name == "tf.If":
            callees = functions_of(op, rewriter.symbols)
        elif is_call(op):
            callees = [defined_callee(op, rewriter.symbols)]
        else:
            return None
        types = tuple(value.type for value in passed_operands(op))
        for callee in callees:
            if callee is None or functions.is_declaration(callee):
                continue
            if len(callee.body.arguments) == len(types) and _retype(callee.body.arguments, types):
                rewriter.modified(callee)
                return EDITED
        return None

    def refresh(self, function: Operation, rewriter: Rewriter) -> Outcome:
        """A function's type follows its body, and the results of its users follow that."""
        returns = functions.returns_of(function)
        if not returns:
            return None
        old, inputs, results = (
            functions.type_of(function),
            function.body.argument_types,
            returns[0].operand_types,
        )
        if (old.inputs, old.results) == (inputs, results):
            return None
        functions.set_type(function, inputs, results)
        rewriter.modified(function)
        name = functions.name_of(function)
        for user in self._users.get(name, ()):
            returns_them = is_call(user) or is_branch(user) or (is_loop(user) and user.symbol("body") == name)
            if user.block is not None and returns_them:
                _retype(user.results, results)
                rewriter.modified(user)
        return EDITED
