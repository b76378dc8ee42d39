"""Remove the `tf_saved_model` attributes of the module, its functions, and their arguments and results.

    func.func @f(%x {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["f"]}
    =>
    func.func @f(%x)

The dialect's ops stay as they are, so an exported global tensor or a listed initializer is an error: lower
those first.
"""

from tfopt.dialects.tf_saved_model import EXPORTED_NAMES, SESSION_INITIALIZER
from tfopt.dialects.tf_saved_model.attributes import without_saved_model_attributes
from tfopt.ir import Operation, functions


def run(module: Operation) -> bool:
    refuse_exported_ops(module)
    module.attributes = without_saved_model_attributes(module.attributes)
    for function in module.walk("func.func"):
        function.attributes = without_saved_model_attributes(function.attributes)
        functions.map_signature_attributes(function, without_saved_model_attributes)
    return True


def refuse_exported_ops(module: Operation) -> None:
    """Raise for an op that is valid only while the module and its functions have their attributes."""
    for op in module.body:
        if op.name == SESSION_INITIALIZER and op.attr("initializers"):
            remedy = "-tf-saved-model-convert-session-initializer-to-function"
            raise op.op_error(f"needs the attributes that would be stripped; run {remedy} first")
        if op.name != "func.func" and op.has_attr(EXPORTED_NAMES):
            raise op.op_error(
                "is exported, so it needs the attributes that would be stripped; lower it first"
            )
