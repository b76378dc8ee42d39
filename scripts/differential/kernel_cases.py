"""Recipes whose values fit an op too, so that its kernel runs. Other ops use those of shape_cases.py."""

import io
import math
import struct
import wave
from collections.abc import Callable
from typing import Any

import numpy as np
import shape_cases
from shape_cases import Recipe, margins
from shape_drawing import Case, Constant, Holder

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.registry import find_op
from tfopt.opdefs.dialect import KERNEL
from tfopt.protos.wire import sized_field, varint

RECIPES: dict[str, Recipe] = {}
PROGRAM_FAMILIES = {
    *("calls", "checkpoints", "constants", "control_flow", "inputs", "lists", "random", "tables"),
    *("tensor_arrays", "summaries", "datasets", "queues"),
}
"""Their ops mean something only within a program, or draw random numbers."""
WORDS = [
    b"",
    b"a",
    b" Ab  cD ",
    b"a,b,,c",
    "\N{GREEK SMALL LETTER ALPHA}b".encode(),
    b"abc" * 7,
    b"xy z" * 40,
]


def compared_ops() -> list[str]:
    """Those with a kernel that can run alone. A reference variable's op shares the kernel of a resource's."""
    names = []
    for name in sorted(TF.all_functions(KERNEL)):
        family, definition = TF.family_of(name), find_op(name.removeprefix("tf."))
        if not definition or family in PROGRAM_FAMILIES or any(each.is_ref for each in definition.inputs):
            continue
        if name != "tf.TensorListElementShape" and (family != "variables" or name.startswith("tf.Resource")):
            names.append(definition.name)
    return names


def needs_a_run(name: str) -> bool:
    """Whether it has operands or results that no dense constant holds."""
    return name.startswith("Resource") or name in ("QuantizeV2", "Dequantize", "VariableShape")


def recipe(*names: str) -> Callable[[Recipe], Recipe]:
    def register(function: Recipe) -> Recipe:
        RECIPES.update(dict.fromkeys(" ".join(names).split(), function))
        return function

    return register


def draw_operands(case: Case) -> list[Any]:
    """Shapes, constants or arrays. A recipe may give too many, or leave out trailing scalars."""
    own = optimizer if "Apply" in case.name else RECIPES.get(case.name)
    return (
        own(case) + [[]] * len(case.elements(case.definition.inputs)) if own else shape_cases.draw_case(case)
    )


def uniform(case: Case, shape: list[int], low: float = -1, high: float = 1) -> np.ndarray:
    return np.random.default_rng(case.random.getrandbits(32)).uniform(low, high, shape)


def indices(case: Case, shape: list[int], limit: Any) -> np.ndarray:
    """Now and then one is out of range."""
    return np.array(uniform(case, shape, 0) * np.add(limit, case.chance(0.05)), np.int64)


def full(case: Case, rank: int) -> list[int]:
    return [case.size() or 1 for _ in range(rank)]


def words(case: Case, shape: list[int], choices: list[bytes] = WORDS) -> np.ndarray:
    return np.array(case.random.choices(choices, k=math.prod(shape)), object).reshape(shape)


