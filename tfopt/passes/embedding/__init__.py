"""Passes for training steps that look up and update embeddings on a TPU's SparseCores."""

from tfopt.passes.definition import FUNCTION, Pass

TITLE = "TPU embeddings"

PASSES = [
    Pass(
        "tf-embedding-sequencing",
        "embedding.sequencing",
        "Cut a training step into bookkeeping, lookup, dense computation and update",
        takes_models=False,
    ),
    Pass(
        "tf-embedding-pipelining",
        "embedding.pipelining",
        "Overlap the lookup, the dense computation and the update of successive steps",
        takes_models=False,
    ),
    Pass(
        "tf-embedding-program-key",
        "embedding.program_key",
        "Give the compiled program's key to the ops that prepare embedding inputs",
        on=FUNCTION,
        takes_models=False,
    ),
    Pass(
        "tf-rewrite-tpu-embedding-ops",
        "embedding.rewrite_embedding_ops",
        "Replace the ops that receive activations and send gradients by XLA's",
        on=FUNCTION,
        takes_models=False,
    ),
]
