// RUN: tfopt %s -split-input-file -tf-prepare-entries | FileCheck %s

// CHECK-LABEL: func @main
// CHECK-SAME: (%[[X:.*]]: tensor<2xf32> {tfopt.name = "x"}) -> (tensor<2xf32> {tfopt.name = "y"})
// CHECK-NEXT: "tf.VarHandleOp"() {{.*}}shared_name = "bias"{{.*}}tfopt.value = dense<[1.000000e+00, 2.000000e+00]>
// CHECK-NOT: tf_saved_model
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.global_tensor"() {is_mutable, sym_name = "bias", type = tensor<2xf32>, value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> ()
  func.func @unbinds_global_tensors(%x: tensor<2xf32> {tf_saved_model.index_path = ["x"]}, %v: tensor<!tf_type.resource<tensor<2xf32>>> {tf_saved_model.bound_input = @bias}) -> (tensor<2xf32> {tf_saved_model.index_path = ["y"]}) attributes {tf_saved_model.exported_names = ["serve"]} {
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<2xf32>
    %1 = "tf.AddV2"(%x, %0) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
    return %1 : tensor<2xf32>
  }
}

// -----

// CHECK-LABEL: func @main
// CHECK-SAME: (%[[X:.*]]: tensor<2x3xf32> {tfopt.name = "x"})
// CHECK-NEXT: "tf.Neg"(%[[X]])
func.func @takes_a_placeholder_with_its_shape() -> tensor<*xf32> {
  %x = "tf.Placeholder"() {shape = #tf_type.shape<2x3>} : () -> tensor<*xf32> loc("x")
  %0 = "tf.Neg"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// CHECK-LABEL: func @main
// CHECK-SAME: (%[[B:.*]]: tensor<i32> {tfopt.name = "b"}, %[[A:.*]]: tensor<f32> {tfopt.name = "a"})
// CHECK-NEXT: return %[[A]], %[[B]]
func.func @puts_named_inputs_first(%a: tensor<f32>, %b: tensor<i32>) -> (tensor<f32>, tensor<i32>) attributes {tf.entry_function = {inputs = "a,b", outputs = "c,d"}, tfopt.inputs = ["b"]} {
  return %a, %b : tensor<f32>, tensor<i32>
}

// -----

// CHECK-LABEL: func @keeps_its_name
// CHECK: func @beside_another
func.func @keeps_its_name() {
  return
}
func.func @beside_another() {
  return
}

// -----

// CHECK-LABEL: func @keeps_a_name_that_is_called
func.func @keeps_a_name_that_is_called() {
  func.call @keeps_a_name_that_is_called() : () -> ()
  return
}
