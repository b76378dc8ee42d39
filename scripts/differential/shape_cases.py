"""Recipes for diff_shapes.py: operands and attributes that fit an op, or nearly.

A recipe serves the ops whose shape rules it names, by function. Any other op gets `anything`.
"""

import math
from collections.abc import Callable

from shape_drawing import Case, Constant, Holder, Operand

from tfopt.opdefs.dialect import SHAPE

Recipe = Callable[[Case], list[Operand]]
RECIPES: dict[str, Recipe] = {}


def recipe(rules: str) -> Callable[[Recipe], Recipe]:
    def register(function: Recipe) -> Recipe:
        RECIPES.update(dict.fromkeys(rules.split(), function))
        return function

    return register


def draw_case(case: Case) -> list[Operand]:
    """The operands. A recipe may give too many, or leave out trailing scalars."""
    rule = SHAPE.find(f"tf.{case.name}")
    operands = RECIPES.get(case.name, RECIPES.get(rule.__name__ if rule else "", anything))(case)
    return operands + [[]] * len(case.elements(case.definition.inputs))


def anything(case: Case) -> list[Operand]:
    """One shape, and mostly scalars for what is integer, string or handle by definition."""
    shape = case.shape()
    case.choose("N", 1, 2, 3)
    case.choose("num_replicas", 2)
    is_data = [not each.dtype for each in case.definition.inputs for _ in case.elements([each])]
    return [shape if data or case.chance(0.1) else [] for data in is_data]


@recipe("like_first fake_quant dataset_of_scalars")
def first_only(case: Case) -> list[Operand]:
    return [case.shape() if "Dataset" not in case.name else []]


def narrowed(case: Case, shape: list[int]) -> list[int]:
    """A shape that broadcasts to this one."""
    return [1 if case.chance(0.3) else size for size in shape[case.random.choice([0, 0, 1, 2]) :]]


def margins(case: Case, rank: int) -> list[list[int]]:
    return [[case.random.randrange(3), case.random.randrange(3)] for _ in range(rank)]


@recipe("binary equality select_v2")
def broadcasting(case: Case) -> list[Operand]:
    shape = case.shape()
    case.choose("incompatible_shape_error", True, False)
    return [narrowed(case, shape) for _ in range(3)]


@recipe("select")
def select(case: Case) -> list[Operand]:
    shape = case.shape()
    return [case.random.choice([[], shape[:1], shape]), shape, shape]


@recipe("reshape")
def reshape(case: Case) -> list[Operand]:
    shape = case.shape()
    cut = case.random.randint(0, len(shape))
    target = [math.prod(shape[:cut]), *shape[cut:]]
    return [shape, Constant([-1 if case.chance(0.3) else size for size in target])]


@recipe("expand_dims arg_reduction")
def along_axis(case: Case) -> list[Operand]:
    shape = case.shape()
    return [shape, Constant(case.axis(len(shape) + (case.name == "ExpandDims")))]


@recipe("reduction reverse squeeze")
def along_axes(case: Case) -> list[Operand]:
    shape = case.shape()
    case.choose("keep_dims", True, False)
    axes = case.choose("squeeze_dims", [case.axis(len(shape)) for _ in range(case.random.randrange(3))])
    return [shape, Constant(axes)]


@recipe("transpose")
def transpose(case: Case) -> list[Operand]:
    shape = case.shape()
    return [shape, Constant(case.random.sample(range(len(shape)), len(shape)))]


@recipe("invert_permutation unique broadcast_args broadcast_gradient_args concat_offset")
def vectors(case: Case) -> list[Operand]:
    case.choose("N", 2)
    return [[]] * (case.name == "ConcatOffset") + [case.shape(1, 1), case.shape(1, 1)]


@recipe("reverse_sequence roll segment_reduction")
def with_vector(case: Case) -> list[Operand]:
    shape = case.shape(2)
    case.attributes |= {"seq_dim": 1, "batch_dim": 0}
    return [shape, shape[:1], shape[:1]]


@recipe("tile")
def tile(case: Case) -> list[Operand]:
    shape = case.shape()
    return [shape, Constant([case.size() for _ in shape])]


@recipe("broadcast_to")
def broadcast_to(case: Case) -> list[Operand]:
    shape = case.shape()
    return [narrowed(case, shape), Constant(shape)]


@recipe("pack unpack ensure_shape placeholder_with_default")
def stacking(case: Case) -> list[Operand]:
    shape = [size or 1 for size in case.shape(case.name == "Unpack")]
    axis = case.choose("axis", case.axis(len(shape) + (case.name == "Pack")))
    case.choose("num", shape[axis % len(shape)] if shape else 1)
    case.choose("shape", case.blur(shape))
    return [shape] * case.choose("N", 1, 2, 3)


