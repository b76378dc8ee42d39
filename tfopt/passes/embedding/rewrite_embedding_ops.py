"""Replace the ops that receive embedding activations and send their gradients by those that XLA compiles.

                                                     %d = "tf.XlaRecvTPUEmbeddingDeduplicationData"()
    %a = "tf.RecvTPUEmbeddingActivations"()    =>    %a = "tf.XlaRecvTPUEmbeddingActivations"(%d)
    "tf.SendTPUEmbeddingGradients"(%g)               "tf.XlaSendTPUEmbeddingGradients"(%g, %d)

Each region is handled on its own, and may have one of each.
"""

from tfopt.ir import I32, VARIANT, Builder, DenseArrayAttr, Operation, Region, TensorType
from tfopt.ir.block import ops_in
from tfopt.opdefs.rows import OPERAND_SEGMENTS

_NAMES = ("tf.RecvTPUEmbeddingActivations", "tf.SendTPUEmbeddingGradients")


def run(function: Operation) -> bool:
    owners = [function, *function.regions[0].walk(post_order=True)]
    changes = [_rewrite(region) for owner in owners for region in owner.regions]
    return any(changes)


def _rewrite(region: Region) -> bool:
    ops = []
    for name in _NAMES:
        found = [op for op in ops_in([region]) if op.name == name]
        if len(found) > 1:
            raise found[1].op_error("should be unique within a function")
        ops += found
    if not ops:
        return False
    start, config = Builder.at_start(region.entry, ops[0].where), ops[0].attributes.only("config")
    data = start.value("tf.XlaRecvTPUEmbeddingDeduplicationData", (), TensorType((), VARIANT), config)
    for op in ops:
        name = op.name.replace("tf.", "tf.Xla")
        new = Builder.before(op).op(name, [*op.operands, data], op.result_types, op.attributes)
        if (sizes := op.integers(OPERAND_SEGMENTS)) is not None:
            new.set_attr(OPERAND_SEGMENTS, DenseArrayAttr([*sizes, 1], I32))
        op.replace_with(new.results)
    return True
