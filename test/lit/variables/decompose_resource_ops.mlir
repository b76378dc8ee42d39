// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-device-decompose-resource-ops | FileCheck %s

// CHECK-LABEL: func @update_keeps_its_device
// CHECK-SAME: (%[[V:.*]]: tensor<!tf_type.resource<tensor<f32>>>, %[[X:.*]]: tensor<f32>)
// CHECK-NEXT: %[[OLD:.*]] = "tf.ReadVariableOp"(%[[V]]) {device = "/CPU:1"}
// CHECK-NEXT: %[[NEW:.*]] = "tf.Sub"(%[[OLD]], %[[X]]) {device = "/CPU:1"}
// CHECK-NEXT: "tf.AssignVariableOp"(%[[V]], %[[NEW]])
func.func @update_keeps_its_device(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf.AssignSubVariableOp"(%v, %x) {device = "/CPU:1"} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func @scalar_update_is_spread_out
// CHECK: %[[ROWS:.*]] = "tf.BroadcastTo"
// CHECK: "tf.TensorScatterAdd"(%{{.*}}, %{{.*}}, %[[ROWS]])
func.func @scalar_update_is_spread_out(%v: tensor<!tf_type.resource<tensor<5x3xf32>>>, %i: tensor<2xi32>, %x: tensor<f32>) {
  "tf.ResourceScatterAdd"(%v, %i, %x) : (tensor<!tf_type.resource<tensor<5x3xf32>>>, tensor<2xi32>, tensor<f32>) -> ()
  return
}

// CHECK-LABEL: func @shapes_that_do_not_broadcast
// CHECK-NEXT: "tf.AssignAddVariableOp"
func.func @shapes_that_do_not_broadcast(%v: tensor<!tf_type.resource<tensor<3xf32>>>, %x: tensor<2xf32>) {
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<3xf32>>>, tensor<2xf32>) -> ()
  return
}

// CHECK-LABEL: func @adagrad_that_keeps_its_accumulator
// CHECK: "tf.ResourceApplyAdagradV2"{{.*}}update_slots = false
func.func @adagrad_that_keeps_its_accumulator(%v: tensor<!tf_type.resource<tensor<f32>>>, %a: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf.ResourceApplyAdagrad"(%v, %a, %x, %x) {update_slots = false} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>, tensor<f32>) -> ()
  return
}

// -----

// CHECK-LABEL: func @booleans_have_no_sum
// CHECK-NEXT: "tf.AssignAddVariableOp"
func.func @booleans_have_no_sum(%v: tensor<!tf_type.resource>, %x: tensor<i1>) {
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource>, tensor<i1>) -> ()
  return
}
