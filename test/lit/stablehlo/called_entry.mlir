// RUN: tfopt %s -tf-variables-to-arguments | FileCheck %s

// CHECK-LABEL: func @branch(%arg0: tensor<!tf_type.resource<tensor<f32>>>)
// CHECK-SAME: has variables that cannot become arguments
func.func @branch(%v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @main(%i: tensor<i32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %0 = "tf.Case"(%i, %v) {branches = [@branch], is_stateless = false} : (tensor<i32>, tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}
