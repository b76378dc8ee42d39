// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-saved-model-dedup-bound-input-binding-pass | FileCheck %s

// CHECK: func @f(%arg0: {{[^%]*}} @a}, %arg1: {{[^%]*}} @b})
// CHECK-NEXT: "tf.Use"(%arg0, %arg1, %arg0)
module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
  "tf_saved_model.global_tensor"() {sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {sym_name = "b", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  func.func @f(%a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a}, %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @b},
      %again: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a}) attributes {tf_saved_model.exported_names = ["f"]} {
    "tf.Use"(%a, %b, %again) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>) -> ()
    return
  }
}