def slide(case: Case) -> tuple[list[int], list[int], list[int]]:
    """The sizes of an image, of a window and of the result, with the attributes that lead to them."""
    rank = 3 if "3D" in case.name or "Volume" in case.name else 2
    window, strides = ([case.random.randint(1, 3) for _ in range(rank)] for _ in range(2))
    strides = strides[:1] * rank if "Depthwise" in case.name else strides
    is_dilated = {"dilations", "rates"} & case.definition.attributes.keys() and case.chance(0.3)
    gaps = [case.random.randint(1, 2) if is_dilated else 1 for _ in range(rank)]
    case.choose("data_format", *["NDHWC" if rank == 3 else "NHWC"] * 4, "NCDHW" if rank == 3 else "NCHW")
    if "data_format" not in case.definition.attributes:
        case.attributes["data_format"] = "NHWC"
    for names, numbers in (("ksize ksizes", window), ("strides", strides), ("dilations rates", gaps)):
        case.attributes |= dict.fromkeys(names.split(), image(case, 1, numbers, 1))
    padding = case.choose("padding", *case.definition.attributes["padding"].allowed)
    pairs = [[case.random.randrange(size), case.random.randrange(size)] for size in window]
    if padding == "EXPLICIT":
        case.attributes["explicit_paddings"] = np.ravel(image(case, [0, 0], pairs, [0, 0])).tolist()
    sizes = np.array([case.random.randint(5, 9) for _ in range(rank)])
    room = (
        sizes
        + np.sum(pairs, 1) * (padding == "EXPLICIT")
        - (np.array(window) - 1) * gaps * (padding != "SAME")
    )
    return sizes.tolist(), window, (-(-room // strides)).tolist()


def image(case: Case, batch: Any, spatial: list, channels: Any) -> list:
    is_first = case.attributes["data_format"].startswith("NC")
    return [batch, channels, *spatial] if is_first else [batch, *spatial, channels]


def fused_arguments(case: Case, channels: int) -> list[Any]:
    first = case.random.choice(["BiasAdd", "FusedBatchNorm" if "Conv" in case.name else "BiasAdd"])
    case.choose("fused_ops", [first], *([first, name] for name in ("Relu", "Relu6", "Elu", "LeakyRelu")))
    count = case.choose("num_args", 1 if first == "BiasAdd" else 4)
    case.attributes |= {"T": "DT_FLOAT", "TArgs": ["DT_FLOAT"] * count}
    return [uniform(case, [channels], 0.1) for _ in range(count)]


@recipe(
    "Conv2D Conv3D DepthwiseConv2dNative _FusedConv2D Conv2DBackpropInput Conv2DBackpropInputV2",
    "Conv2DBackpropFilter Conv2DBackpropFilterV2 Conv3DBackpropInput Conv3DBackpropInputV2",
    "Conv3DBackpropFilter Conv3DBackpropFilterV2 DepthwiseConv2dNativeBackpropInput",
    "DepthwiseConv2dNativeBackpropFilter",
)
def convolution(case: Case) -> list[Any]:
    sizes, window, counts = slide(case)
    batch, depth = case.random.choice([0, 1, 1, 1, 2, 2, 2, 3]), case.random.choice([1, 2, 3, 17])
    groups = case.random.choice([1, 1, 2]) if case.name in ("Conv2D", "Conv3D") else 1
    if case.name == "DepthwiseConv2dNativeBackpropFilter":
        batch = batch or 1  # TensorFlow leaves the result of an empty batch uninitialized
    features = groups * case.random.randint(1, 3)
    x, kernel = image(case, batch, sizes, depth * groups), [*window, depth, features]
    y = image(case, batch, counts, features * (depth if "Depthwise" in case.name else 1))
    if "Backprop" not in case.name:
        return [x, kernel, *(fused_arguments(case, features) if "Fused" in case.name else [])]
    by_name = {"input": x, "filter": kernel, "input_sizes": Constant(x), "filter_sizes": Constant(kernel)}
    return [by_name.get(each.name, y) for each in case.definition.inputs]


@recipe(
    "AvgPool AvgPool3D AvgPoolGrad AvgPool3DGrad MaxPool MaxPoolV2 MaxPool3D MaxPoolGrad MaxPoolGradV2",
    "MaxPoolWithArgmax MaxPoolGradWithArgmax ExtractImagePatches ExtractVolumePatches Dilation2D",
    "Dilation2DBackpropInput Dilation2DBackpropFilter",
)
def pooling(case: Case) -> list[Any]:
    sizes, window, counts = slide(case)
    batch, channels = case.size(), case.size() or 1
    x, y = (image(case, batch, each, channels) for each in (sizes, counts))
    by_name = {name: Constant(case.attributes[name]) for name in ("ksize", "strides")}
    by_name |= {"input": x, "value": x, "images": x, "orig_input": x, "orig_input_shape": Constant(x)}
    by_name |= {"filter": [*window, channels], "argmax": indices(case, y, math.prod(x[1:]) - 1)}
    case.attributes["Targmax"] = "DT_INT64"
    if case.name == "MaxPoolGradWithArgmax":
        case.attributes["include_batch_in_index"] = False
    return [by_name.get(each.name, y) for each in case.definition.inputs]


@recipe("MaxPool3DGrad MaxPoolGradGrad MaxPoolGradGradV2 MaxPool3DGradGrad")
def pooled_by_ourselves(case: Case) -> list[Any]:
    """These read the maxima, so each window is two rows, of numbers that are more than 1e-5 apart."""
    rest = [1] * (2 if "3D" in case.name else 1)
    pairs = uniform(case, [case.size(), case.size(), 2, *full(case, len(rest) + 1)])
    pairs = pairs.argsort(None).reshape(pairs.shape) / 64
    x, y = pairs.reshape(len(pairs), 2 * pairs.shape[1], *pairs.shape[3:]), pairs.max(2)
    steps = [1, 2, *rest, 1]
    case.attributes |= {
        "ksize": steps,
        "strides": steps,
        "padding": "VALID",
        "T": "DT_FLOAT",
        "TInput": "DT_FLOAT",
    }
    case.attributes["data_format"] = "NDHWC" if "3D" in case.name else "NHWC"
    return [x, y, list((x if "GradGrad" in case.name else y).shape), Constant(steps), Constant(steps)]


@recipe("_FusedMatMul")
def fused_product(case: Case) -> list[Any]:
    m, k, n = full(case, 3)
    case.attributes |= {"transpose_a": False, "transpose_b": False}
    return [[m, k], [k, n], *fused_arguments(case, n)]


@recipe("_UnaryOpsComposition")
def composition(case: Case) -> list[Any]:
    case.choose("op_names", case.random.sample(["Abs", "Tanh", "Relu", "Sigmoid", "Neg", "Square"], 3))
    return [case.shape()]


@recipe("_ArrayToList _ListToArray")
def lists(case: Case) -> list[Any]:
    case.attributes |= {"N": 2, "T": "DT_FLOAT", "Tin": ["DT_FLOAT"] * 2, "out_types": ["DT_FLOAT"] * 2}
    return [case.shape(), case.shape()]


@recipe(
    "FusedBatchNorm FusedBatchNormV2 FusedBatchNormV3 FusedBatchNormGrad FusedBatchNormGradV2",
    "FusedBatchNormGradV3",
)
def batch_norm(case: Case) -> list[Any]:
    channels = case.size() or 1
    case.choose("is_training", True, False)
    case.choose("exponential_avg_factor", 1.0, 0.25)
    case.choose("data_format", "NHWC", "NCHW")
    x = uniform(case, [case.size(), *full(case, 2), channels])
    laid = np.moveaxis(x, 3, 1) if case.attributes["data_format"] == "NCHW" else x
    if "Grad" not in case.name:
        return [laid, *(uniform(case, [channels], 0.1) for _ in range(4))]
    moments = (x.mean((0, 1, 2)), x.var((0, 1, 2))) if x.size else [np.ones(channels)] * 2
    return [uniform(case, list(laid.shape)), laid, uniform(case, [channels]), *moments]


@recipe("LRN LRNGrad")
def local_response(case: Case) -> list[Any]:
    case.choose("depth_radius", 0, 1, 5)
    case.choose("beta", 0.5, 0.75, 1.0)
    shape = case.shape(4, 4)
    return [uniform(case, shape) for _ in range(3)]


@recipe("SparseSoftmaxCrossEntropyWithLogits InTopK InTopKV2")
def labelled(case: Case) -> list[Any]:
    shape = case.shape(2, 2)
    return [shape, indices(case, shape[:1], shape[1]), Constant(case.choose("k", 1, 2))]


@recipe("Igamma Igammac Betainc Zeta Polygamma")
def special(case: Case) -> list[Any]:
    shape = case.shape()
    first = uniform(case, shape, 0, 6)
    return [
        first.round() if case.name == "Polygamma" else first,
        uniform(case, shape, -0.2, 12),
        uniform(case, shape, 0),
    ]


@recipe("Erfinv Ndtri")
def probabilities(case: Case) -> list[Any]:
    return [uniform(case, case.shape(), -1.1, 1.1).round(2)]


@recipe("DebugIdentity")
def watched(case: Case) -> list[Any]:
    case.attributes |= {"tensor_name": "x:0", "gated_grpc": False}
    return [case.shape()]


@recipe("ArgMax ArgMin")
def extremes(case: Case) -> list[Any]:
    case.choose("Tidx", "DT_INT32", "DT_INT64")  # TensorFlow reads past the end of a 16-bit axis
    return shape_cases.along_axis(case)


@recipe("BatchMatMulV3")
def typed_product(case: Case) -> list[Any]:
    case.choose("Tout", case.choose("Tb", case.attribute("Ta")))
    return shape_cases.matmul(case)


@recipe("Bucketize")
def bucketize(case: Case) -> list[Any]:
    case.choose("boundaries", [], [-1.0, 0.0, 0.0, 2.5])
    return [case.shape()]


@recipe("Cross RGBToHSV HSVToRGB AdjustHue AdjustSaturation AdjustContrastv2")
def triples(case: Case) -> list[Any]:
    shape = [*case.shape(2, 3), 3]
    return [uniform(case, shape, 0), shape if case.name == "Cross" else uniform(case, [], 0)]


@recipe("BroadcastArgs BroadcastGradientArgs")
def two_shapes(case: Case) -> list[Any]:
    shape = case.shape()
    return [Constant(shape_cases.narrowed(case, shape)) for _ in range(2)]


@recipe("ConcatOffset")
def offsets(case: Case) -> list[Any]:
    case.attributes["N"] = 2
    case.name = "Concat"
    axis, *pieces = shape_cases.concat(case)
    case.name = "ConcatOffset"
    return [axis, *map(Constant, pieces)]


@recipe("Cumsum Cumprod CumulativeLogsumexp UniqueV2 UniqueWithCountsV2")
def along_an_axis(case: Case) -> list[Any]:
    shape = case.shape(1, 3)
    axis = case.axis(len(shape))
    return [shape, Constant([axis] if "Unique" in case.name else axis)]


@recipe("Unique UniqueWithCounts ListDiff")
def vectors(case: Case) -> list[Any]:
    return [case.shape(1, 1), case.shape(1, 1)]


@recipe("InvertPermutation")
def permutation(case: Case) -> list[Any]:
    return [uniform(case, [case.size()]).argsort()]


@recipe("TopKV2 NthElement")
def ranked(case: Case) -> list[Any]:
    case.attributes["sorted"] = True
    return [case.shape(1, 3), Constant(case.choose("k", 0, 1, 2, 3))]


@recipe("LowerBound UpperBound")
def searching(case: Case) -> list[Any]:
    rows, columns, count = case.shape(3, 3)
    return [np.sort(indices(case, [rows, columns], 5)), indices(case, [rows, count], 6)]


@recipe("Reverse")
def reverse(case: Case) -> list[Any]:
    shape = case.shape()
    return [shape, [len(shape)]]


@recipe("ReverseSequence")
def reverse_sequence(case: Case) -> list[Any]:
    shape = case.shape(2)
    batch, steps = case.random.sample(range(len(shape)), 2)
    case.attributes |= {"batch_dim": batch, "seq_dim": steps}
    return [shape, indices(case, [shape[batch]], shape[steps] + 1)]


@recipe("Roll")
def roll(case: Case) -> list[Any]:
    shape, count = case.shape(1), case.random.randrange(3)
    return [shape, indices(case, [count], 9) - 4, Constant([case.axis(len(shape)) for _ in range(count)])]


@recipe("SpaceToBatch BatchToSpace")
def square_blocks(case: Case) -> list[Any]:
    case.attributes["block_size"] = 2
    return [[4 * size for size in case.shape(4, 4)], 2 * np.array(margins(case, 2))]


@recipe("DataFormatDimMap DataFormatVecPermute")
def formats(case: Case) -> list[Any]:
    case.choose("dst_format", "NCHW", "HWNC", "WHCN")
    return [indices(case, case.random.choice([[4], [2], [4, 2]]), 8) - 4]


@recipe("MirrorPadGrad")
def mirrored(case: Case) -> list[Any]:
    shape = case.shape(1, 3)
    return [[size + 5 for size in shape], Constant(margins(case, len(shape)))]


@recipe("InplaceAdd InplaceSub InplaceUpdate")
def rows(case: Case) -> list[Any]:
    shape = full(case, 2)
    return [shape, indices(case, [2], shape[0]), [2, shape[1]]]


@recipe("XlaDynamicSlice XlaDynamicUpdateSlice")
def blocks(case: Case) -> list[Any]:
    shape = full(case, 2)
    sizes, starts = [case.random.randint(1, size) for size in shape], indices(case, [2], 8)
    return [shape, sizes, starts] if "Update" in case.name else [shape, starts, Constant(sizes)]


@recipe(
    "GatherNd ScatterNd TensorScatterAdd TensorScatterMax TensorScatterMin TensorScatterSub",
    "TensorScatterUpdate ResourceGatherNd ResourceScatterNdAdd ResourceScatterNdSub ResourceScatterNdUpdate",
    "ResourceScatterNdMax ResourceScatterNdMin",
)
def indexed(case: Case) -> list[Any]:
    shape, outer = case.shape(1), case.shape(1, 2)
    depth = case.random.randint(1, len(shape))
    operands = [indices(case, [*outer, depth], shape[:depth]), outer + shape[depth:]]
    if case.name == "ScatterNd":
        return [*operands, Constant(shape)]
    return [Holder(shape) if "Resource" in case.name else shape, *operands]


@recipe(
    "ResourceGather ResourceScatterAdd ResourceScatterSub ResourceScatterMul ResourceScatterDiv",
    "ResourceScatterMin ResourceScatterMax ResourceScatterUpdate",
)
def variable_rows(case: Case) -> list[Any]:
    shape, outer = case.shape(1, 3), case.shape(0, 2)
    return [Holder(shape), indices(case, outer, shape[0]), case.random.choice([[], outer + shape[1:]])]


@recipe("StridedSliceGrad TensorStridedSliceUpdate ResourceStridedSliceAssign")
def strided(case: Case) -> list[Any]:
    shape, start, step = case.shape(1, 3), case.random.randint(-2, 2), case.random.choice([1, 2, -1])
    stop = case.random.choice([-9, 9, 2])
    part = [len(range(shape[0])[start:stop:step]), *shape[1:]]
    first = {"S": Constant, "T": list, "R": Holder}[case.name[0]](shape)
    return [first, Constant([start]), Constant([stop]), Constant([step]), part]


def optimizer(case: Case) -> list[Any]:
    shape, count = full(case, case.random.randint(1, 2)), case.random.randint(1, 3)
    case.choose("T", "DT_FLOAT", "DT_DOUBLE")
    rows = [count, *shape[1:]] if "Sparse" in case.name else shape
    by_name = {
        "grad": uniform(case, rows),
        "delta": uniform(case, rows),
        "indices": indices(case, [count], shape[0]),
    }
    by_name |= {"lr_power": Constant(case.random.choice([-0.5, -0.3])), "global_step": Constant(3)}
    by_name |= {"ms": uniform(case, shape, 2, 3)}
    return [
        by_name.get(each.name, uniform(case, shape if each.dtype == "DT_RESOURCE" else [], 0.1, 0.9))
        for each in case.definition.inputs
    ]


@recipe(
    "SegmentMax SegmentMean SegmentMin SegmentProd SegmentSum SegmentMaxV2 SegmentMinV2 SegmentProdV2",
    "SegmentSumV2 UnsortedSegmentMax UnsortedSegmentMin UnsortedSegmentProd UnsortedSegmentSum",
    "DynamicPartition",
)
def segments(case: Case) -> list[Any]:
    shape, count = case.shape(1, 3), case.choose("num_partitions", 1, 4)
    ids = indices(case, shape[:1], count)
    return [
        shape,
        np.sort(ids) if case.name.startswith("Segment") else ids - case.chance(0.2),
        Constant(count),
    ]


@recipe(
    "SparseSegmentSum SparseSegmentMean SparseSegmentSqrtN SparseSegmentSumWithNumSegments",
    "SparseSegmentMeanWithNumSegments SparseSegmentSqrtNWithNumSegments SparseSegmentSumGrad",
    "SparseSegmentMeanGrad SparseSegmentSqrtNGrad",
)
def gathered_segments(case: Case) -> list[Any]:
    count = case.size() or 1
    return [
        [4, *case.shape(0, 2)],
        indices(case, [count], 4),
        np.sort(indices(case, [count], 4)),
        Constant(5),
    ]


@recipe("Bincount DenseBincount")
def bins(case: Case) -> list[Any]:
    shape = case.shape(1, 2)
    return [
        indices(case, shape, 6),
        Constant(case.size()),
        [0] if case.choose("binary_output", False, True) else shape,
    ]


@recipe(
    "SparseToDense SparseReorder SparseReshape SparseFillEmptyRows SparseReduceSum SparseTensorDenseMatMul",
)
def sparse(case: Case) -> list[Any]:
    shape = full(case, 2)
    places = np.argwhere(uniform(case, shape) > 0.3)
    values, sizes = [len(places)], Constant(shape)
    inner = [shape[not case.choose("adjoint_a", False, True)], case.size()]
    return {
        "SparseToDense": [places, sizes, values],
        "SparseReshape": [places, sizes, Constant([shape[1], 1, -1])],
        "SparseReduceSum": [places, values, sizes, Constant([case.axis(2)])],
        "SparseTensorDenseMatMul": [
            places,
            values,
            sizes,
            inner[:: (case.choose("adjoint_b", False, True) and -1) or 1],
        ],
    }.get(case.name, [places[::-1], values, sizes])


@recipe("RaggedTensorToTensor RaggedTensorToSparse RaggedGather RaggedRange")
def ragged(case: Case) -> list[Any]:
    lengths = indices(case, [case.size() or 1], 4)
    splits, values = (
        np.append(0, lengths.cumsum()),
        [int(lengths.sum()), *full(case, case.random.randrange(2))],
    )
    if case.name == "RaggedRange":
        return [lengths, Constant(7), Constant(case.random.choice([1, 2, 3]))]
    if case.name != "RaggedTensorToTensor":
        picked = indices(case, case.shape(1, 2), len(lengths))
        case.attributes |= {"RAGGED_RANK": 1, "PARAMS_RAGGED_RANK": 1, "OUTPUT_RAGGED_RANK": picked.ndim}
        return [splits, values, picked]
    kinds = case.choose("row_partition_types", ["ROW_SPLITS"], ["FIRST_DIM_SIZE", "VALUE_ROWIDS"])
    by_ids = [Constant(len(lengths)), np.repeat(np.arange(len(lengths)), lengths)]
    shape = Constant(case.random.choice([-1, [-1, 2, *values[1:]]]))
    return [
        shape,
        values,
        [],
        *([splits] if case.choose("num_row_partition_tensors", len(kinds)) == 1 else by_ids),
    ]


@recipe(
    "ResizeBilinear ResizeBicubic ResizeArea ResizeNearestNeighbor ResizeBilinearGrad ResizeBicubicGrad",
    "ResizeNearestNeighborGrad ScaleAndTranslate",
)
def resize(case: Case) -> list[Any]:
    shape, sizes = [case.size(), *full(case, 3)], [case.random.randint(1, 13) for _ in range(2)]
    case.choose(
        "kernel_type", "lanczos3", "lanczos5", "gaussian", "box", "triangle", "keyscubic", "mitchellcubic"
    )
    case.choose("half_pixel_centers", not case.choose("align_corners", False, True) and case.chance(0.5))
    second = [shape[0], *sizes, shape[3]] if "Bi" in case.name and "Grad" in case.name else Constant(sizes)
    return [shape, second, uniform(case, [2], 0.3, 3), uniform(case, [2])]


@recipe("CropAndResize CropAndResizeGradImage")
def crops(case: Case) -> list[Any]:
    shape, sizes, count = full(case, 4), full(case, 2), case.size()
    case.choose("extrapolation_value", 0.0, 7.0)
    boxes = [uniform(case, [count, 4], -0.2, 1.2), indices(case, [count], shape[0])]
    return (
        [[count, *sizes, shape[3]], *boxes, Constant(shape)]
        if "Grad" in case.name
        else [shape, *boxes, Constant(sizes)]
    )


@recipe(
    "NonMaxSuppression NonMaxSuppressionV2 NonMaxSuppressionV3 NonMaxSuppressionV4 NonMaxSuppressionV5",
    "CombinedNonMaxSuppression",
)
def suppression(case: Case) -> list[Any]:
    count, most = 3 * case.size(), Constant(case.size())
    case.choose("T_threshold", case.choose("T", "DT_FLOAT"))
    thresholds = [
        uniform(case, [], 0, 0.5),
        uniform(case, [], 0, 0.5),
        Constant(case.random.choice([0.0, 0.5])),
    ]
    if "Combined" in case.name:
        return [
            uniform(case, [2, count, case.random.choice([1, 3]), 4]),
            uniform(case, [2, count, 3]),
            most,
            Constant(7),
            *thresholds,
        ]
    return [uniform(case, [count, 4]), uniform(case, [count]), most, *thresholds]


@recipe(
    "MatrixDiag MatrixDiagV2 MatrixDiagV3 MatrixDiagPart MatrixDiagPartV2 MatrixDiagPartV3 MatrixSetDiag",
    "MatrixSetDiagV2 MatrixSetDiagV3",
)
def diagonals(case: Case) -> list[Any]:
    batch, (height, width) = case.shape(0, 1), full(case, 2)
    low, high = sorted(case.random.randrange(1 - height, width) * ("V" in case.name) for _ in range(2))
    packed = [*batch, *[high - low + 1] * (high > low), min(height + min(high, 0), width - max(low, 0))]
    matrix, band = [*batch, height, width], Constant([low, high])
    sizes = [Constant(case.random.choice([-1, size])) for size in (height, width)]
    return (
        [matrix, band]
        if "Part" in case.name
        else [matrix, packed, band]
        if "Set" in case.name
        else [packed, band, *sizes]
    )


@recipe("Diag DiagPart")
def tensor_diagonal(case: Case) -> list[Any]:
    return [case.shape(1, 2) * (2 if "Part" in case.name else 1)]


@recipe(
    "Cholesky MatrixInverse MatrixSolve MatrixTriangularSolve MatrixDeterminant LogMatrixDeterminant Qr Svd",
    "SelfAdjointEigV2",
)
def well_conditioned(case: Case) -> list[Any]:
    batch, size = case.shape(0, 1), case.size()
    matrix = uniform(case, [*batch, size, size]) + np.diag(size + 2.0 * np.arange(size))
    return [matrix, uniform(case, [*batch, size, case.size()])]


@recipe("RFFT RFFT2D RFFT3D IRFFT IRFFT2D IRFFT3D")
def real_spectra(case: Case) -> list[Any]:
    lengths = full(case, int(case.name[-2]) if case.name.endswith("D") else 1)
    is_double = case.chance(0.3)
    case.attributes |= {
        "Treal": "DT_DOUBLE" if is_double else "DT_FLOAT",
        "Tcomplex": f"DT_COMPLEX{64 << is_double}",
    }
    return [
        uniform(case, case.shape(0, 1) + [size + case.chance(0.3) for size in lengths]),
        Constant(lengths),
    ]


@recipe("AudioSpectrogram Mfcc DecodeWav")
def audio(case: Case) -> list[Any]:
    if case.name == "AudioSpectrogram":
        case.attributes |= {"window_size": case.random.randint(2, 20), "stride": case.random.randint(1, 25)}
        return [uniform(case, [case.random.randint(10, 60), case.size() or 1])]
    if case.name == "Mfcc":
        case.choose("filterbank_channel_count", 13, 40)
        return [uniform(case, [*full(case, 2), case.random.choice([129, 257])], 0), Constant(16000)]
    case.choose("desired_channels", -1, 1, 3)
    case.choose("desired_samples", -1, 2, 20)
    with wave.open(contents := io.BytesIO(), "wb") as file:
        file.setparams((2, 2, 8000, 0, "NONE", ""))
        file.writeframes(case.random.randbytes(4 * case.size()))
    return [np.array(contents.getvalue(), object)]


@recipe("LSTMBlockCell BlockLSTM BlockLSTMV2 GRUBlockCell")
def recurrent(case: Case) -> list[Any]:
    batch, depth, size, steps = full(case, 4)
    case.attributes["T"] = "DT_FLOAT"
    state, width = [batch, size], depth + size
    shapes = {
        "x": [steps] * case.name.startswith("Block") + [batch, depth],
        "cs_prev": state,
        "h_prev": state,
    }
    shapes |= {
        "w": [width, 4 * size],
        "b": [4 * size],
        "w_ru": [width, 2 * size],
        "w_c": [width, size],
        "b_ru": [2 * size],
    }
    return [
        Constant(steps) if each.dtype else uniform(case, shapes.get(each.name, [size]))
        for each in case.definition.inputs
    ]


@recipe(
    "FakeQuantWithMinMaxVarsGradient FakeQuantWithMinMaxVarsPerChannelGradient",
    "FakeQuantWithMinMaxArgsGradient QuantizeAndDequantize QuantizeAndDequantizeV2 QuantizeAndDequantizeV3",
    "QuantizeAndDequantizeV4 QuantizeV2 Dequantize",
)
def ranges(case: Case) -> list[Any]:
    shape = case.shape(1, 3)
    axis = case.choose("axis", -1, 0) if "axis" in case.definition.attributes else -1
    each = shape[-1:] if "PerChannel" in case.name else shape[:1] if axis == 0 else []
    case.attributes |= {"input_min": -1.5, "input_max": 2.0, "dtype": "DT_FLOAT"}
    case.choose(
        "T", *(["DT_FLOAT", "DT_DOUBLE"] if "And" in case.name else ["DT_QINT8", "DT_QUINT8", "DT_QINT16"])
    )
    tensors = [uniform(case, shape, -3, 3) for _ in range(1 + ("Gradient" in case.name))]
    first = [indices(case, shape, 120)] if case.name == "Dequantize" else tensors
    return [
        *first,
        uniform(case, each, -2, 0),
        uniform(case, each, 0.1, 2),
        Constant(case.choose("num_bits", 4, 8)),
    ]


@recipe(
    "StringJoin ReduceJoin StringStrip StringLower StringUpper StringLength StringToHashBucket",
    "StringToHashBucketFast StringToHashBucketStrong",
)
def texts(case: Case) -> list[Any]:
    shape = case.shape(0, 3)
    case.attributes |= {"N": 2, "num_buckets": 1000003, "key": [case.random.getrandbits(60), 7]}
    case.choose("separator", "", ", ")
    axes = Constant(case.random.sample(range(-len(shape), 0), case.random.randint(0, len(shape))))
    return [
        words(case, shape),
        axes if case.name == "ReduceJoin" else words(case, case.random.choice([[], shape])),
    ]


@recipe("StringSplit StringSplitV2")
def splitting(case: Case) -> list[Any]:
    case.choose("maxsplit", -1, 1, 2)
    return [words(case, [case.size()]), words(case, [], [b"", b",", b" ", b"b,"])]


@recipe("Substr")
def substrings(case: Case) -> list[Any]:
    return [
        words(case, case.shape(0, 2), WORDS[2:]),
        Constant(case.random.randint(-2, 3)),
        Constant(case.random.randint(-1, 4)),
    ]


@recipe("RegexFullMatch StaticRegexFullMatch RegexReplace StaticRegexReplace")
def expressions(case: Case) -> list[Any]:
    pattern = case.choose("pattern", "(a.*)", "([[:punct:]])", "(b*)", r"(\s+)|c", "(")
    rewrite = case.choose("rewrite", "", r"<\1>", r"\0\0")
    return [words(case, case.shape(0, 2)), *(np.array(each.encode(), object) for each in (pattern, rewrite))]


@recipe("StringToNumber")
def numerals(case: Case) -> list[Any]:
    return [
        words(
            case,
            case.shape(0, 1),
            [b"12", b" 7 ", b"+3", b"0", b"-5", *[b"1.5e3", b"inf", b"", b"1_0"] * case.chance(0.3)],
        )
    ]


@recipe("AsString")
def printing(case: Case) -> list[Any]:
    case.choose("width", -1, 9)
    case.choose("fill", "", "0", " ")
    case.choose("precision", -1, -1, 2)
    return [case.shape(0, 2)]


@recipe("DecodeRaw DecodePaddedRaw")
def raw(case: Case) -> list[Any]:
    case.choose("out_type", "DT_UINT8", "DT_INT16", "DT_INT32", "DT_INT64")
    return [
        words(case, case.shape(0, 2), [case.random.randbytes(16) for _ in range(3)]),
        Constant(case.random.choice([8, 24])),
    ]


def example(case: Case) -> bytes:
    lists = {
        b"words": sized_field(1, b"".join(sized_field(1, word) for word in words(case, [case.size()]))),
        b"pair": sized_field(2, sized_field(1, struct.pack("<2f", *uniform(case, [2])))),
        b"ids": sized_field(
            3, sized_field(1, b"".join(varint(case.random.getrandbits(64)) for _ in range(case.size())))
        ),
    }
    entries = [
        sized_field(1, key) + sized_field(2, feature) for key, feature in lists.items() if case.chance(0.8)
    ]
    return sized_field(1, b"".join(sized_field(1, entry) for entry in entries))


@recipe("ParseExample ParseExampleV2")
def examples(case: Case) -> list[Any]:
    is_first = case.name == "ParseExample"
    serialized = words(case, case.shape(is_first, 1), [example(case) for _ in range(4)])
    is_ragged = not is_first and case.chance(0.5)
    case.attributes |= {"Nsparse": 1, "num_sparse": 1, "sparse_types": ["DT_STRING"], "Ndense": 2}
    case.attributes |= {
        "Tdense": ["DT_FLOAT", "DT_INT64"][: 2 - is_ragged],
        "dense_shapes": [[2], [None]][: 2 - is_ragged],
    }
    case.attributes |= {
        "ragged_value_types": ["DT_INT64"] * is_ragged,
        "ragged_split_types": ["DT_INT32"] * is_ragged,
    }
    names = [b"words", b"pair", b"ids"]
    keys = names if is_first else [names[:1], names[1 : 3 - is_ragged], names[3 - is_ragged :]]
    return [serialized, [0], *(np.array(each, object) for each in keys), [2], []]
