"""Older ops become the newer ones that superseded them."""

from tfopt import quirks
from tfopt.dialects.tf import TF
from tfopt.dialects.tf.rewriting import carried, scalar, vector, zero
from tfopt.ir import (
    F32,
    FALSE,
    I32,
    I64,
    RESOURCE,
    STRING,
    Attribute,
    ComplexType,
    DenseArrayAttr,
    IntegerAttr,
    Operation,
    ShapeAttr,
    StringAttr,
    TensorType,
)
from tfopt.opdefs.rows import OPERAND_SEGMENTS
from tfopt.opdefs.type_rules import drop_ref
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome

_QUANTIZATION = ("signed_input", "num_bits", "range_given", "round_mode", "narrow_range", "axis")
_SUCCESSORS: dict[str, tuple[str, tuple[str, ...], dict[str, Attribute]]] = {
    "BiasAddV1": ("tf.BiasAdd", (), {"data_format": StringAttr("NHWC")}),
    "MatrixSetDiagV2": ("tf.MatrixSetDiagV3", (), {"align": StringAttr("LEFT_LEFT")}),
    "QuantizeAndDequantizeV2": ("tf.QuantizeAndDequantizeV4", _QUANTIZATION, {}),
    "Variable": ("tf.VariableV2", ("shape", "container", "shared_name"), {}),
    "XlaConv": (
        "tf.XlaConvV2",
        ("dimension_numbers", "precision_config"),
        {"batch_group_count": IntegerAttr(1)},
    ),
}
"""For each op whose operands and results stay: its successor, the attributes kept, and those added."""

_TABLE = ("container", "shared_name", "use_node_name_sharing", "key_dtype", "value_dtype")
_TABLE_USERS = {
    "InitializeTableFromTextFile": ("key_index", "value_index", "vocab_size", "delimiter", "offset"),
    "LookupTableFind": (),
    "LookupTableSize": (),
}
_RIGHT_LEFT = {"align": StringAttr("RIGHT_LEFT")}


@TF.rewrite(*_SUCCESSORS)
def rename_to_successor(op: Operation, rewriter: Rewriter) -> Outcome:
    """old(operands)  =>  new(operands)"""
    if op.name == "tf.QuantizeAndDequantizeV2" and not quirks.enabled():
        return None  # the successor's gradient is 0 outside the range operands, even if they are not given
    if op.name == "tf.Variable" and _has_unknown_shape(op):
        return None
    name, kept, added = _SUCCESSORS[op.name.removeprefix("tf.")]
    return rewriter.create(name, *op.operands, like=op, attributes={**carried(op, *kept), **added})


def _has_unknown_shape(variable: Operation) -> bool:
    """The old op writes an unknown shape as its successor writes that of a scalar."""
    declared = variable.attr("shape", ShapeAttr)
    return declared is not None and declared.shape == () and variable.result.type.rank != 0


@TF.rewrite("Add")
def add_to_v2(op: Operation, rewriter: Rewriter) -> Outcome:
    """Add  =>  AddV2, which cannot join strings"""
    if any(drop_ref(type.element) is STRING for type in op.operand_types):
        return None
    return rewriter.create("tf.AddV2", *op.operands, like=op)


@TF.rewrite("BatchMatMul")
def batch_matmul_to_v2(op: Operation, rewriter: Rewriter) -> Outcome:
    """BatchMatMul  =>  BatchMatMulV2, when static shapes show that it would not broadcast"""
    x, y = (type.static_shape for type in op.operand_types)
    if x is None or y is None or x[:-2] != y[:-2]:
        return None
    attributes = carried(op, "adj_x", "adj_y", "grad_x", "grad_y")
    return rewriter.create("tf.BatchMatMulV2", *op.operands, like=op, attributes=attributes)


@TF.rewrite("BatchMatMulV2")
def batch_matmul_without_batch(op: Operation, rewriter: Rewriter) -> Outcome:
    """BatchMatMulV2 of matrices  =>  MatMul, unless it conjugates, which MatMul cannot"""
    conjugates = isinstance(op.result.type.element, ComplexType) and (op.flag("adj_x") or op.flag("adj_y"))
    if conjugates or any(type.rank != 2 for type in op.operand_types):
        return None
    attributes = carried(op, transpose_a="adj_x", transpose_b="adj_y", grad_a="grad_x", grad_b="grad_y")
    return rewriter.create("tf.MatMul", *op.operands, like=op, attributes=attributes)


