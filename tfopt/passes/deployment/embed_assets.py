"""Read the assets of a SavedModel now, so that the graph needs no files.

    "tf.InitializeTableFromTextFileV2"(%table, %path)   =>   "tf.LookupTableImportV2"(%table, %keys, %values)

A `ReadFile` becomes a constant too. Only the files in `tfopt.assets`, which a serving graph has from its
SavedModel, are read. A path that still stands in the graph afterwards gets a warning.
"""

import os

import numpy as np

from tfopt.dialects.tf import TF
from tfopt.dialects.tf.kernels.tables import text_file_columns
from tfopt.dialects.tf.model_marks import ASSETS
from tfopt.errors import Error
from tfopt.files import read_bytes
from tfopt.interpreter.data import dtype_of
from tfopt.ir import STRING, Builder, DenseStringAttr, Operation, TensorType, Value
from tfopt.ir.arrays import from_array
from tfopt.opdefs import OpView, constant_of
from tfopt.passes.deployment.pruning import erase_unneeded
from tfopt.passes.deployment.rewriting import named_after
from tfopt.passes.deployment.straightening import straight_functions
from tfopt.rewrite.op_builder import OpBuilder

_TABLE_FILLERS = {
    "tf.InitializeTableFromTextFile": "LookupTableImport",
    "tf.InitializeTableFromTextFileV2": "LookupTableImportV2",
}


def run(module: Operation) -> bool:
    assets = set(map(os.fsencode, module.strings(ASSETS) or ()))
    if not assets:
        return False
    for function in straight_functions(module):
        for op in function.walk("tf.ReadFile", *_TABLE_FILLERS):
            if (path := _path_in(op.operands[-1])) in assets and path is not None:
                try:
                    _embed(op, read_bytes(os.fsdecode(path)))
                except Error as error:
                    raise op.error(f"cannot use the asset '{os.fsdecode(path)}': {error}") from None
        erase_unneeded(function)
    for op in module.walk("tf.Const"):
        if (path := _path_in(op.result)) in assets and path is not None:
            op.warn(f"the graph reads the asset '{os.fsdecode(path)}' when it runs, so that must stay there")
    return True


def _path_in(value: Value) -> bytes | None:
    constant = constant_of(value)
    return constant.strings[0] if isinstance(constant, DenseStringAttr) and constant.size == 1 else None


def _embed(op: Operation, contents: bytes) -> None:
    tf, view = OpBuilder(TF, Builder.before(op)), OpView(op)
    if op.name == "tf.ReadFile":
        op.replace_with([tf.constant(DenseStringAttr(TensorType((), STRING), [contents]))])
    elif table := op.operands[0].defined_by("tf.HashTable", "tf.HashTableV2"):
        elements = [OpView(table).dtype(f"{part}_dtype") for part in ("key", "value")]
        indices = [view.integer(f"{part}_index") for part in ("key", "value")]
        layout = view.integer("vocab_size"), view.string("delimiter"), view.integer("offset")
        columns = text_file_columns(
            contents, list(zip(indices, map(dtype_of, elements), strict=True)), *layout
        )
        keys, values = (
            tf.at(named_after(op, part)).constant(from_array(np.array(column, dtype_of(element)), element))
            for part, column, element in zip(("keys", "values"), columns, elements, strict=True)
        )
        tf.op(_TABLE_FILLERS[op.name], op.operands[0], keys, values, types=[])
        op.erase()
