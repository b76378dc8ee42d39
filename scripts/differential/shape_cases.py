"""Recipes for diff_shapes.py: operands and attributes that fit an op, or nearly.

A recipe serves the ops that it names. Any other op gets `anything`.
"""

import math
from collections.abc import Callable

from shape_drawing import Case, Constant, Holder, Operand

Recipe = Callable[[Case], list[Operand]]
RECIPES: dict[str, Recipe] = {}


def recipe(*names: str) -> Callable[[Recipe], Recipe]:
    def register(function: Recipe) -> Recipe:
        RECIPES.update(dict.fromkeys(" ".join(names).split(), function))
        return function

    return register


def draw_case(case: Case) -> list[Operand]:
    """The operands. A recipe may give too many, or leave out trailing scalars."""
    operands = RECIPES.get(case.name, anything)(case)
    return operands + [[]] * len(case.elements(case.definition.inputs))


def anything(case: Case) -> list[Operand]:
    """One shape, and mostly scalars for what is integer, string or handle by definition."""
    shape = case.shape()
    case.choose("N", 1, 2, 3)
    case.choose("num_replicas", 2)
    is_data = [not each.dtype for each in case.definition.inputs for _ in case.elements([each])]
    return [shape if data or case.chance(0.1) else [] for data in is_data]


@recipe(
    "ClipByValue Cumprod Cumsum MatrixBandPart UniformDequantize UniformQuantize UniformRequantize",
    "FakeQuantWithMinMaxVars BatchDataset BatchDatasetV2 CacheDataset PrefetchDataset RangeDataset",
    "RepeatDataset ShuffleDataset SkipDataset TakeDataset",
)
def first_only(case: Case) -> list[Operand]:
    return [case.shape() if "Dataset" not in case.name else []]


def narrowed(case: Case, shape: list[int]) -> list[int]:
    """A shape that broadcasts to this one."""
    return [1 if case.chance(0.3) else size for size in shape[case.random.choice([0, 0, 1, 2]) :]]


def margins(case: Case, rank: int) -> list[list[int]]:
    return [[case.random.randrange(3), case.random.randrange(3)] for _ in range(rank)]


@recipe(
    "Add AddV2 Atan2 BitwiseAnd BitwiseOr BitwiseXor Complex Div DivNoNan FloorDiv FloorMod Greater",
    "GreaterEqual Igamma Igammac LeftShift Less LessEqual LogicalAnd LogicalOr Maximum Minimum Mod Mul",
    "MulNoNan NextAfter Polygamma Pow RealDiv RightShift SquaredDifference Sub TruncateDiv TruncateMod",
    "Xdivy Xlog1py Xlogy Zeta Equal NotEqual SelectV2",
)
def broadcasting(case: Case) -> list[Operand]:
    shape = case.shape()
    case.choose("incompatible_shape_error", True, False)
    return [narrowed(case, shape) for _ in range(3)]


@recipe("Select")
def select(case: Case) -> list[Operand]:
    shape = case.shape()
    return [case.random.choice([[], shape[:1], shape]), shape, shape]


@recipe("Reshape")
def reshape(case: Case) -> list[Operand]:
    shape = case.shape()
    cut = case.random.randint(0, len(shape))
    target = [math.prod(shape[:cut]), *shape[cut:]]
    return [shape, Constant([-1 if case.chance(0.3) else size for size in target])]


@recipe("ExpandDims ArgMax ArgMin")
def along_axis(case: Case) -> list[Operand]:
    shape = case.shape()
    return [shape, Constant(case.axis(len(shape) + (case.name == "ExpandDims")))]


@recipe("All Any EuclideanNorm Max Mean Min Prod Sum ReverseV2 Squeeze")
def along_axes(case: Case) -> list[Operand]:
    shape = case.shape()
    case.choose("keep_dims", True, False)
    axes = case.choose("squeeze_dims", [case.axis(len(shape)) for _ in range(case.random.randrange(3))])
    return [shape, Constant(axes)]


@recipe("Transpose ConjugateTranspose")
def transpose(case: Case) -> list[Operand]:
    shape = case.shape()
    return [shape, Constant(case.random.sample(range(len(shape)), len(shape)))]


@recipe("InvertPermutation Unique BroadcastArgs BroadcastGradientArgs ConcatOffset")
def vectors(case: Case) -> list[Operand]:
    case.choose("N", 2)
    return [[]] * (case.name == "ConcatOffset") + [case.shape(1, 1), case.shape(1, 1)]


