"""Datasets, iterators and optionals."""

from tfopt.dialects.tf import TF
from tfopt.inference import ShapeView
from tfopt.inference.algebra import SCALAR, scalars
from tfopt.inference.common_rules import scalar_result
from tfopt.ir import Shape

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


@TF.shape("IteratorGetNext IteratorGetNextSync MultiDeviceIteratorGetNextFromShard")
def get_next_shape(op: ShapeView, *handles: Shape) -> list[Shape]:
    scalars(*handles)
    return op.shapes("output_shapes")


@TF.shape("OptionalGetValue DatasetToSingleElement ReduceDataset")
def declared_elements_shape(op: ShapeView, handle: Shape, *others: Shape) -> list[Shape]:
    scalars(handle)
    return op.shapes("output_shapes")
