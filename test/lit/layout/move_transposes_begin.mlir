// RUN: tfopt %s -tf-move-transposes | FileCheck %s

// CHECK-LABEL: func @crosses_a_chain(
// CHECK: "tf.Transpose"(%arg0,
// CHECK-NEXT: "tf.Tanh"{{.*}} -> tensor<1x3x4x2xf32>
// CHECK-NEXT: "tf.Relu"
// CHECK-NEXT: return
func.func @crosses_a_chain(%x: tensor<1x2x3x4xf32>) -> tensor<1x3x4x2xf32> {
  %0 = "tf.Tanh"(%x) : (tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  %p = "tf.Const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %2 = "tf.Transpose"(%1, %p) : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  return %2 : tensor<1x3x4x2xf32>
}

// CHECK-LABEL: func @another_user_stops_it(
// CHECK-NEXT: "tf.Tanh"(%arg0)
func.func @another_user_stops_it(%x: tensor<1x2x3x4xf32>) -> (tensor<1x2x3x4xf32>, tensor<1x3x4x2xf32>) {
  %0 = "tf.Tanh"(%x) : (tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32>
  %p = "tf.Const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %1 = "tf.Transpose"(%0, %p) : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  return %0, %1 : tensor<1x2x3x4xf32>, tensor<1x3x4x2xf32>
}

// CHECK-LABEL: func @a_lower_rank_stops_it(
// CHECK-NEXT: "tf.AddV2"(%arg0, %arg1)
func.func @a_lower_rank_stops_it(%x: tensor<1x2x3x4xf32>, %y: tensor<4xf32>) -> tensor<1x3x4x2xf32> {
  %0 = "tf.AddV2"(%x, %y) : (tensor<1x2x3x4xf32>, tensor<4xf32>) -> tensor<1x2x3x4xf32>
  %p = "tf.Const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %1 = "tf.Transpose"(%0, %p) : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  return %1 : tensor<1x3x4x2xf32>
}

// CHECK-LABEL: func @a_shared_permutation_stays_outside(
// CHECK-NEXT: "tf.Const"
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.Transpose"(%arg0,
// CHECK-NEXT: "tf.Relu"
func.func @a_shared_permutation_stays_outside(%x: tensor<2x3xf32>) -> (tensor<3x2xf32>, tensor<2xi32>) {
  %p = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf_device.cluster"() ({
    %1 = "tf.Relu"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %2 = "tf.Transpose"(%1, %p) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
    tf_device.return %2 : tensor<3x2xf32>
  }) : () -> tensor<3x2xf32>
  return %0, %p : tensor<3x2xf32>, tensor<2xi32>
}
