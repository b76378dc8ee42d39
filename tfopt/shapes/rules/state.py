"""Variables, tables, queues, iterators and datasets."""

from tfopt.ir import Shape, TensorType
from tfopt.opdefs.by_op import tf_ops
from tfopt.opdefs.type_rules import drop_subtypes
from tfopt.shapes.algebra import (
    SCALAR,
    at_least,
    join,
    part,
    rank_of,
    require,
    same_shape,
    scalars,
)
from tfopt.shapes.node import Handle, Node, RuleTable
from tfopt.shapes.rules.slicing import gathered_nd

SHAPES = RuleTable()

_SCALAR_HANDLES = """
    AnonymousHashTable AnonymousIterator AnonymousIteratorV3 DummyIterationCounter DummyMemoryCache
    DummySeedGenerator FIFOQueueV2 FixedLengthRecordReaderV2 IdentityReaderV2 Iterator IteratorV2
    MultiDeviceIterator MutexV2 OneShotIterator OptionalNone PaddingFIFOQueueV2 PriorityQueueV2
    RandomShuffleQueueV2 SummaryWriter TFRecordReaderV2 TextLineReaderV2 Timestamp WholeFileReaderV2
"""
_STRING_HANDLES = """
    Barrier ConditionalAccumulator FIFOQueue FixedLengthRecordReader HashTable IdentityReader
    MutableHashTable MutableHashTableOfTensors PaddingFIFOQueue PriorityQueue RandomShuffleQueue
    SparseConditionalAccumulator Stack TFRecordReader TextLineReader WholeFileReader
"""
_DATASETS = """
    ConcatenateDataset FilterDataset FinalizeDataset FlatMapDataset InterleaveDataset MapDataset
    ModelDataset OptimizeDataset OptimizeDatasetV2 OptionsDataset ParallelInterleaveDatasetV4
    ParallelMapDataset ParallelMapDatasetV2 TakeWhileDataset TensorDataset TensorSliceDataset ZipDataset
"""
_DATASETS_OF_SCALARS = """
    BatchDataset BatchDatasetV2 CacheDataset PrefetchDataset RangeDataset RepeatDataset ShuffleDataset
    SkipDataset TakeDataset
"""
_SCALAR_QUERIES = "IsVariableInitialized OptionalHasValue VarIsInitializedOp"


@SHAPES.on("tf.VarHandleOp")
def var_handle(op: Node) -> Handle:
    return Handle.of(op.shape("shape"), op.dtype("dtype"))


def _variable(op: Node) -> Shape:
    """The shape of the variable that is the first operand."""
    held = op.held(0)
    if not held:
        return None
    dtype = drop_subtypes(op.dtype("dtype"))
    require(drop_subtypes(held[0].element) is dtype, "Trying to read variable with wrong dtype.")
    return held[0].shape


@SHAPES.on("tf.ReadVariableOp")
def read_variable(op: Node, resource: Shape) -> Handle:
    return Handle(_variable(op), *op.held(0)[1:])


@SHAPES.on("tf.VariableShape")
def variable_shape(op: Node, resource: Shape) -> Shape:
    return (rank_of(op.held(0)[0].shape) if op.held(0) else None,)


@SHAPES.on("tf.ResourceGather")
def resource_gather(op: Node, resource: Shape, indices: Shape) -> Shape:
    """variable[:batch_dims] + indices[batch_dims:] + variable[batch_dims + 1:]"""
    batch_dims = op.integer("batch_dims")
    require(batch_dims >= 0, f"batch_dims is negative ({batch_dims})")
    variable = at_least(_variable(op), batch_dims + 1)
    picked = part(at_least(indices, batch_dims), batch_dims)
    return join(part(variable, 0, batch_dims), picked, part(variable, batch_dims + 1))


@SHAPES.on("tf.ResourceGatherNd")
def resource_gather_nd(op: Node, resource: Shape, indices: Shape) -> Shape:
    return gathered_nd(op.held(0)[0].shape if op.held(0) else resource, indices)


@SHAPES.on("tf.VariableV2", "tf.TemporaryVariable")
def variable(op: Node) -> Shape:
    return op.shape("shape")


@SHAPES.on("tf.Variable")
def old_variable(op: Node) -> Shape:
    """The first version could not tell a scalar from an unknown rank."""
    return op.shape("shape") or None


@SHAPES.on("tf.Assign")
def assign(op: Node, ref: Shape, value: Shape) -> Shape:
    return same_shape(ref, value) if op.flag("validate_shape") else value


@SHAPES.on("tf.AssignAdd", "tf.AssignSub")
def update(op: Node, ref: Shape, value: Shape) -> Shape:
    return same_shape(ref, value)


@SHAPES.on(*tf_ops(_SCALAR_HANDLES), *tf_ops(_DATASETS), *tf_ops(_SCALAR_QUERIES), "tf.HashTableV2")
def scalar(op: Node, *inputs: Shape) -> Shape:
    return SCALAR


@SHAPES.on(*tf_ops(_DATASETS_OF_SCALARS))
def dataset_of_scalars(op: Node, source: Shape, *parameters: Shape) -> Shape:
    scalars(*parameters)
    return SCALAR


@SHAPES.on(*tf_ops(_STRING_HANDLES))
def string_handle(op: Node) -> Shape:
    """A container and a name."""
    return (2,)


@SHAPES.on("tf.MutableHashTableV2", "tf.MutableHashTableOfTensorsV2")
def mutable_table(op: Node) -> Handle:
    value = op.shape("value_shape") if op.name == "tf.MutableHashTableOfTensorsV2" else SCALAR
    return Handle(
        SCALAR, TensorType(SCALAR, op.dtype("key_dtype")), TensorType(value, op.dtype("value_dtype"))
    )


@SHAPES.on("tf.IteratorGetNext", "tf.IteratorGetNextSync", "tf.MultiDeviceIteratorGetNextFromShard")
def get_next(op: Node, *handles: Shape) -> list[Shape]:
    scalars(*handles)
    return op.shapes("output_shapes")


@SHAPES.on("tf.OptionalGetValue", "tf.DatasetToSingleElement", "tf.ReduceDataset")
def declared_elements(op: Node, handle: Shape, *others: Shape) -> list[Shape]:
    scalars(handle)
    return op.shapes("output_shapes")
