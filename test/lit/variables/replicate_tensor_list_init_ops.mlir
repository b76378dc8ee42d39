// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-replicate-tensor-list-init-ops | FileCheck %s

// CHECK-LABEL: func @a_list_for_each_use
// CHECK-NEXT: %[[SECOND:.*]] = "tf.EmptyTensorList"
// CHECK-NEXT: %[[FIRST:.*]] = "tf.EmptyTensorList"
// CHECK: return %[[FIRST]], %[[SECOND]]
func.func @a_list_for_each_use(%n: tensor<i32>) -> (tensor<!tf_type.variant<tensor<f32>>>, tensor<!tf_type.variant<tensor<f32>>>) {
  %0 = "tf.EmptyTensorList"(%n, %n) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<f32>>>
  return %0, %0 : tensor<!tf_type.variant<tensor<f32>>>, tensor<!tf_type.variant<tensor<f32>>>
}
