"""Lower every `tf` op to StableHLO, and leave nothing of TensorFlow; or report all that stands in the way.

    %0 = "tf.Relu"(%x)      =>      %0 = stablehlo.maximum %zero, %x

It wants what the passes before it in `-tf-to-stablehlo` leave: regions for control flow, and no variables or
lists. Each op that stays is an error with its node and the reason, and so is each input of unknown size. An
op that stays only because of another is not mentioned.
"""

from tfopt.dialects.tf import model_marks
from tfopt.errors import Error
from tfopt.ir import Diagnostic, DictAttr, Operation, StringAttr, functions
from tfopt.ir.arrays import Array, to_array
from tfopt.ir.diagnostic import Failure, report
from tfopt.ir.functions import public_functions
from tfopt.passes.deployment.inline import erase_unused_functions
from tfopt.passes.hlo import hlo_to_stablehlo, stablehlo_to_hlo
from tfopt.passes.legalize.driver import lower_to_stablehlo
from tfopt.passes.simplify import canonicalize
from tfopt.passes.stablehlo import portable_forms
from tfopt.passes.stablehlo.findings import Findings
from tfopt.passes.structure import strip_tf_attributes
from tfopt.programs.archives import write_arrays
from tfopt.rewrite.cse import merge_common_ops

_KEPT_MARKS = (model_marks.NAME, model_marks.VARIABLE)
_DYNAMIC_OPS = {
    "stablehlo.real_dynamic_slice",
    *(f"stablehlo.dynamic_{name}" for name in ("broadcast_in_dim", "gather", "iota", "pad", "reshape")),
}


def run(module: Operation, *, dynamic_shapes: bool = False, initial_state: str = "") -> bool:
    findings = Findings(module, dynamic_shapes)
    if any(op.dialect == "mhlo" for op in module.walk()):
        hlo_to_stablehlo.run(module)
    _fail_on(findings.after_lowering(lower_to_stablehlo(module)))
    state = _initial_state(module) if initial_state else {}
    _strip(module)
    portable_forms.run(module)
    _tidy(module)
    _fail_on(findings.at_the_end())
    if initial_state:
        write_arrays(initial_state, state, is_side_output=True)
    return True


def _fail_on(diagnostics: list[Diagnostic]) -> None:
    for each in diagnostics:
        report(each)
    if any(each.severity == "error" for each in diagnostics):
        raise Failure


def _initial_state(module: Operation) -> dict[str, Array]:
    state = {}
    for function in public_functions(module):
        for attributes in functions.argument_attributes(function):
            if isinstance(name := attributes.get(model_marks.VARIABLE), StringAttr):
                if (value := attributes.get(model_marks.VALUE)) is None:
                    raise Error(f"cannot write the initial state: the variable {name} has no value")
                state[name.value] = to_array(value)
    return state


def _strip(module: Operation) -> None:
    """From here on it is no model."""

    def unmarked(attributes: DictAttr) -> DictAttr:
        return attributes.without(
            *(key for key in attributes if key.startswith("tfopt.") and key not in _KEPT_MARKS)
        )

    strip_tf_attributes.run(module)
    module.attributes = unmarked(module.attributes)
    for function in functions.functions_in(module):
        function.attributes = unmarked(function.attributes).without("allow_soft_placement")
        functions.set_argument_attributes(function, map(unmarked, functions.argument_attributes(function)))


def _tidy(module: Operation) -> None:
    """Only `mhlo` has the rules that make static ops of dynamic ones."""
    if any(op.dialect in ("shape", "tensor", "arith") or op.name in _DYNAMIC_OPS for op in module.walk()):
        stablehlo_to_hlo.run(module)
        canonicalize.run(module)
        hlo_to_stablehlo.run(module)
    for function in functions.functions_in(module):
        merge_common_ops(function)
    erase_unused_functions(module)
