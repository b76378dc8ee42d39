"""Turn each tensor list into a plain tensor, whose first dimension is the list's length, as TFLite needs.

    %l = "tf.TensorListFromTensor"(%t, %shape)
    %x = "tf.TensorListGetItem"(%l, %i, %shape)     =>     %x = "tf.Gather"(%t, %i)

It is all or nothing: no `tf` op with a variant may remain. The functions of a loop or a branch must come
after the op that names them.
"""

from tfopt.interpreter.folding import fold
from tfopt.interpreter.folds import Replacements
from tfopt.ir import Builder, Diagnostic, Operation, Type, Value, clone_region, report
from tfopt.passes.resources.static_lists import control_flow, list_ops
from tfopt.passes.resources.static_lists.emitting import Context, ListEmitter, Unconvertible, has_variant
from tfopt.rewrite.constants import materialize
from tfopt.rewrite.conversion import still_illegal

_RULES = list_ops.RULES | control_flow.RULES
_ADVICE = (
    "Lowering tensor list ops is failed. Please consider using Select TF ops and disabling "
    "`_experimental_lower_tensor_list_ops` flag in the TFLite converter object. For example, "
    "converter.target_spec.supported_ops = [tf.lite.OpsSet.TFLITE_BUILTINS, tf.lite.OpsSet.SELECT_TF_OPS]\\n "
    "converter._experimental_lower_tensor_list_ops = False"
)


def run(
    module: Operation,
    *,
    allow_tensorlist_pass_through: bool = False,
    default_to_single_batch: bool = False,
    enable_dynamic_update_slice: bool = False,
) -> bool:
    ops = module.walk()[1:]
    if not any("TensorList" in op.name for op in ops):
        return False
    backup = clone_region(module.regions[0])
    staying = {op: op.operand_types for op in ops if not _must_go(op)}
    errors = _convert(ops, staying, Context(default_to_single_batch, enable_dynamic_update_slice))
    if errors:
        module.regions[0].set_blocks(backup.take_blocks())
    else:
        errors = _restore_types(staying)
    if errors and not allow_tensorlist_pass_through:
        for error in errors:
            report(error)
        raise module.error(_ADVICE)
    return True


def _must_go(op: Operation) -> bool:
    if op.name == "tf.TensorListSetItem":
        return not op.flag("resize_if_index_out_of_bounds")
    return (op.dialect == "tf" or op.name == "func.return") and has_variant(op)


def _convert(
    ops: list[Operation], staying: dict[Operation, tuple[Type, ...]], context: Context
) -> list[Diagnostic]:
    """Return the errors of the first op that cannot be converted. Folds go by the operands in the input."""
    folds: dict[Operation, Replacements | None] = {
        op: fold(op) for op in ops if op not in staying or op.dialect != "tf"
    }
    lowered: dict[Value, Value] = {}
    for op in ops:
        values: list[Value] | None
        try:
            if folded := folds.get(op):
                values = [
                    lowered.get(each, each)
                    if isinstance(each, Value)
                    else materialize(Builder.before(op), op, each, result.type)
                    for each, result in zip(folded, op.results, strict=True)
                ]
            elif op in staying or (values := _apply_rule(op, context)) is None:
                continue
        except (Unconvertible, Diagnostic) as error:
            refusal = still_illegal(op)
            return [error, refusal] if isinstance(error, Diagnostic) else [refusal]
        lowered.update(zip(op.results, values, strict=True))
        op.replace_with(values)
    return []


def _apply_rule(op: Operation, context: Context) -> list[Value] | None:
    if op.name not in _RULES:
        raise Unconvertible
    values = _RULES[op.name](op, ListEmitter(Builder.before(op), context))
    if values is None and has_variant(op):
        raise Unconvertible
    return values


def _restore_types(staying: dict[Operation, tuple[Type, ...]]) -> list[Diagnostic]:
    """Cast each operand of an op that stays back to the type that it had. Return an error for the first."""
    casts: dict[tuple[Value, Type], Value] = {}
    errors: list[Diagnostic] = []
    for op, types in staying.items():
        for index, (value, type) in enumerate(zip(op.operands, types, strict=False)):
            if value.type is type or value.block is None:
                continue
            if (value, type) not in casts:
                builder = (
                    Builder.after(value.op) if value.op else Builder.at_start(value.block, value.location)
                )
                casts[value, type] = builder.value("builtin.unrealized_conversion_cast", [value], type)
            op.set_operand(index, casts[value, type])
            if not errors:
                message = (
                    f"failed to legalize unresolved materialization from ('{value.type}') to ('{type}') "
                    "that remained live after conversion"
                )
                error = Diagnostic(value.location, message)
                errors.append(error.note(op.where, f"see existing live user here: {op.name}"))
    return errors
