// RUN: tfopt %s -split-input-file -tf-references-to-resources | FileCheck %s
// RUN: tfopt %s -split-input-file -tf-to-stablehlo -check-results -o %t

// CHECK-LABEL: @reads_first_where_no_edge_says
// CHECK: %[[V:.*]] = "tf.VarHandleOp"{{.*}}shared_name = "v"{{.*}}tfopt.value = dense<2.0
// CHECK: "tf.ReadVariableOp"(%[[V]])
// CHECK: "tf.Neg"
// CHECK: "tf.ResourceApplyGradientDescent"(%[[V]], %arg0, %arg0)
func.func @reads_first_where_no_edge_says(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>, shared_name = "v", tfopt.value = dense<2.0> : tensor<f32>} : () -> tensor<!tf_type.f32ref>
    %step, %step_done = tf_executor.island wraps "tf.ApplyGradientDescent"(%v, %x, %x) {T = f32} : (tensor<!tf_type.f32ref>, tensor<f32>, tensor<f32>) -> tensor<!tf_type.f32ref>
    %read, %read_done = tf_executor.island wraps "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
    %loss, %loss_done = tf_executor.island wraps "tf.Neg"(%read) : (tensor<f32>) -> tensor<f32>
    %y, %y_done = tf_executor.island(%step_done) wraps "tf.Identity"(%loss) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: @reads_an_identity_when_it_is_needed
// CHECK: "tf.AssignVariableOp"
// CHECK: "tf.ReadVariableOp"
// CHECK: "tf.Neg"
func.func @reads_an_identity_when_it_is_needed(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>, shared_name = "v", tfopt.value = dense<2.0> : tensor<f32>} : () -> tensor<!tf_type.f32ref>
    %read, %read_done = tf_executor.island wraps "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    %y, %y_done = tf_executor.island(%set_done) wraps "tf.Neg"(%read) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

// CHECK-LABEL: @returns_the_value_of_a_reference
// CHECK: "tf.AssignAddVariableOp"
// CHECK-NEXT: "tf.AssignSubVariableOp"
// CHECK-NEXT: %[[LAST:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: return %[[LAST]] : tensor<f32>
func.func @returns_the_value_of_a_reference(%x: tensor<f32>) -> tensor<!tf_type.f32ref> {
  %0 = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>, shared_name = "v", tfopt.value = dense<2.0> : tensor<f32>} : () -> tensor<!tf_type.f32ref>
    %more, %more_done = tf_executor.island wraps "tf.AssignAdd"(%v, %x) {T = f32} : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    %half, %half_done = tf_executor.island wraps "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
    %y, %y_done = tf_executor.island wraps "tf.AssignSub"(%more, %half) {T = f32} : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    tf_executor.fetch %y : tensor<!tf_type.f32ref>
  }
  return %0 : tensor<!tf_type.f32ref>
}
