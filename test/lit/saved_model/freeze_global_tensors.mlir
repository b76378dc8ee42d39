// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-saved-model-freeze-global-tensors | FileCheck %s

// CHECK-NOT: global_tensor
// CHECK-LABEL: func @copies_a_shared_callee(%arg0
// CHECK-NEXT: call @get_0() : () -> tensor<f32>
// CHECK-NEXT: call @get_1() : () -> tensor<f32>
// CHECK-NEXT: call @get(%arg0)
// CHECK-LABEL: func private @get(%arg0
// CHECK-NEXT: tf.ReadVariableOp
// CHECK-LABEL: func private @get_0()
// CHECK-NEXT: dense<1.0
// CHECK-LABEL: func private @get_1()
// CHECK-NEXT: dense<2.0
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {sym_name = "b", type = tensor<f32>, value = dense<2.0> : tensor<f32>} : () -> ()
  func.func @copies_a_shared_callee(%other: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.index_path = [0]}, %a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a},
      %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @b}) attributes {tf_saved_model.exported_names = ["f"]} {
    %0:2 = func.call @get(%a) : (tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>)
    %1:2 = func.call @get(%b) : (tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>)
    %2:2 = func.call @get(%other) : (tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>)
    return
  }
  func.func private @get(%v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return %0, %v : tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

// CHECK-LABEL: func @keeps_an_island_and_its_type()
// CHECK: tf_executor.island wraps "tf.Const"() <{{.*}}> : () -> tensor<*xf32>
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  func.func @keeps_an_island_and_its_type(%a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a}) -> (tensor<*xf32> {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["f"]} {
    %0 = tf_executor.graph {
      %v, %copied = tf_executor.island wraps "tf.Identity"(%a) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
      %x, %read = tf_executor.island wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<*xf32>
      tf_executor.fetch %x, %copied : tensor<*xf32>, !tf_executor.control
    }
    return %0 : tensor<*xf32>
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  "tf_saved_model.global_tensor"() {sym_name = "b", type = tensor<f32>, value = dense<2.0> : tensor<f32>} : () -> ()
  func.func @either(%c: tensor<i1> {tf_saved_model.index_path = [0]}, %a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a},
      %b: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @b}) attributes {tf_saved_model.exported_names = ["f"]} {
    %0 = "tf.IfRegion"(%c) ({
      // expected-error @+1 {{could not rewrite use of immutable bound input}}
      "tf.Yield"(%a) : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
    }, {
      "tf.Yield"(%b) : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> tensor<!tf_type.resource<tensor<f32>>>
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
  func.func @returned(%a: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @a}) -> (tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.index_path = []})
      attributes {tf_saved_model.exported_names = ["f"]} {
    // expected-error @+1 {{could not rewrite use of immutable bound input}}
    return %a : tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{is not immutable, try removing mutable variables}}
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "a", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
}

// -----

// expected-error @+1 {{could not freeze all global tensors in the module}}
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {sym_name = "unbound", type = tensor<f32>, value = dense<1.0> : tensor<f32>} : () -> ()
}