@recipe("concat concat_v2")
def concat(case: Case) -> list[Operand]:
    shape = case.shape(1)
    axis = case.axis(len(shape))
    at = axis % len(shape)
    pieces = [[*shape[:at], case.size(), *shape[at + 1 :]] for _ in range(case.choose("N", 2, 3))]
    return [Constant(axis), *pieces] if case.name == "Concat" else [*pieces, Constant(axis)]


@recipe("split split_v")
def split(case: Case) -> list[Operand]:
    shape, size, count = case.shape(1), case.size(), case.choose("num_split", 1, 2, 3)
    axis = case.axis(len(shape))
    shape[axis % len(shape)] = size * count
    sizes = [-1 if case.chance(0.2) else size for _ in range(count)]
    if case.name == "Split":
        return [Constant(axis), shape]
    return [shape, Constant(sizes), Constant(axis, may_hide=False)]  # TensorFlow takes an unknown axis for -1


@recipe("pad")
def pad(case: Case) -> list[Operand]:
    shape = case.shape(1)
    return [shape, Constant(margins(case, len(shape)))]


@recipe("space_to_batch batch_to_space")
def blocks(case: Case) -> list[Operand]:
    sizes = [case.random.randint(1, 2) for _ in range(case.random.randint(1, 2))]
    amounts = [[2 * low, 2 * high] for low, high in margins(case, len(sizes))]
    return [[4 * size for size in case.shape(len(sizes) + 1)], Constant(sizes), Constant(amounts)]


@recipe("one_hot top_k multinomial")
def with_count(case: Case) -> list[Operand]:
    case.choose("axis", -1, 0, 1)
    return [case.shape(1, 3), Constant(case.size())]


@recipe("slice_")
def slice_(case: Case) -> list[Operand]:
    shape = case.shape(1)
    begin = [case.random.randint(0, size) for size in shape]
    sizes = [case.random.randint(-1, size - start) for size, start in zip(shape, begin, strict=True)]
    return [shape, Constant(begin), Constant(sizes)]


@recipe("strided_slice strided_slice_grad TensorStridedSliceUpdate")
def strided_slice(case: Case) -> list[Operand]:
    shape = case.shape(1)
    items = case.random.randint(1, len(shape))
    for mask in ("begin_mask", "end_mask", "new_axis_mask", "shrink_axis_mask"):
        case.choose(mask, 0, case.random.getrandbits(items))
    case.choose("ellipsis_mask", 0, 1 << case.random.randrange(items))
    bounds = [Constant([case.random.randint(-3, 4) for _ in range(items)]) for _ in range(2)]
    strides = Constant([case.random.choice([1, 1, 1, 2, -1, -2]) for _ in range(items)])
    return [Constant(shape) if case.name == "StridedSliceGrad" else shape, *bounds, strides]


@recipe("gather_v2 resource_gather Gather")
def gather(case: Case) -> list[Operand]:
    params = case.shape(2)
    batch = case.choose("batch_dims", 0, 0, 1)
    source = Holder(params) if case.name == "ResourceGather" else params
    return [source, params[:batch] + case.shape(0, 2), Constant(case.axis(len(params)))]


@recipe("gather_nd resource_gather_nd scatter_nd tensor_scatter")
def indexed(case: Case) -> list[Operand]:
    params, outer = case.shape(1), case.shape(1, 2)
    depth = case.random.randint(1, len(params))
    operands = [[*outer, depth], outer + params[depth:]]
    if case.name == "ScatterNd":
        return [*operands, Constant(params)]
    return [Holder(params) if case.name == "ResourceGatherNd" else params, *operands]


@recipe("dynamic_partition unsorted_segment_reduction")
def segments(case: Case) -> list[Operand]:
    ids = case.shape(0, 2)
    return [ids + case.shape(0, 2), ids, Constant(case.choose("num_partitions", 1, 3))]


@recipe("dynamic_stitch")
def stitch(case: Case) -> list[Operand]:
    case.choose("N", 2)
    row, first, second = case.shape(0, 2), case.shape(1), case.shape(1)
    return [Constant(first), Constant(second), [len(first), *row], [len(second), *row]]


