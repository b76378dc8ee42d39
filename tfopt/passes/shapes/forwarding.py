"""Ops whose results are other values handed on: identities, casts, and ops that wrap a region."""

from tfopt.dialects.tf_executor import GRAPH, ISLAND, SINK, data_operands
from tfopt.ir import Operation, TensorType
from tfopt.opdefs.type_rules import common_type
from tfopt.passes.shapes.inference import Inference
from tfopt.passes.shapes.precision import has_refinable_result
from tfopt.passes.shapes.retyping import is_tolerant
from tfopt.passes.shapes.tables import Results

RESULTS = Results()


@RESULTS.on("tf.Identity", "tf.IdentityN", "tf.StopGradient", "tf.XlaSharding")
def pass_through(inference: Inference, op: Operation) -> bool:
    return inference.merge_all(op, op.operand_types)


@RESULTS.on("tf.Cast", "tensor.cast")
def cast(inference: Inference, op: Operation) -> bool:
    """A cast is left alone if all its users would need it back."""
    if not has_refinable_result(op) or not any(map(is_tolerant, op.result.users())):
        return False
    source = op.operands[0].type
    result = op.result
    type = common_type(source, result.type)
    if type is None and source.shape is not None:
        type = TensorType(source.shape, result.type.element)
    return type is not None and inference.force(result, type)


@RESULTS.on(GRAPH, ISLAND)
def executor_region(inference: Inference, op: Operation) -> bool:
    return inference.force_all(op, [value.type for value in data_operands(op.body.terminator)])


@RESULTS.on("tf_device.cluster", "tf_device.launch")
def device_region(inference: Inference, op: Operation) -> bool:
    return inference.merge_all(op, op.body.terminator.operand_types)


@RESULTS.on(SINK)
def next_iteration(inference: Inference, op: Operation) -> bool:
    token, value, *_ = op.operands
    return token.op is not None and inference.merge(token.op.results[0], value.type)
