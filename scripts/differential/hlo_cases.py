"""Random ops for diff_hlo.py: those of kernel_cases.py, on arguments of known shapes, and a few more."""

import re
from typing import Any

import numpy as np
from constant_cases import SPECIAL, TYPES
from diff_kernels import RunCase
from kernel_cases import full, indices, recipe
from shape_drawing import Case, Constant, Holder

from tfopt.ir import dtypes
from tfopt.ir.arrays import from_array
from tfopt.protos import schema

FINITE_ONLY = re.compile("Conv|(Relu6?|Elu|Inv|Reciprocal)Grad|Quant|CrossEntropy|Qr|TopK|XlaSort|^Cast$")
"""HLO leaves open what these make of a NaN or an infinity, or TensorFlow's kernel computes it as 0 * inf."""
JSON_ESCAPES = {r"\b": r"\08", r"\f": r"\0C", r"\r": r"\0D", r"\u00": "\\"}


class HloCase(RunCase):
    """Operands that say where or how many are mostly constants, and the others are arguments."""

    def __init__(self, name: str, seed: str) -> None:
        self.inputs: list[np.ndarray] = []
        self.hides_a_size = False
        super().__init__(name, seed)

    def special_numbers(self) -> list[float]:
        return SPECIAL[2:6] if FINITE_ONLY.search(self.name) else super().special_numbers()

    def _spell_attributes(self) -> str:
        return re.sub(
            r"\\(u00|.)", lambda found: JSON_ESCAPES.get(found[0], found[0]), super()._spell_attributes()
        )

    def _operand(self, operand: Any, element: str) -> tuple[str, str]:
        if not self.operands:
            self.hides_a_size = self.chance(0.2)
        argument = super()._operand(operand, element)
        if isinstance(operand, Holder) or element not in TYPES:
            return argument
        self._arguments.pop()
        array = self.operands[-1][0]
        if self.name == "Cast" and array.dtype.kind not in "biuO" and "UINT" in self.attribute("DstT"):
            array[...] = abs(array)  # an unsigned integer from a negative float is undefined
        is_short_list = (
            isinstance(operand, np.ndarray | np.generic) and array.dtype.kind == "i" and array.size < 9
        )
        is_fixed = isinstance(operand, Constant) and (not operand.may_hide or self.chance(0.9))
        is_fixed |= self.name == "ScaleAndTranslate" and len(self.operands) > 1
        if is_fixed or (is_short_list and self.chance(0.6)):
            constant = from_array(array, dtypes.ELEMENTS[TYPES[element]])
            return self._define("Const", [], f"value = {constant}", str(constant.type))
        shape = list(array.shape)
        if self.hides_a_size and shape and not self.inputs:
            shape[self.random.choice([0, self.random.randrange(len(shape))])] = None
        self.inputs.append(array.astype(np.float32) if element == "bf16" else array)
        return self._argument(shape, element)


def serialized(message: str, **fields: Any) -> bytes:
    return schema.new(message, "xla", **fields).SerializeToString()


def floats_only(case: Case) -> None:
    for name in ("T", "LhsT", "RhsT", "preferred_element_type"):
        case.choose(name, "DT_FLOAT")
    case.choose("precision_config", b"", serialized("PrecisionConfig", operand_precision=[2, 2]))


@recipe("Squeeze")
def squeeze(case: Case) -> list[Any]:
    shape = [case.random.choice([1, size]) for size in case.shape()]
    case.choose("squeeze_dims", [axis for axis, size in enumerate(shape) if size == 1 and case.chance(0.6)])
    return [shape]


@recipe("DynamicStitch ParallelDynamicStitch")
def stitch(case: Case) -> list[Any]:
    case.choose("N", 2)
    rows, item = case.random.sample(range(5), 5), full(case, case.random.randrange(3))
    return [Constant(rows[:2]), Constant(rows[2:]), [2, *item], [3, *item]]


