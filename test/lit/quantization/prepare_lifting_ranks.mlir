// RUN: tfopt %s -quant-prepare-lifting | FileCheck %s

// A constant that adds an axis by broadcasting is no bias, and a vector cannot take one.

// CHECK-LABEL: func @sum_gains_an_axis
// CHECK: "tf.AddV2"{{.*}} (tensor<2x3xf32>, tensor<1x1x3xf32>) -> tensor<1x2x3xf32>
func.func @sum_gains_an_axis(%x: tensor<2x3xf32>) -> tensor<1x2x3xf32> {
  %b = "tf.Const"() {value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>} : () -> tensor<3xf32>
  %c = "tf.Const"() {value = dense<2.0> : tensor<1x1x3xf32>} : () -> tensor<1x1x3xf32>
  %0 = "tf.BiasAdd"(%x, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %1 = "tf.AddV2"(%0, %c) : (tensor<2x3xf32>, tensor<1x1x3xf32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}

// CHECK-LABEL: func @product_gains_an_axis
// CHECK: "tf.Mul"{{.*}} (tensor<2x3xf32>, tensor<1x1x3xf32>) -> tensor<1x2x3xf32>
func.func @product_gains_an_axis(%x: tensor<2x4xf32>, %w: tensor<4x3xf32>) -> tensor<1x2x3xf32> {
  %d = "tf.Const"() {value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>} : () -> tensor<3xf32>
  %c = "tf.Const"() {value = dense<2.0> : tensor<1x1x3xf32>} : () -> tensor<1x1x3xf32>
  %0 = "tf.MatMul"(%x, %w) {transpose_a = false, transpose_b = false} : (tensor<2x4xf32>, tensor<4x3xf32>) -> tensor<2x3xf32>
  %1 = "tf.Sub"(%0, %d) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  %2 = "tf.Mul"(%1, %c) : (tensor<2x3xf32>, tensor<1x1x3xf32>) -> tensor<1x2x3xf32>
  return %2 : tensor<1x2x3xf32>
}

// CHECK-LABEL: func @flattened
// CHECK-NOT: tf.BiasAdd
func.func @flattened(%x: tensor<1x4xf32>, %w: tensor<4x3xf32>) -> tensor<3xf32> {
  %c = "tf.Const"() {value = dense<[1.0, 2.0, 3.0]> : tensor<3xf32>} : () -> tensor<3xf32>
  %shape = "tf.Const"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.MatMul"(%x, %w) {transpose_a = false, transpose_b = false} : (tensor<1x4xf32>, tensor<4x3xf32>) -> tensor<1x3xf32>
  %1 = "tf.Reshape"(%0, %shape) : (tensor<1x3xf32>, tensor<1xi32>) -> tensor<3xf32>
  %2 = "tf.AddV2"(%1, %c) : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}
