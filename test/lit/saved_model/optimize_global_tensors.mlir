// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-saved-model-optimize-global-tensors | FileCheck %s

// CHECK-NOT: "unused"
// CHECK: <{sym_name = "read"
// CHECK: <{is_mutable, sym_name = "returned"
// CHECK: <{is_mutable, sym_name = "rotated"
// CHECK: <{is_mutable, sym_name = "exported"
// CHECK: <{is_mutable, sym_name = "loose"
// CHECK-NOT: @unused
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "unused", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "read", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "returned", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "rotated", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, tf_saved_model.exported_names = ["e"], sym_name = "exported", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "loose", type = tensor<?xf32>, value = dense<1.0> : tensor<1xf32>} : () -> ()
  func.func @f(%unused: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @unused}, %read: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @read},
      %returned: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @returned}, %rotated: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @rotated},
      %loose: tensor<!tf_type.resource<tensor<?xf32>>> {tf_saved_model.bound_input = @loose}) attributes {tf_saved_model.exported_names = ["f"]} {
    %x = "tf.ReadVariableOp"(%read) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %y = "tf.ReadVariableOp"(%loose) : (tensor<!tf_type.resource<tensor<?xf32>>>) -> tensor<?xf32>
    %same = func.call @same(%returned) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
    "tf.AssignVariableOp"(%same, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    %0:2 = "tf.WhileRegion"(%same, %rotated) ({
    ^bb0(%a: tensor<!tf_type.resource<tensor<f32>>>, %b: tensor<!tf_type.resource<tensor<f32>>>):
      %go = "tf.Go"() : () -> tensor<i1>
      "tf.Yield"(%go) : (tensor<i1>) -> ()
    }, {
    ^bb0(%a: tensor<!tf_type.resource<tensor<f32>>>, %b: tensor<!tf_type.resource<tensor<f32>>>):
      "tf.AssignVariableOp"(%a, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
      "tf.Yield"(%b, %a) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>) -> ()
    }) {is_stateless = false} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>)
    return
  }
  func.func private @same(%v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>> {
    return %v : tensor<!tf_type.resource<tensor<f32>>>
  }
}
