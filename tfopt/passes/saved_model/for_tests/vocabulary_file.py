"""Run `-tf-init-text-file-to-import` with a temporary file in the place of a placeholder.

    arith.constant dense<"%FILE_PLACEHOLDER">      =>      arith.constant dense<["apple", "banana", "grape"]>

Only constants directly in a function's body are placeholders.
"""

from tfopt.ir import DenseStringAttr, Operation, functions
from tfopt.ir.block import ops_in
from tfopt.passes.saved_model import init_text_file_to_import
from tfopt.passes.saved_model.assets import path_constant
from tfopt.passes.saved_model.for_tests.vocabulary_asset import temporary_vocabulary


def run(module: Operation) -> bool:
    with temporary_vocabulary() as path:
        for function in functions.functions_in(module):
            for op in ops_in(function.regions):
                value = op.attr("value", DenseStringAttr)
                if op.name == "arith.constant" and value and value.strings == (b"%FILE_PLACEHOLDER",):
                    op.set_attr("value", path_constant(str(path), value.shape))
            init_text_file_to_import.run(function)
    return True
