"""Remove TensorFlow's attributes from the module, and from each function, its arguments and its results.

    func.func @f(%x: tensor<f32> {tf.device = "CPU"})      =>      func.func @f(%x: tensor<f32>)

An attribute goes if its name starts with `tf.` or `tf_`, or if its value belongs to one of TensorFlow's
dialects, as `#tf_type.shape<>` does. Other ops, nested modules among them, keep theirs. It is an error if
a SavedModel still has an exported global tensor or a listed initializer.
"""

from tfopt.ir import Attribute, DictAttr, FuncAttr, OpaqueAttr, Operation, ShapeAttr, functions
from tfopt.passes.saved_model.strip_metadata import refuse_exported_ops

_PREFIXES = ("tf.", "tf_")


def run(module: Operation) -> bool:
    refuse_exported_ops(module)
    module.attributes = _stripped(module.attributes)
    for function in module.walk("func.func"):
        function.attributes = _stripped(function.attributes)
        functions.map_signature_attributes(function, _stripped)
    return True


def _stripped(attributes: DictAttr) -> DictAttr:
    doomed = [name for name, value in attributes.items() if name.startswith(_PREFIXES) or _is_of_tf(value)]
    return attributes.without(*doomed)


def _is_of_tf(value: Attribute) -> bool:
    if isinstance(value, OpaqueAttr):
        return value.text.removeprefix("#").startswith(_PREFIXES)
    return isinstance(value, ShapeAttr | FuncAttr)
