// RUN: tfopt %s -split-input-file -tf-lower-to-stablehlo -check-results | FileCheck %s "--implicit-check-not=tf."

// CHECK-LABEL: func @leaves_nothing_of_tensorflow
// CHECK-SAME: (%[[X:.*]]: tensor<2x3xf32>, %[[BIAS:.*]]: tensor<3xf32>) -> tensor<2x3xf32> {
// CHECK-NOT: shape.
// CHECK: %[[SPREAD:.*]] = stablehlo.broadcast_in_dim %[[BIAS]], dims = [1]
// CHECK-NEXT: %[[SUM:.*]] = stablehlo.add %[[X]], %[[SPREAD]]
// CHECK-NEXT: return %[[SUM]]
module attributes {tf.versions = {producer = 1000 : i32}} {
  func.func @leaves_nothing_of_tensorflow(%x: tensor<2x3xf32> {tf._user_specified_name = "x"}, %bias: tensor<3xf32>) -> tensor<2x3xf32> {
    %0 = "tf.BiasAdd"(%x, %bias) {device = "/CPU:0"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    return %0 : tensor<2x3xf32>
  }
}

// -----

// CHECK-LABEL: func @takes_hlo_ops_too
// CHECK-NEXT: stablehlo.abs
// CHECK-NEXT: stablehlo.sine
// CHECK-NEXT: stablehlo.negate
func.func @takes_hlo_ops_too(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = mhlo.abs %x : tensor<2xf32>
  %1 = stablehlo.sine %0 : tensor<2xf32>
  %2 = "tf.Neg"(%1) : (tensor<2xf32>) -> tensor<2xf32>
  return %2 : tensor<2xf32>
}