@recipe("matmul batch_matmul broadcasting_matmul")
def matmul(case: Case) -> list[Operand]:
    m, k, n = case.shape(3, 3)
    batch = case.shape(0, 2) if "Batch" in case.name else []
    a = [k, m] if case.choose("adj_x", case.choose("transpose_a", True, False)) else [m, k]
    b = [n, k] if case.choose("adj_y", case.choose("transpose_b", True, False)) else [k, n]
    return [batch + a, (batch if case.name == "BatchMatMul" else narrowed(case, batch)) + b]


@recipe("einsum")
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


@recipe("conv2d conv3d depthwise_conv2d")
def convolution(case: Case) -> list[Operand]:
    depth, groups = case.size() or 1, 1 if "Depthwise" in case.name else case.random.randint(1, 2)
    image, window = windowed(case, depth * groups)
    return [image, [*window, depth, 2 * case.size()]]


@recipe("conv2d_backprop_input from_first_operand from_second_operand")
def convolution_gradient(case: Case) -> list[Operand]:
    image, window = windowed(case, 2)
    kernel = [*window, 2, 2]
    if "Filter" in case.name:
        return [image, Constant(kernel), image]
    return [Constant(image[:2] if case.chance(0.2) else image), kernel, image]


@recipe("avg_pool max_pool max_pool_v2 pool3d max_pool_grad max_pool3d_grad")
def pooling(case: Case) -> list[Operand]:
    images = [windowed(case, case.size())[0]] * (3 if "Grad" in case.name else 1)
    return [*images, Constant(case.attributes["ksize"]), Constant(case.attributes["strides"])]


@recipe("bias_add bias_add_grad batch_norm batch_norm_grad global_batch_norm fake_quant_per_channel")
def per_channel(case: Case) -> list[Operand]:
    channels = case.size()
    case.choose("is_training", True, False)
    image = laid_out(case, case.size(), case.shape(2, 2), channels)
    return [image] * (2 if "Grad" in case.name else 1) + [[channels]] * 5


@recipe("local_response_norm local_response_norm_grad resize_grad depth_to_space space_to_depth")
def images(case: Case) -> list[Operand]:
    case.choose("block_size", 2)
    return [laid_out(case, case.size(), [2 * size for size in case.shape(2, 2)], 4 * case.size())] * 3


@recipe("cross_entropy sparse_cross_entropy in_top_k")
def classes(case: Case) -> list[Operand]:
    logits = case.shape(2, 2)
    return [logits, narrowed(case, logits) if case.name.startswith("Softmax") else logits[:1]]


@recipe("resize resize_nearest_grad crop_and_resize")
def resize(case: Case) -> list[Operand]:
    boxes = [[3, 4], [3]] if case.name == "CropAndResize" else []
    return [case.shape(4, 4), *boxes, Constant(case.shape(2, 2)), [2], [2]]


@recipe("fill from_shape random_int seeded keyed key_and_counter new_list")
def from_shape(case: Case) -> list[Operand]:
    seeds = [[1], [2]] if case.name.endswith("V2") else [[2]] if "Stateless" in case.name else []
    return seeds if "Counter" in case.name else [Constant(case.shape()), *seeds]


@recipe("range_ lin_space")
def bounds(case: Case) -> list[Operand]:
    return [Constant(case.random.randint(-3, limit)) for limit in (3, 20, 6)]


@recipe("read_variable variable_shape list_length item_shape TensorListResize")
def holder(case: Case) -> list[Operand]:
    return [Holder(case.shape())]


@recipe("from_tensor scatter push_back set_item scatter_into pop_back get_item stack")
@recipe("TensorListGather TensorListConcatV2")
def tensor_list(case: Case) -> list[Operand]:
    item = case.shape()
    case.choose("num_elements", -1, 3)
    element_shape = -1 if case.chance(0.2) else [-1 if case.chance(0.3) else size for size in item]
    by_name = {"input_handle": Holder(item), "element_shape": Constant(element_shape), "item": item}
    by_name |= {"tensor": item if case.name.endswith("Back") else [3, *item], "indices": [3]}
    return [by_name.get(each.name, []) for each in case.definition.inputs]


@recipe("parse_example parse_example_v2")
def parse_example(case: Case) -> list[Operand]:
    case.attributes |= {"ragged_split_types": ["DT_INT64"], "dense_shapes": [case.shape()]}
    return [case.shape(0, 1), [0]]


@recipe("ragged_to_dense")
def ragged(case: Case) -> list[Operand]:
    row = case.shape(0, 2)
    case.choose("row_partition_types", ["ROW_SPLITS"])
    return [Constant(-1 if case.chance(0.3) else [-1, 3, *row]), [5, *row], [], [4]]
