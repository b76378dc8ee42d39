// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-saved-model-lower-globals-to-mlprogram | FileCheck %s

// CHECK: ml_program.global private @weight(dense<2.0
// CHECK-NEXT: ml_program.global private mutable @global_ml_b(dense<1.0
// CHECK-NEXT: func @casts_where_types_differ()
// CHECK: %[[READ:.*]] = "tf.Cast"(%weight)
// CHECK-NEXT: %[[BACK:.*]] = "tf.Cast"(%[[READ]])
// CHECK-NEXT: ml_program.global_store @global_ml_b = %[[BACK]]
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {tf_saved_model.exported_names = ["weight"], sym_name = "a", type = tensor<f32>, value = dense<2.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "b", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  func.func @casts_where_types_differ(%a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a},
      %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @b}) attributes {tf_saved_model.exported_names = ["f"]} {
    %0 = "tf.ReadVariableOp"(%a) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<*xf32>
    "tf.AssignVariableOp"(%b, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<*xf32>) -> ()
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{Multiple exported names for global tensor not supported yet}}
  "tf_saved_model.global_tensor"() {tf_saved_model.exported_names = ["x", "y"], sym_name = "a", type = tensor<f32>, value = dense<2.0> : tensor<f32>} : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "b", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  func.func @f(%c: i1 {tf_saved_model.index_path = [0]}, %a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a},
      %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @b}) attributes {tf_saved_model.exported_names = ["f"]} {
    %0 = "tf.ReadVariableOp"(%a) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    // expected-error @+1 {{uses a global tensor other than by reading or writing it}}
    "tf.AssignAddVariableOp"(%b, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "b", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  // expected-error @+1 {{Incompatible code paths.}}
  func.func @f(%c: i1 {tf_saved_model.index_path = [0]}, %a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a},
      %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @b}) attributes {tf_saved_model.exported_names = ["f"]} {
    cf.cond_br %c, ^join(%a : tensor<!tf_type.resource<tensor<f32>>>), ^join(%b : tensor<!tf_type.resource<tensor<f32>>>)
  ^join(%v: tensor<!tf_type.resource<tensor<f32>>>):
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "b", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  // expected-error @+1 {{Block has no predecessor}}
  func.func @f(%c: i1 {tf_saved_model.index_path = [0]}, %a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a},
      %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @b}) attributes {tf_saved_model.exported_names = ["f"]} {
    return
  ^dead(%v: tensor<!tf_type.resource<tensor<f32>>>):
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "b", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  func.func @f(%c: i1 {tf_saved_model.index_path = [0]}, %a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a},
      %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @b}) attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @+1 {{Non constant predecessor}}
    %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "b", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  func.func @f(%c: i1 {tf_saved_model.index_path = [0]}, %v: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.index_path = [1]}) attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @+1 {{uses an argument that is not bound to a global tensor}}
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return
  }
}

// -----

!handle = tensor<!tf_type.resource<tensor<f32>>>

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "v", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  func.func @writes_a_constant(%x: tensor<f32> {tf_saved_model.index_path = [0]}, %v: !handle {tf_saved_model.bound_input = @v})
      attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @below {{writes a global tensor that is not mutable}}
    "tf.AssignVariableOp"(%v, %x) : (!handle, tensor<f32>) -> ()
    return
  }
}
