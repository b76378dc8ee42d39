"""Give a bounded type to each argument of a TPU function that is annotated as dynamic.

    %0 = launch { "tf.TPUAnnotateTensorsWithDynamicShape"(%x) }       "tf_device.cluster_func"(%x)
    "tf_device.cluster_func"(%0) {func = @f}                     =>     {_dynamic_arg_index = [0 : i32], ...}
    func @f(%a: tensor<8xi32>)                                        func @f(%a: tensor<?xi32, bounds = [8]>)

Only vectors are retyped. The annotations are then erased, with the launches that they leave empty.
"""

from tfopt.dialects.tf.replication import REPLICATION_INFO
from tfopt.dialects.tf.tpu_names import ANNOTATE_DYNAMIC_SHAPES
from tfopt.dialects.tf_device import CLUSTER_FUNC, LAUNCH
from tfopt.dialects.tf_device.launches import inline_body
from tfopt.ir import I32, ArrayAttr, OpaqueAttr, Operation, TensorType, Type, Value, functions
from tfopt.ir.symbols import SymbolTables
from tfopt.passes.cluster_functions.parameters import function_of, require_body


def run(module: Operation) -> bool:
    symbols = SymbolTables()
    computations = [op for op in module.walk(CLUSTER_FUNC) if op.string(REPLICATION_INFO) is not None]
    for computation in computations:
        indices = [index for index, operand in enumerate(computation.operands) if _is_annotated(operand)]
        computation.set_attr("_dynamic_arg_index", ArrayAttr.of_integers(indices, I32))
        function = function_of(computation, symbols, indices)
        require_body(computation, function)
        for index in indices:
            function.body.arguments[index].type = _bounded(function.body.arguments[index].type)
        functions.update_type(function)
    annotations = module.walk(ANNOTATE_DYNAMIC_SHAPES)
    for annotation in annotations:
        if len(annotation.operands) != len(annotation.results):
            raise annotation.op_error("requires one result for each operand")
        launch = annotation.enclosing(LAUNCH)
        annotation.replace_with(annotation.operands)
        if launch is not None and launch.body.first is launch.body.last:
            inline_body(launch)
    return bool(computations or annotations)


def _is_annotated(value: Value) -> bool:
    launch = value.defined_by(LAUNCH)
    returned = launch.body.terminator.operands[value.index : value.index + 1] if launch else ()
    return any(each.defined_by(ANNOTATE_DYNAMIC_SHAPES) for each in returned)


def _bounded(type: Type) -> Type:
    if type.rank != 1 or type.size is None:
        return type
    return TensorType([None], type.element, OpaqueAttr(f"#mhlo.type_extensions<bounds = [{type.size}]>"))
