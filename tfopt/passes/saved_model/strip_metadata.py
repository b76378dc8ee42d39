"""Remove the `tf_saved_model` attributes of the module, its functions, and their arguments and results.

    func.func @f(%x {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["f"]}
    =>
    func.func @f(%x)

The dialect's ops stay as they are, so lower exported global tensors and initializers first.
"""

from tfopt.dialects.tf_saved_model.attributes import without_saved_model_attributes
from tfopt.ir import Operation, functions


def run(module: Operation) -> bool:
    module.attributes = without_saved_model_attributes(module.attributes)
    for function in module.walk("func.func"):
        function.attributes = without_saved_model_attributes(function.attributes)
        functions.map_signature_attributes(function, without_saved_model_attributes)
    return True
