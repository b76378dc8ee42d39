// RUN: tfopt %s -tf-broadcast-fold | FileCheck %s

// CHECK-LABEL: func @the_op_broadcasts(
// CHECK-NEXT: "tf.Sub"(%arg0, %arg1) {device = "/CPU:0"}
func.func @the_op_broadcasts(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xf32> {
  %s = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tf.BroadcastTo"(%y, %s) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %0 = "tf.Sub"(%x, %b) {device = "/CPU:0"} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @of_two_the_left_goes(
// CHECK: %[[WIDE:.*]] = "tf.BroadcastTo"
// CHECK-NEXT: "tf.Sub"(%arg0, %[[WIDE]])
func.func @of_two_the_left_goes(%y: tensor<3xf32>) -> tensor<2x3xf32> {
  %s = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tf.BroadcastTo"(%y, %s) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %0 = "tf.Sub"(%b, %b) : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @a_lenient_comparison_stays(
// CHECK: "tf.BroadcastTo"
func.func @a_lenient_comparison_stays(%x: tensor<2x3xf32>, %y: tensor<3xf32>) -> tensor<2x3xi1> {
  %s = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tf.BroadcastTo"(%y, %s) : (tensor<3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %0 = "tf.Equal"(%x, %b) {incompatible_shape_error = false} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xi1>
  return %0 : tensor<2x3xi1>
}

// CHECK-LABEL: func @a_contracted_axis_is_not_broadcast(
// CHECK: "tf.BroadcastTo"
func.func @a_contracted_axis_is_not_broadcast(%x: tensor<4x2xf32>, %y: tensor<1x3xf32>) -> tensor<4x3xf32> {
  %s = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %b = "tf.BroadcastTo"(%y, %s) : (tensor<1x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  %0 = "tf.BatchMatMulV2"(%x, %b) : (tensor<4x2xf32>, tensor<2x3xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}
