"""Turn each tensor array into a local variable that holds a buffer, and likewise each of its gradients.

    %a, %flow = "tf.TensorArrayV3"(%size)          %buffer = "tf.MlirLocalVarOp"()
    "tf.TensorArrayWriteV3"(%a, %i, %x, %flow)  =>  %buffer[%i] = %x

The size must be a constant, and the shape of an element static. The pass starts at `@main`, and removes all
identities on its way through control flow and partitioned calls.
"""

from collections.abc import Sequence
from functools import partial

from tfopt.analysis.calls import defined_callee
from tfopt.dialects.tf.identities import IDENTITIES, is_paired
from tfopt.ir import Operation, Type, Value, functions
from tfopt.opdefs.interfaces import passed_operands
from tfopt.opdefs.type_rules import is_resource
from tfopt.passes.resources.collections import array_recipes
from tfopt.passes.resources.collections.buffers import Buffers
from tfopt.passes.resources.collections.walk import (
    Collections,
    Decomposition,
    Needs,
    forwarded_argument,
    replace_forwarding,
)
from tfopt.passes.resources.control_flow import CallStack, checked, checked_functions, rebuilt

_Sources = dict[int, dict[str, None]]
"""For each position, the sources of the gradients that are taken of it, in order."""


def run(module: Operation) -> bool:
    return _Arrays(module).run()


class _Arrays(Decomposition):
    UNKNOWN = array_recipes.UNKNOWN
    COPY_SUFFIX = "_tensorarray_decomposed"

    def __init__(self, module: Operation) -> None:
        super().__init__(module)
        self.recipes = {**array_recipes.RECIPES, "tf.TensorArrayV3": partial(array_recipes.create, self)}
        self._scanned: dict[Operation, _Sources] = {}
        self._scanning = CallStack()

    def needs(self, op: Operation, callees: Sequence[Operation], known: Collections) -> Needs:
        sources = self._sources(op, callees)
        return {
            index: list(sources.get(index, ()))
            for index, each in enumerate(passed_operands(op))
            if each in known
        }

    def _sources(self, user: Operation, callees: Sequence[Operation]) -> _Sources:
        pooled: _Sources = {}
        for callee in callees:
            if callee not in self._scanned:
                with self._scanning.entering(user, callee):
                    self._scanned[callee] = self._scan(callee)
            for index, sources in self._scanned[callee].items():
                pooled.setdefault(index, {}).update(sources)
        return pooled

    def _scan(self, function: Operation) -> _Sources:
        """Users are routed around identities on the way, as TensorFlow does."""
        found: _Sources = {}
        for op in function.regions[0].walk():
            taken: _Sources = {}
            inputs = passed_operands(op)
            if op.name in IDENTITIES and is_paired(op):
                for result, operand in zip(op.results, op.operands, strict=True):
                    result.replace_uses(operand)
            elif op.name == "tf.TensorArrayGradV3":
                inputs, taken = op.operands, {0: {op.string("source", ""): None}}
            elif op.name in ("tf.While", "tf.If"):
                taken = self._sources(op, checked_functions(op, self.symbols))
            elif callee := defined_callee(op, self.symbols):
                taken = self._sources(op, [checked(op, callee)])
            for index, value in enumerate(inputs if taken else ()):
                if index in taken and value.op is None and value.block is function.body:
                    found.setdefault(value.index, {}).update(taken[index])
        return found

    def companion_type(self, value: Value, known: Collections) -> Type:
        return value.type

    def companion(self, op: Operation, value: Value, key: str, known: Collections) -> Value:
        gradients = known[value].companions
        if key not in gradients:
            gradients[key] = array_recipes.new_gradient(Buffers(op), value)
        return gradients[key]

    def loop(self, op: Operation, *callees: Operation, known: Collections) -> None:
        body = callees[0]
        needs = self.needs(op, callees, known)
        inner, others = (self.enter(op, callee, needs, known) for callee in callees)
        if not (inner or others):
            return
        for index, sources in needs.items():
            if forwarded_argument([body], index) != index:
                raise op.op_error("output tensor array does not alias input in a while loop")
            body.body.terminator.add_operands(
                inner[body.body.arguments[index]].companions[each] for each in sources
            )
        functions.update_type(body)
        new = rebuilt(op, self.extended_operands(op, needs, known), body.body.argument_types)
        replace_forwarding(op, new, [body])

    def branches(self, op: Operation, callees: list[Operation], known: Collections) -> None:
        needs = self.needs(op, callees, known)
        inner = [self.enter(op, branch, needs, known) for branch in dict.fromkeys(callees)]
        if not any(inner):
            return
        if any(
            is_resource(each.type) and forwarded_argument(callees, each.index) is None for each in op.results
        ):
            raise op.op_error("branches do not forward the same input resource")
        new = rebuilt(op, self.extended_operands(op, needs, known), functions.type_of(callees[0]).results)
        replace_forwarding(op, new, callees)