@recipe("ReverseSequence Roll SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum")
def with_vector(case: Case) -> list[Operand]:
    shape = case.shape(2)
    case.attributes |= {"seq_dim": 1, "batch_dim": 0}
    return [shape, shape[:1], shape[:1]]


@recipe("Tile")
def tile(case: Case) -> list[Operand]:
    shape = case.shape()
    return [shape, Constant([case.size() for _ in shape])]


@recipe("BroadcastTo")
def broadcast_to(case: Case) -> list[Operand]:
    shape = case.shape()
    return [narrowed(case, shape), Constant(shape)]


@recipe("Pack Unpack EnsureShape PlaceholderWithDefault")
def stacking(case: Case) -> list[Operand]:
    shape = [size or 1 for size in case.shape(case.name == "Unpack")]
    axis = case.choose("axis", case.axis(len(shape) + (case.name == "Pack")))
    case.choose("num", shape[axis % len(shape)] if shape else 1)
    case.choose("shape", case.blur(shape))
    return [shape] * case.choose("N", 1, 2, 3)


@recipe("Concat ConcatV2")
def concat(case: Case) -> list[Operand]:
    shape = case.shape(1)
    axis = case.axis(len(shape))
    at = axis % len(shape)
    pieces = [[*shape[:at], case.size(), *shape[at + 1 :]] for _ in range(case.choose("N", 2, 3))]
    return [Constant(axis), *pieces] if case.name == "Concat" else [*pieces, Constant(axis)]


@recipe("Split SplitV")
def split(case: Case) -> list[Operand]:
    shape, size, count = case.shape(1), case.size(), case.choose("num_split", 1, 2, 3)
    axis = case.axis(len(shape))
    shape[axis % len(shape)] = size * count
    sizes = [-1 if case.chance(0.2) else size for _ in range(count)]
    if case.name == "Split":
        return [Constant(axis), shape]
    return [shape, Constant(sizes), Constant(axis, may_hide=False)]  # TensorFlow takes an unknown axis for -1


@recipe("Pad PadV2 MirrorPad")
def pad(case: Case) -> list[Operand]:
    shape = case.shape(1)
    return [shape, Constant(margins(case, len(shape)))]


@recipe("SpaceToBatchND BatchToSpaceND")
def blocks(case: Case) -> list[Operand]:
    sizes = [case.random.randint(1, 2) for _ in range(case.random.randint(1, 2))]
    amounts = [[2 * low, 2 * high] for low, high in margins(case, len(sizes))]
    return [[4 * size for size in case.shape(len(sizes) + 1)], Constant(sizes), Constant(amounts)]


@recipe("OneHot TopKV2 Multinomial")
def with_count(case: Case) -> list[Operand]:
    case.choose("axis", -1, 0, 1)
    return [case.shape(1, 3), Constant(case.size())]


@recipe("Slice")
def slice_(case: Case) -> list[Operand]:
    shape = case.shape(1)
    begin = [case.random.randint(0, size) for size in shape]
    sizes = [case.random.randint(-1, size - start) for size, start in zip(shape, begin, strict=True)]
    return [shape, Constant(begin), Constant(sizes)]


@recipe("StridedSlice StridedSliceGrad TensorStridedSliceUpdate")
def strided_slice(case: Case) -> list[Operand]:
    shape = case.shape(1)
    items = case.random.randint(1, len(shape))
    for mask in ("begin_mask", "end_mask", "new_axis_mask", "shrink_axis_mask"):
        case.choose(mask, 0, case.random.getrandbits(items))
    case.choose("ellipsis_mask", 0, 1 << case.random.randrange(items))
    bounds = [Constant([case.random.randint(-3, 4) for _ in range(items)]) for _ in range(2)]
    strides = Constant([case.random.choice([1, 1, 1, 2, -1, -2]) for _ in range(items)])
    return [Constant(shape) if case.name == "StridedSliceGrad" else shape, *bounds, strides]


@recipe("GatherV2 ResourceGather Gather")
def gather(case: Case) -> list[Operand]:
    params = case.shape(2)
    batch = case.choose("batch_dims", 0, 0, 1)
    source = Holder(params) if case.name == "ResourceGather" else params
    return [source, params[:batch] + case.shape(0, 2), Constant(case.axis(len(params)))]


