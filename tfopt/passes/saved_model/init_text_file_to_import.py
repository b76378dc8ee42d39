"""Read the vocabulary file of a table now, and fill the table from constants.

    "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = -2, value_index = -1}
    =>
    %keys = arith.constant dense<["apple", "banana"]>
    %values = arith.constant dense<[0, 1]>
    "tf.LookupTableImportV2"(%table, %keys, %values)

It takes tables that map whole lines to their numbers, from a constant path. A file that TensorFlow would
refuse, for an empty line or too few lines, is left to fail when the model runs. One that cannot be read gives
an error message, but the pass succeeds. It also folds, hoists constants and erases dead ops.
"""

import os
from pathlib import Path

from tfopt.ir import I64, STRING, DenseAttr, DenseStringAttr, ElementsAttr, Operation, TensorType, report
from tfopt.opdefs import constant_of
from tfopt.passes.saved_model.assets import TABLE_FROM_FILE, join_path
from tfopt.rewrite.driver import apply_greedily
from tfopt.rewrite.rewriter import Rewriter
from tfopt.rewrite.rule_set import Outcome, RuleSet

_WHOLE_LINE = -2
_LINE_NUMBER = -1


def run(function: Operation, *, tf_saved_model_dir: str = "") -> bool:
    rules = RuleSet()
    refused: set[Operation] = set()

    @rules.on(TABLE_FROM_FILE)
    def import_vocabulary(op: Operation, rewriter: Rewriter) -> Outcome:
        path = None if op in refused else _vocabulary_path(op, tf_saved_model_dir)
        keys = _keys(op, path) if path is not None else None
        if not keys:
            if path is not None:
                refused.add(op)
            return None
        first = op.integer("offset", 0)
        constants: list[ElementsAttr] = [
            DenseStringAttr(TensorType((len(keys),), STRING), keys),
            DenseAttr.of(TensorType((len(keys),), I64), range(first, first + len(keys))),
        ]
        builder = rewriter.before(op)
        values = [builder.value("arith.constant", (), each.type, {"value": each}) for each in constants]
        builder.op("tf.LookupTableImportV2", [op.operands[0], *values])
        return ()

    apply_greedily(function, rules)
    return True


def _vocabulary_path(op: Operation, folder: str) -> str | None:
    name = constant_of(op.operands[1])
    if (op.integer("key_index"), op.integer("value_index")) != (_WHOLE_LINE, _LINE_NUMBER):
        return None
    if not isinstance(name, DenseStringAttr) or not name.is_splat or b"\0" in name.strings[0]:
        return None
    path = os.fsdecode(name.strings[0])
    return join_path(folder, f"assets/{path.rpartition('/')[2]}") if folder else path


def _keys(op: Operation, path: str) -> list[bytes] | None:
    """The lines that the kernel would read, unless it would fail. A device or a pipe is not read."""
    file = Path(path)
    try:
        if file.is_char_device() or file.is_block_device() or file.is_fifo():
            return None
        lines = file.read_bytes().replace(b"\r", b"").removesuffix(b"\n").split(b"\n")
    except OSError as error:
        cause = f"cannot open input file '{path}': {error.strerror}"
        report(op.op_error(f"failed to open vocabulary file ({path}): {cause}"))
        return None
    size = op.integer("vocab_size", -1)
    keys = lines if size == -1 else lines[:size]
    return keys if all(keys) and len(keys) >= size else None
