"""Embedding lookups and updates on a TPU."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.common_rules import scalar_result
from tfopt.ir import Shape

TF.shape("CollateTPUEmbeddingMemory ConfigureTPUEmbeddingMemory")(scalar_result)
TF.shape("GlobalIterId XlaRecvTPUEmbeddingDeduplicationData")(scalar_result)


@TF.shape("TPUEmbeddingActivations")
def activations_shape(op: ShapeView, variable: Shape, activations: Shape) -> Shape:
    return activations
