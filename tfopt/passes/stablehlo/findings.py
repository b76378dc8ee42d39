"""What to tell a user whose model does not become StableHLO: each cause once, and no consequences."""

from tfopt.dialects.tf import model_marks
from tfopt.dialects.tf.node_names import name_in_location
from tfopt.dialects.tf.registry import find_op
from tfopt.dialects.tf.variable_names import ACCESSES
from tfopt.dialects.tf_executor import GRAPH
from tfopt.inference.rules import infer_result_types
from tfopt.ir import Diagnostic, Operation, StringAttr, TensorType, TfType, Type, functions
from tfopt.ir.functions import public_functions
from tfopt.opdefs import Refusal, is_constant, is_terminator, lookup
from tfopt.opdefs.interfaces import callee_keys, is_loop
from tfopt.opdefs.type_rules import is_ref, is_ref_or_resource, is_resource, is_variant
from tfopt.passes.resources.collections.list_recipes import RECIPES
from tfopt.passes.stablehlo.inputs import named_inputs
from tfopt.passes.stablehlo.obstacles import OBSTACLE

_WAITING = {*RECIPES, *ACCESSES, "tf.VarHandleOp", "tf.OptionalNone", "tf.OptionalGetValue"}
"""Ops on lists and variables, which all stay if one does."""


def _is_unsized(type: Type) -> bool:
    return isinstance(type, TensorType) and type.size is None and not (is_variant(type) or is_resource(type))


def _title(op: Operation) -> str:
    return f"'{op.name}'" + (f" of the node '{name}'" if (name := name_in_location(op)) else "")


def _misfit(op: Operation) -> str | None:
    """What is wrong with the shapes of its operands, if that is why those of its results are unknown."""
    try:
        infer_result_types(op)
    except Refusal as refusal:
        types = ", ".join(f"'{each}'" for each in op.operand_types)
        return f"it cannot take {types} ({refusal}); check the shapes of the inputs"
    return None


