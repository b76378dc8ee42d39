"""Datasets, iterators and optionals."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from tfopt.dialects.tf import TF
from tfopt.inference import Handle, ShapeView
from tfopt.inference.algebra import SCALAR, scalars
from tfopt.inference.common_rules import scalar_result
from tfopt.inference.hooks import REFINE
from tfopt.inference.precision import completed
from tfopt.ir import Operation, Shape, ShapeAttr, TensorType, Type, TypeAttr, Value, functions, report

if TYPE_CHECKING:
    from tfopt.inference.solver import Solver

_DESCRIBED = (
    "tf.BatchDatasetV2",
    "tf.MapDataset",
    "tf.ParallelMapDataset",
    "tf.ParallelMapDatasetV2",
    "tf.RepeatDataset",
    "tf.TakeDataset",
    "tf.TakeWhileDataset",
)
"""The datasets whose attributes are taken to describe their elements."""

TF.shape(
    "AnonymousIterator AnonymousIteratorV3 DummyIterationCounter DummyMemoryCache DummySeedGenerator",
    "Iterator IteratorV2 MultiDeviceIterator OneShotIterator OptionalNone ConcatenateDataset",
    "FilterDataset FinalizeDataset FlatMapDataset InterleaveDataset MapDataset ModelDataset",
    "OptimizeDataset OptimizeDatasetV2 OptionsDataset ParallelInterleaveDatasetV4 ParallelMapDataset",
    "ParallelMapDatasetV2 TakeWhileDataset TensorDataset TensorSliceDataset ZipDataset OptionalHasValue",
)(scalar_result)


@TF.shape(
    "BatchDataset BatchDatasetV2 CacheDataset PrefetchDataset RangeDataset RepeatDataset ShuffleDataset",
    "SkipDataset TakeDataset",
)
def dataset_of_scalars_shape(op: ShapeView, source: Shape, *parameters: Shape) -> Shape:
    scalars(*parameters)
    return SCALAR


TF.shape(
    "AssertCardinalityDataset AssertNextDataset AssertPrevDataset AutoShardDataset",
    "BytesProducedStatsDataset CSVDataset CSVDatasetV2 CacheDatasetV2 ChooseFastestBranchDataset",
    "ChooseFastestDataset DataServiceDataset DataServiceDatasetV2 DataServiceDatasetV3 DataServiceDatasetV4",
    "DatasetCardinality DatasetFingerprint DatasetFromGraph DatasetToGraph DatasetToGraphV2",
    "DenseToSparseBatchDataset DirectedInterleaveDataset ExperimentalAssertNextDataset",
    "ExperimentalAutoShardDataset ExperimentalBytesProducedStatsDataset ExperimentalCSVDataset",
    "ExperimentalChooseFastestDataset ExperimentalDatasetCardinality ExperimentalDenseToSparseBatchDataset",
    "ExperimentalDirectedInterleaveDataset ExperimentalGroupByReducerDataset",
    "ExperimentalGroupByWindowDataset ExperimentalIgnoreErrorsDataset ExperimentalLMDBDataset",
    "ExperimentalLatencyStatsDataset ExperimentalMapAndBatchDataset ExperimentalMapDataset",
    "ExperimentalMatchingFilesDataset ExperimentalMaxIntraOpParallelismDataset",
    "ExperimentalNonSerializableDataset ExperimentalParallelInterleaveDataset",
    "ExperimentalParseExampleDataset ExperimentalPrivateThreadPoolDataset ExperimentalRandomDataset",
    "ExperimentalRebatchDataset ExperimentalScanDataset ExperimentalSetStatsAggregatorDataset",
    "ExperimentalSleepDataset ExperimentalSlidingWindowDataset ExperimentalSqlDataset",
    "ExperimentalTakeWhileDataset ExperimentalThreadPoolDataset ExperimentalUnbatchDataset",
    "ExperimentalUniqueDataset FilterByLastComponentDataset FixedLengthRecordDataset",
    "FixedLengthRecordDatasetV2 GeneratorDataset GlobalShuffleDataset GroupByReducerDataset",
    "GroupByWindowDataset IgnoreErrorsDataset IndexFlatMapDataset LMDBDataset LatencyStatsDataset",
    "LegacyParallelInterleaveDatasetV2 ListDataset ListSnapshotChunksDataset LoadDataset MapAndBatchDataset",
    "MatchingFilesDataset MaxIntraOpParallelismDataset NonSerializableDataset PaddedBatchDataset",
    "PaddedBatchDatasetV2 ParallelBatchDataset ParallelFilterDataset ParallelInterleaveDataset",
    "ParallelInterleaveDatasetV2 ParallelInterleaveDatasetV3 ParseExampleDataset ParseExampleDatasetV2",
    "PrivateThreadPoolDataset RandomDataset RandomDatasetV2 RebatchDataset RebatchDatasetV2 RegisterDataset",
    "RegisterDatasetV2 RewriteDataset SamplingDataset SaveDatasetV2 ScanDataset SetStatsAggregatorDataset",
    "ShardDataset ShuffleAndRepeatDataset ShuffleAndRepeatDatasetV2 ShuffleDatasetV2 ShuffleDatasetV3",
    "SleepDataset SlidingWindowDataset SnapshotChunkDataset SnapshotDataset SnapshotDatasetReader",
    "SnapshotDatasetV2 SnapshotNestedDatasetReader SparseTensorSliceDataset SqlDataset TFRecordDataset",
    "TFRecordDatasetV2 TextLineDataset ThreadPoolDataset UnbatchDataset UniqueDataset UnwrapDatasetVariant",
    "WeightedFlatMapDataset WindowDataset WrapDatasetVariant",
)(scalar_result)


@TF.shape(
    "AnonymousIteratorV2 AnonymousMultiDeviceIterator AnonymousMultiDeviceIteratorV3 IteratorGetDevice",
    "ExperimentalIteratorGetDevice IteratorFromStringHandle IteratorFromStringHandleV2",
    "IteratorGetModelProto IteratorGetNextAsOptional IteratorToStringHandle MultiDeviceIteratorInit",
    "MultiDeviceIteratorFromStringHandle MultiDeviceIteratorToStringHandle",
)
def iterator_scalars_shape(op: ShapeView, *inputs: Shape) -> list[Shape]:
    return [SCALAR] * len(op.results)


@TF.shape("SerializeIterator")
def serialized_iterator_shape(op: ShapeView, iterator: Shape) -> Shape:
    return (None,)


@TF.shape("OptionalFromValue")
def optional_shape(op: ShapeView, *components: Shape) -> Handle:
    """A type has room for just one subtype."""
    if len(components) == 1:
        return Handle.of(components[0], op.element(0))
    return Handle(SCALAR)


@TF.shape("IteratorGetNext IteratorGetNextSync MultiDeviceIteratorGetNextFromShard")
def get_next_shape(op: ShapeView, *handles: Shape) -> list[Shape]:
    scalars(*handles)
    return op.shapes("output_shapes")


@TF.shape("OptionalGetValue DatasetToSingleElement ReduceDataset")
def declared_elements_shape(op: ShapeView, handle: Shape, *others: Shape) -> list[Shape]:
    scalars(handle)
    return op.shapes("output_shapes")


# A dataset's function learns the types of the elements that it is called on.


@TF.on(REFINE, "MapDataset TakeWhileDataset")
def refine_map_dataset(solver: "Solver", op: Operation) -> bool:
    """The function takes an element, and then the other operands."""
    function = _own_function(solver, op, "f" if op.name == "tf.MapDataset" else "predicate")
    if function is None:
        return False
    elements = _element_types(op.operands[0])
    if elements is None:
        op.warn("unexpected dataset input; skipping function refinement")
        return False
    return _refine_function(solver, function, [*elements, *op.operand_types[1:]])


@TF.on(REFINE, "ReduceDataset")
def refine_reduce_dataset(solver: "Solver", op: Operation) -> bool:
    """The function takes the state, an element, and the other operands."""
    function = _own_function(solver, op, "f")
    if function is None:
        return False
    arguments = function.body.argument_types
    state = _declared_types(op)
    others = op.operand_types[1 + len(state) :]
    elements = _element_types(op.operands[0])
    if elements is None:
        elements = arguments[len(state) : len(arguments) - len(others)]
    if len(state) + len(elements) + len(others) != len(arguments):
        report(
            op.op_error("propagating shapes for ReduceDataset failed due to inconsistent number of arguments")
        )
        return False
    return _refine_function(solver, function, [*state, *elements, *others])


def _own_function(solver: "Solver", op: Operation, attribute: str) -> Operation | None:
    """The op's function, if it has a body and no other user."""
    for function in solver.functions_of(op, attribute):
        if len(solver.users_of(function)) == 1 and not functions.is_declaration(function):
            return function
    return None


def _declared_types(op: Operation) -> list[Type]:
    pairs = zip(
        op.items("output_shapes", ShapeAttr) or (), op.items("output_types", TypeAttr) or (), strict=False
    )
    return [TensorType(shape.shape, type.value.element) for shape, type in pairs]


def _element_types(dataset: Value) -> Sequence[Type] | None:
    from tfopt.dialects.tf.identities import source_of

    producer = source_of(dataset).defined_by(*_DESCRIBED)
    return None if producer is None else _declared_types(producer)


def _refine_function(solver: "Solver", function: Operation, types: Sequence[Type]) -> bool:
    arguments = function.body.argument_types
    refined = tuple(map(completed, arguments, types))
    if len(types) != len(arguments) or refined == arguments:
        return False
    solver.push(function, refined)
    return function.body.argument_types != arguments
