// RUN: tfopt %s -tf-lower-to-mlprogram-and-hlo | FileCheck %s --implicit-check-not=tf_saved_model

// CHECK: func @accumulate(%[[STEP:.*]]: tensor<f32>)
// CHECK-NEXT: %[[OLD:.*]] = ml_program.global_load @[[TOTAL:[^ ]*]]
// CHECK-NEXT: %[[NEW:.*]] = stablehlo.add %[[OLD]], %[[STEP]]
// CHECK-NEXT: ml_program.global_store @[[TOTAL]] = %[[NEW]]
// CHECK: ml_program.global public mutable @[[TOTAL]](dense<1.500000e+00> : tensor<f32>)
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "total", type = tensor<f32>, value = dense<1.5> : tensor<f32>} : () -> ()
  func.func @update(%step: tensor<f32> {tf_saved_model.index_path = [0]}, %total: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @total}) attributes {tf_saved_model.exported_names = ["accumulate"]} {
    tf_executor.graph {
      %done = tf_executor.island wraps "tf.AssignAddVariableOp"(%total, %step) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
      tf_executor.fetch %done : !tf_executor.control
    }
    return
  }
}