class Findings:
    """Make it before lowering, while ops still have their names and types."""

    def __init__(self, module: Operation, allows_unknown_sizes: bool) -> None:
        self._module = module
        self._allows_unknown_sizes = allows_unknown_sizes
        ops = module.walk()
        self._order = {op: index for index, op in enumerate(ops)}
        self._noted = {op: reason for op in ops if (reason := op.string(OBSTACLE))}
        self._noted_in_graphs = [op for op in self._noted if op.enclosing(GRAPH)]
        self._keeps_variables = any(op.name in ("func.func", "tf.StackV2") for op in self._noted)
        self._inputs = [
            each for function in public_functions(module) for each in self._unfit_inputs(function)
        ]
        is_sized_later = allows_unknown_sizes and not self._inputs
        self._unsized = (
            set() if is_sized_later else {op for op in ops if any(map(_is_unsized, op.operand_types))}
        )
        sources = [
            op for op in ops if not self._inputs and not allows_unknown_sizes and self._loses_sizes(op)
        ]
        self._sources = {op: op.error(self._loss_text(op)) for op in sources}

    def _unfit_inputs(self, function: Operation) -> list[Diagnostic]:
        inputs = named_inputs(function)
        names = {argument: name for name, argument in inputs.items()}
        shapes = ":".join(_example_shape(each.type) for each in names)
        advice = f"give them, as in -tf-input-arrays={','.join(inputs)} -tf-input-shapes={shapes}"
        found = []
        for each in function.body.arguments:
            if _is_unsized(each.type) and (each.type.shape is None or not self._allows_unknown_sizes):
                what = f"has the type '{each.type}', whose sizes are not all known"
                name = functions.argument_attr(function, each.index, model_marks.VARIABLE)
                variable = name.value if isinstance(name, StringAttr) else f"arg{each.index}"
                text = (
                    f"input '{names[each]}' {what}; {advice}"
                    if each in names
                    else f"variable '{variable}' {what}"
                )
                found.append(Diagnostic(each.where, f"the {text}"))
            elif each in names and isinstance(each.type.element, TfType) and not is_variant(each.type):
                text = f"the input '{names[each]}' has the type '{each.type}', which StableHLO lacks"
                found.append(Diagnostic(each.where, f"{text}; name a later node with -tf-input-arrays"))
        return found

    def _loses_sizes(self, op: Operation) -> bool:
        """Whether it is the first in its chain whose result has an unknown size."""
        if not any(_is_unsized(each.type) and each.has_uses() for each in op.results) or op in self._unsized:
            return False
        if any(map(is_variant, op.operand_types)) or self._waits_for_variables(op):
            return not self._noted
        if op.regions and not is_loop(op):
            return not any(region.entry.terminator in self._unsized for region in op.regions)
        return True

    def _waits_for_variables(self, op: Operation) -> bool:
        """Whether it handles resources, which all stay for a reason that is noted elsewhere."""
        is_standard = bool(op.regions or lookup(op.name) or find_op(op.name.removeprefix("tf.")))
        types = (type for each in op.walk() for type in (*each.operand_types, *each.result_types))
        return self._keeps_variables and is_standard and any(map(is_resource, types))

    def _loss_text(self, op: Operation) -> str:
        if misfit := _misfit(op):
            return f"cannot lower {_title(op)}: {misfit}"
        type = next(each for each in op.result_types if _is_unsized(each))
        cause = "changes from one trip or branch to another" if op.regions else "depends on values"
        advice = "" if op.regions else "; pin the input that decides it with -tf-input-values"
        if op.name == "tf.StridedSlice":
            advice += ", or write tf.slice, since x[i:i + n] is shorter where it reaches past an end"
        return f"cannot lower {_title(op)}: the size of its result, '{type}', {cause}{advice}"

    def after_lowering(self, left: dict[Operation, str]) -> list[Diagnostic]:
        graphs = [op for op in left if op.name == GRAPH]
        reasons = {op: reason for op, reason in left.items() if self._is_cause(op, reason)} | self._noted
        found = {op: op.error(f"cannot lower {_title(op)}: it {reason}") for op, reason in reasons.items()}
        if graphs:
            unknown = [
                each
                for op, each in found.items()
                if op.dialect == "tf"
                and left.get(op) == "has no lowering"
                and not any(map(is_ref_or_resource, (*op.operand_types, *op.result_types)))
                and not callee_keys(op)
            ]
            causes = [found[op] for op in self._noted_in_graphs]
            return [*self._inputs, *(causes or map(self._graph_error, graphs)), *unknown]
        found = self._sources | {
            op: each
            for op, each in found.items()
            if op not in self._sources or left.get(op) == "has no lowering"
        }
        if left and not found and not self._inputs:
            found = {op: op.error(f"cannot lower {_title(op)}: it {reason}") for op, reason in left.items()}
        return [*self._inputs, *(found[op] for op in sorted(found, key=self._order.__getitem__))]

    def _is_cause(self, op: Operation, reason: str) -> bool:
        holds_state = any(
            is_variant(type) or is_resource(type) for type in (*op.operand_types, *op.result_types)
        )
        if is_terminator(op) or is_constant(op) or (holds_state and (op.name in _WAITING or op.regions)):
            return False
        return not self._waits_for_variables(op) and (reason == "has no lowering" or op not in self._unsized)

    def _graph_error(self, graph: Operation) -> Diagnostic:
        reason = self._module.string(model_marks.KEEPS_V1_FLOW)
        for op in () if reason else graph.walk():
            if any(map(is_ref, op.result_types)) and not op.operands and op.dialect == "tf":
                advice = "build the model with resource variables, or name outputs that do not write it"
                return op.error(f"cannot lower {_title(op)}: it is a reference variable that stays; {advice}")
        return graph.error(f"cannot lower TensorFlow 1 control flow that has no functional form: {reason}")

    def at_the_end(self) -> list[Diagnostic]:
        """Ops of other dialects than `func` and `stablehlo`. With unknown sizes, some are to be expected."""
        foreign = [op for op in self._module.walk()[1:] if op.dialect not in ("func", "stablehlo", "builtin")]
        firsts = {op.name: op for op in reversed(foreign)} if not self._allows_unknown_sizes else {}
        return [
            Diagnostic(op.where, f"'{name}' stays, since it has no form in plain StableHLO", "warning")
            for name, op in sorted(firsts.items())
        ]


def _example_shape(type: Type) -> str:
    return (
        "SHAPE" if type.shape is None else ",".join(str(1 if size is None else size) for size in type.shape)
    )
