"""Forget the declared shapes of a model's variables where an assignment may change them.

Whether one does depends on the shapes of variables in turn, as in `v = v + 1`. So inference runs on a copy
that trusts them all, and those for which it proves every assignment keep their shapes. Variables of one type
stand or fall together.
"""

from collections.abc import Callable, Container
from contextlib import suppress

from tfopt.dialects.tf.assignments import declared_types, unproven_assignments
from tfopt.dialects.tf.model_marks import UNPROVEN_ASSIGNMENTS
from tfopt.ir import Diagnostic, Operation, TensorType, TfType, Type, functions
from tfopt.ir.block import values_defined_by
from tfopt.ir.cloning import clone
from tfopt.ir.diagnostic import reporting_to

_MOST_TRIALS = 3


def settle_variable_shapes(module: Operation, infer: Callable[[Operation], None]) -> None:
    if not module.has_attr(UNPROVEN_ASSIGNMENTS):
        return
    module.attributes = module.attributes.without(UNPROVEN_ASSIGNMENTS)
    for _ in range(_MOST_TRIALS):
        trial = clone(module)
        with reporting_to(lambda diagnostic: None), suppress(Diagnostic):  # the real run reports them
            infer(trial)
        doubtful = _doubtful_types(trial)
        if not doubtful:
            return
        _forget_shapes(module, doubtful)
    _forget_shapes(module, {op.result.type.element for op in module.walk("tf.VarHandleOp")})


def _doubtful_types(module: Operation) -> set[Type]:
    return declared_types(module, (assign.operands[0] for assign in unproven_assignments(module)))


def _forget_shapes(module: Operation, resources: Container[Type]) -> None:
    for op in module.walk():
        for value in values_defined_by(op):
            if value.type.element in resources:
                held = TensorType(None, value.type.subtypes[0].element)
                value.type = TensorType(value.type.shape, TfType("resource", [held]))
    for function in functions.functions_in(module):
        if not functions.is_declaration(function):
            functions.update_type(function)