@recipe("XlaDot XlaDotV2")
def dot(case: Case) -> list[Any]:
    floats_only(case)
    batch, m, k, n = full(case, 4)
    axes = {"lhs_contracting": [0], "rhs_contracting": [2], "lhs_batch": [1], "rhs_batch": [0]}
    fields = {f"{role}_dimensions": each for role, each in axes.items()}
    case.choose("dimension_numbers", serialized("DotDimensionNumbers", **fields))
    return [[k, batch, m], [batch, n, k]]


@recipe("XlaEinsum")
def einsum(case: Case) -> list[Any]:
    floats_only(case)
    case.choose("equation", "ab,bc->ac", "ab,bc->ca", "ab,bc->abc")
    m, k, n = full(case, 3)
    return [[m, k], [k, n]]


@recipe("XlaSort")
def sort(case: Case) -> list[Any]:
    case.choose("T", "DT_FLOAT", "DT_INT32")
    return [full(case, case.random.randint(1, 3))]


@recipe("XlaGather")
def gather(case: Case) -> list[Any]:
    floats_only(case)
    height, width = full(case, 2)
    axes = {"offset_dims": [1], "collapsed_slice_dims": [0], "start_index_map": [0], "index_vector_dim": 1}
    case.choose("dimension_numbers", serialized("GatherDimensionNumbers", **axes))
    case.choose("indices_are_sorted", False)
    return [[height, width], indices(case, [3, 1], height), Constant([1, width])]


@recipe("XlaConvV2")
def convolution(case: Case) -> list[Any]:
    floats_only(case)
    axes = {"input_feature_dimension": 2, "output_feature_dimension": 2, "kernel_spatial_dimensions": [0]}
    axes |= {"kernel_input_feature_dimension": 1, "kernel_output_feature_dimension": 2}
    axes |= {"input_spatial_dimensions": [1], "output_spatial_dimensions": [1]}
    case.choose("dimension_numbers", serialized("ConvolutionDimensionNumbers", **axes))
    batch, inputs, outputs = full(case, 3)
    stride, spread, dilation = (Constant([case.random.randint(1, 2)]) for _ in range(3))
    return [
        [batch, 7, inputs],
        [3, inputs, outputs],
        stride,
        Constant([[1, 2]]),
        spread,
        dilation,
        Constant(1),
    ]


@recipe("StatelessRandomGetKeyCounterAlg")
def key_and_counter(case: Case) -> list[Any]:
    return [[2]]


@recipe("Conv")
def general_convolution(case: Case) -> list[Any]:
    floats_only(case)
    count, (batch, inputs, outputs) = case.random.randint(2, 3), full(case, 3)
    case.choose("data_format", "CHANNELS_LAST")
    case.choose("padding", "SAME", "VALID")
    case.choose("strides", [1, *case.random.choices([1, 2], k=count), 1])
    case.choose("dilations", [1] * (count + 2))
    case.choose("explicit_paddings", [])
    case.choose("batch_dims", 1)
    case.choose("groups", 1)
    return [[batch, *[5] * count, inputs], [*case.random.choices([1, 2, 3], k=count), inputs, outputs]]


@recipe("FFT2D FFT3D IFFT2D IFFT3D")
def transform(case: Case) -> list[Any]:
    return [full(case, 3)]


@recipe("StatelessRandomUniformV2 StatelessRandomNormalV2")
@recipe("StatelessRandomUniformIntV2 StatelessRandomUniformFullIntV2")
def drawn_by_key(case: Case) -> list[Any]:
    philox = 1
    return [Constant(full(case, 2)), [1], [2], Constant(philox), Constant(3), Constant(90)]


@recipe("StatelessRandomUniformInt StatelessRandomUniformFullInt")
def drawn_by_seed(case: Case) -> list[Any]:
    case.choose("Tseed", "DT_INT32", "DT_INT64")
    return [Constant(full(case, 2)), [2], Constant(3), Constant(90)]


@recipe("Reverse")
def reverse(case: Case) -> list[Any]:
    shape = case.shape()
    return [shape, Constant([case.chance(0.5) for _ in shape])]