@recipe(
    "GatherNd ResourceGatherNd ScatterNd TensorScatterAdd TensorScatterMax TensorScatterMin",
    "TensorScatterSub TensorScatterUpdate",
)
def indexed(case: Case) -> list[Operand]:
    params, outer = case.shape(1), case.shape(1, 2)
    depth = case.random.randint(1, len(params))
    operands = [[*outer, depth], outer + params[depth:]]
    if case.name == "ScatterNd":
        return [*operands, Constant(params)]
    return [Holder(params) if case.name == "ResourceGatherNd" else params, *operands]


@recipe("DynamicPartition UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum")
def segments(case: Case) -> list[Operand]:
    ids = case.shape(0, 2)
    return [ids + case.shape(0, 2), ids, Constant(case.choose("num_partitions", 1, 3))]


@recipe("DynamicStitch ParallelDynamicStitch")
def stitch(case: Case) -> list[Operand]:
    case.choose("N", 2)
    row, first, second = case.shape(0, 2), case.shape(1), case.shape(1)
    return [Constant(first), Constant(second), [len(first), *row], [len(second), *row]]


@recipe("MatMul _FusedMatMul SparseMatMul BatchMatMul BatchMatMulV2 BatchMatMulV3")
def matmul(case: Case) -> list[Operand]:
    m, k, n = case.shape(3, 3)
    batch = case.shape(0, 2) if "Batch" in case.name else []
    a = [k, m] if case.choose("adj_x", case.choose("transpose_a", True, False)) else [m, k]
    b = [n, k] if case.choose("adj_y", case.choose("transpose_b", True, False)) else [k, n]
    return [batch + a, (batch if case.name == "BatchMatMul" else narrowed(case, batch)) + b]


@recipe("Einsum")
def einsum(case: Case) -> list[Operand]:
    equations = [
        "ab,bc->ac",
        "abc,cde->abde",
        "aecd,abcd->acbe",
        "...ab,...bc->...ac",
        "a...b,b->...a",
        "aa->a",
    ]
    subscripts = case.choose("equation", *equations, "...a,a->a").partition("->")[0].split(",")
    case.choose("N", len(subscripts))
    sizes = {letter: [case.size()] for letter in "abcde"} | {"*": case.shape(0, 2)}
    return [[size for letter in each.replace("...", "*") for size in sizes[letter]] for each in subscripts]


def laid_out(case: Case, batch: object, spatial: list, channels: object) -> list:
    """Arrange one item for each axis, in a data format that is drawn once."""
    attribute = case.definition.attributes.get("data_format")
    layouts = [each for each in attribute.allowed if len(each) == len(spatial) + 2] if attribute else ["NHWC"]
    is_first = case.choose("data_format", *layouts).startswith("NC")
    return [batch, channels, *spatial] if is_first else [batch, *spatial, channels]


def windowed(case: Case, channels: int) -> tuple[list[int], list[int]]:
    """An image and the sizes of a window, with all attributes that describe how it slides."""
    rank = 3 if "3D" in case.name else 2
    window, strides, dilations = ([case.random.randint(1, 3) for _ in range(rank)] for _ in range(3))
    for name, numbers in (("ksize", window), ("strides", strides), ("dilations", dilations)):
        case.choose(name, laid_out(case, 1, numbers, 1))
    if case.choose("padding", *case.definition.attributes["padding"].allowed) == "EXPLICIT":
        pairs = laid_out(case, [0, 0], margins(case, rank), [0, 0])
        case.choose("explicit_paddings", [amount for pair in pairs for amount in pair])
    return laid_out(case, case.size(), [case.random.randint(2, 20) for _ in range(rank)], channels), window


@recipe("Conv2D _FusedConv2D Conv3D DepthwiseConv2dNative")
def convolution(case: Case) -> list[Operand]:
    depth, groups = case.size() or 1, 1 if "Depthwise" in case.name else case.random.randint(1, 2)
    image, window = windowed(case, depth * groups)
    return [image, [*window, depth, 2 * case.size()]]


@recipe(
    "Conv2DBackpropInput AvgPoolGrad AvgPool3DGrad Conv3DBackpropInputV2",
    "DepthwiseConv2dNativeBackpropInput Conv2DBackpropFilter Conv3DBackpropFilterV2",
    "DepthwiseConv2dNativeBackpropFilter",
)
def convolution_gradient(case: Case) -> list[Operand]:
    image, window = windowed(case, 2)
    kernel = [*window, 2, 2]
    if "Filter" in case.name:
        return [image, Constant(kernel), image]
    return [Constant(image[:2] if case.chance(0.2) else image), kernel, image]


