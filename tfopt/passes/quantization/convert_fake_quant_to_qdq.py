"""Replace each 8-bit FakeQuant op with a constant range by a cast to a quantized type and a cast back.

    "tf.FakeQuantWithMinMaxArgs"(%x) {min = -1.0, max = 3.0}
      =>   "quantization.dcast"("quantization.qcast"(%x) : !quant.uniform<i8:f32, 0.0157:-64>)

A bound may be behind one identity. Other widths and other ranges are left alone.
"""

from tfopt.ir import Builder, Operation, Type, report
from tfopt.passes.quantization.ranges import (
    PER_CHANNEL,
    PER_TENSOR,
    bounds_of,
    cast_there_and_back,
    quantized_type,
)
from tfopt.rewrite.driver import apply_greedily


def run(function: Operation) -> bool:
    for op in function.walk("tf.FakeQuantWithMinMaxArgs", PER_TENSOR, PER_CHANNEL):
        if op.integer("num_bits", 8) == 8 and (type := _type_for(op)):
            builder = Builder.after(op)
            op.result.replace_uses(
                cast_there_and_back(builder, "quantization", op.operands[0], type, op.result.type)
            )
    if not apply_greedily(function):
        raise function.error("quant-convert-fake-quant-to-qdq did not converge")
    return True


def _type_for(op: Operation) -> Type | None:
    tensor, *bounds = op.operands
    if not bounds:
        return quantized_type(op, [op.real("min", -6.0)], [op.real("max", 6.0)], tensor.type)
    lows, highs = (
        bounds_of(copy.operands[0] if (copy := bound.defined_by("tf.Identity")) else bound)
        for bound in bounds
    )
    if lows is None or highs is None:
        return None
    if op.name == PER_CHANNEL and tensor.type.shape is None:
        report(op.error("The input should have known rank for per-channel op."))
    return quantized_type(op, lows, highs, tensor.type)
