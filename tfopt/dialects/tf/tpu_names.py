"""The ops and attributes by which a graph describes a TPU computation."""

METADATA = "tf.TPUReplicateMetadata"
REPLICATED_INPUT = "tf.TPUReplicatedInput"
REPLICATED_OUTPUT = "tf.TPUReplicatedOutput"
PARTITIONED_INPUT = "tf.TPUPartitionedInputV2"
PARTITIONED_OUTPUT = "tf.TPUPartitionedOutputV2"
OLD_PARTITIONED_INPUT = "tf.TPUPartitionedInput"
OLD_PARTITIONED_OUTPUT = "tf.TPUPartitionedOutput"
COMPILATION_RESULT = "tf.TPUCompilationResult"

COMPILE = "tf._TPUCompileMlir"
EXECUTE = "tf.TPUExecute"
EXECUTES = (EXECUTE, "tf.TPUExecuteAndUpdateVariables")
ENQUEUES = tuple(f"tf.EnqueueTPUEmbedding{kind}TensorBatch" for kind in ("Sparse", "Ragged", "Arbitrary"))
ANNOTATE_DYNAMIC_SHAPES = "tf.TPUAnnotateTensorsWithDynamicShape"

TPU_REPLICATE = "_tpu_replicate"
OUTSIDE_COMPILATION = "_xla_outside_compilation"
OUTLINED_NAME = "_cluster_outlined_function_name"
PARALLEL_IDS = "_parallel_execution_ids"
SHARDINGS = ("_XlaSharding", "_XlaShardingV2")
PARTITIONING = ("partition_dims", *SHARDINGS)

MAX_CORES = 1 << 16
"""The most replicas, and the most cores in one, for which a pass makes ops or results."""