@recipe("AvgPool MaxPool MaxPoolV2 AvgPool3D MaxPool3D MaxPoolGrad MaxPoolGradV2 MaxPool3DGrad")
def pooling(case: Case) -> list[Operand]:
    images = [windowed(case, case.size())[0]] * (3 if "Grad" in case.name else 1)
    return [*images, Constant(case.attributes["ksize"]), Constant(case.attributes["strides"])]


@recipe(
    "BiasAdd BiasAddV1 BiasAddGrad FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 FusedBatchNormGrad",
    "FusedBatchNormGradV2 FusedBatchNormGradV3 BatchNormWithGlobalNormalization",
    "FakeQuantWithMinMaxVarsPerChannel",
)
def per_channel(case: Case) -> list[Operand]:
    channels = case.size()
    case.choose("is_training", True, False)
    image = laid_out(case, case.size(), case.shape(2, 2), channels)
    return [image] * (2 if "Grad" in case.name else 1) + [[channels]] * 5


@recipe("LRN LRNGrad ResizeBilinearGrad ResizeBicubicGrad DepthToSpace SpaceToDepth")
def images(case: Case) -> list[Operand]:
    case.choose("block_size", 2)
    return [laid_out(case, case.size(), [2 * size for size in case.shape(2, 2)], 4 * case.size())] * 3


@recipe("SoftmaxCrossEntropyWithLogits SparseSoftmaxCrossEntropyWithLogits InTopKV2")
def classes(case: Case) -> list[Operand]:
    logits = case.shape(2, 2)
    return [logits, narrowed(case, logits) if case.name.startswith("Softmax") else logits[:1]]


@recipe(
    "ResizeNearestNeighborGrad ScaleAndTranslate ResizeArea ResizeBicubic ResizeBilinear",
    "ResizeNearestNeighbor CropAndResize",
)
def resize(case: Case) -> list[Operand]:
    boxes = [[3, 4], [3]] if case.name == "CropAndResize" else []
    return [case.shape(4, 4), *boxes, Constant(case.shape(2, 2)), [2], [2]]


@recipe(
    "Fill Empty RandomStandardNormal RandomUniform TruncatedNormal RandomUniformInt StatelessRandomNormal",
    "StatelessRandomUniform StatelessRandomUniformFullInt StatelessRandomUniformInt",
    "StatelessTruncatedNormal StatelessRandomNormalV2 StatelessRandomUniformFullIntV2",
    "StatelessRandomUniformIntV2 StatelessRandomUniformV2 StatelessTruncatedNormalV2",
    "StatelessRandomGetKeyCounter EmptyTensorList TensorListReserve",
)
def from_shape(case: Case) -> list[Operand]:
    seeds = [[1], [2]] if case.name.endswith("V2") else [[2]] if "Stateless" in case.name else []
    return seeds if "Counter" in case.name else [Constant(case.shape()), *seeds]


@recipe("Range LinSpace")
def bounds(case: Case) -> list[Operand]:
    return [Constant(case.random.randint(-3, limit)) for limit in (3, 20, 6)]


@recipe("ReadVariableOp VariableShape TensorListLength TensorListElementShape TensorListResize")
def holder(case: Case) -> list[Operand]:
    return [Holder(case.shape())]


@recipe(
    "TensorListFromTensor TensorListScatter TensorListScatterV2 TensorListPushBack TensorListSetItem",
    "TensorListScatterIntoExistingList TensorListPopBack TensorListGetItem TensorListStack",
    "TensorListGather TensorListConcatV2",
)
def tensor_list(case: Case) -> list[Operand]:
    item = case.shape()
    case.choose("num_elements", -1, 3)
    element_shape = -1 if case.chance(0.2) else [-1 if case.chance(0.3) else size for size in item]
    by_name = {"input_handle": Holder(item), "element_shape": Constant(element_shape), "item": item}
    by_name |= {"tensor": item if case.name.endswith("Back") else [3, *item], "indices": [3]}
    return [by_name.get(each.name, []) for each in case.definition.inputs]


@recipe("ParseExample ParseExampleV2")
def parse_example(case: Case) -> list[Operand]:
    case.attributes |= {"ragged_split_types": ["DT_INT64"], "dense_shapes": [case.shape()]}
    return [case.shape(0, 1), [0]]


@recipe("RaggedTensorToTensor")
def ragged(case: Case) -> list[Operand]:
    row = case.shape(0, 2)
    case.choose("row_partition_types", ["ROW_SPLITS"])
    return [Constant(-1 if case.chance(0.3) else [-1, 3, *row]), [5, *row], [], [4]]