@TF.rewrite("BatchToSpace")
def batch_to_space_to_nd(op: Operation, rewriter: Rewriter) -> Outcome:
    """BatchToSpace(x, crops)  =>  BatchToSpaceND(x, [block_size, block_size], crops)"""
    x, crops = op.operands
    if x.type.rank != 4 or crops.type.rank != 2:
        return None
    block_shape = rewriter.const(vector([op.integer("block_size", 2)] * 2, I64))
    return rewriter.create("tf.BatchToSpaceND", x, block_shape, crops, like=op)


@TF.rewrite("Concat")
def concat_to_v2(op: Operation, rewriter: Rewriter) -> Outcome:
    """Concat(axis, values)  =>  ConcatV2(values, axis)"""
    axis, *values = op.operands
    return rewriter.create("tf.ConcatV2", *values, axis, like=op)


@TF.rewrite("Gather")
def gather_to_v2(op: Operation, rewriter: Rewriter) -> Outcome:
    """Gather(x, indices)  =>  GatherV2(x, indices, 0)"""
    axis = rewriter.const(scalar(0))
    return rewriter.create(
        "tf.GatherV2", *op.operands, axis, like=op, attributes={"batch_dims": IntegerAttr(0)}
    )


@TF.rewrite("MatrixDiag")
def matrix_diag_to_v3(op: Operation, rewriter: Rewriter) -> Outcome:
    """MatrixDiag(d)  =>  MatrixDiagV3(d, k=0, rows=-1, columns=-1, padding=0)"""
    (diagonal,) = op.operands
    padding = zero(diagonal.type.element)
    if padding is None:
        return None
    constants = [rewriter.const(value) for value in (scalar(0), scalar(-1), scalar(-1), padding)]
    return rewriter.create("tf.MatrixDiagV3", diagonal, *constants, like=op, attributes=_RIGHT_LEFT)


@TF.rewrite("MatrixSetDiag")
def matrix_set_diag_to_v3(op: Operation, rewriter: Rewriter) -> Outcome:
    """MatrixSetDiag(x, d)  =>  MatrixSetDiagV3(x, d, k=0)"""
    k = rewriter.const(scalar(0))
    return rewriter.create("tf.MatrixSetDiagV3", *op.operands, k, like=op, attributes=_RIGHT_LEFT)


@TF.rewrite(*_TABLE_USERS)
def table_user_to_v2(op: Operation, rewriter: Rewriter) -> Outcome:
    """user(HashTable, ...)  =>  userV2(HashTableV2, ...), with a new table op for each user

    The new op finds the same table only by its `shared_name`, and only on the same device.
    """
    handle, *rest = op.operands
    table = handle.defined_by("tf.HashTable")
    if table is None or not table.string("shared_name", ""):
        return None
    if table.string("device", "") != op.string("device", "") or op.has_attr("_class"):
        return None
    rewriter.matched(table)
    type = TensorType((), RESOURCE)
    resource = rewriter.create("tf.HashTableV2", like=op, type=type, attributes=carried(table, *_TABLE))
    attributes = carried(op, *_TABLE_USERS[op.name.removeprefix("tf.")])
    return rewriter.op(f"{op.name}V2", [resource, *rest], op.result_types, attributes, like=op).results


@TF.rewrite("FusedBatchNorm")
def fused_batch_norm_to_v3(op: Operation, rewriter: Rewriter) -> Outcome:
    """FusedBatchNorm  =>  FusedBatchNormV3, which has one more result"""
    types = [*op.result_types, TensorType(None, F32)]
    return rewriter.op("tf.FusedBatchNormV3", op.operands, types, op.attributes).results[:-1]


@TF.rewrite("NonMaxSuppressionV3")
def non_max_suppression_to_v4(op: Operation, rewriter: Rewriter) -> Outcome:
    """NonMaxSuppressionV3  =>  NonMaxSuppressionV4, which also counts its outputs"""
    types = [op.result.type, TensorType((), op.result.type.element)]
    attributes = {"pad_to_max_output_size": FALSE}
    return rewriter.op("tf.NonMaxSuppressionV4", op.operands, types, attributes, like=op).results[0]


@TF.rewrite("XlaReduce XlaVariadicReduce")
def xla_reduce_to_v2(op: Operation, rewriter: Rewriter) -> Outcome:
    """XlaReduce, XlaVariadicReduce  =>  XlaVariadicReduceV2"""
    attributes = carried(op, "dimensions_to_reduce", "reducer")
    attributes[OPERAND_SEGMENTS] = DenseArrayAttr([len(op.operands) // 2] * 2, I32)
    return rewriter.op("tf.XlaVariadicReduceV2", op.operands, op.result_types, attributes, like=op).results
