// RUN: tfopt %s -tf-layout-optimization=force-data-format=NCHW -canonicalize | FileCheck %s

// CHECK-LABEL: func @transposes_remain_only_at_the_ends(
// CHECK: "tf.Transpose"(%arg0,
// CHECK-NEXT: "tf.Conv2D"{{.*}}"NCHW"
// CHECK-NEXT: "tf.Relu"
// CHECK-NEXT: "tf.BiasAdd"{{.*}}"NCHW"
// CHECK-NEXT: "tf.Transpose"
// CHECK-NEXT: return
func.func @transposes_remain_only_at_the_ends(%x: tensor<1x4x5x2xf32>, %w: tensor<3x3x2x2xf32>, %b: tensor<2xf32>) -> tensor<1x4x5x2xf32> {
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<1x4x5x2xf32>, tensor<3x3x2x2xf32>) -> tensor<1x4x5x2xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x4x5x2xf32>) -> tensor<1x4x5x2xf32>
  %2 = "tf.BiasAdd"(%1, %b) : (tensor<1x4x5x2xf32>, tensor<2xf32>) -> tensor<1x4x5x2xf32>
  return %2 : tensor<1x4x5x2xf32>
}
