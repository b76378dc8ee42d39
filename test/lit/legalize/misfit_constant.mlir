// RUN: tfopt %s -xla-legalize-tf -canonicalize | FileCheck %s

// CHECK-LABEL: func @is_not_folded_into_hlo
// CHECK-NEXT: %[[MISFIT:.*]] = "tf.Const"
// CHECK-NEXT: "mhlo.broadcast_in_dim"(%[[MISFIT]])
func.func @is_not_folded_into_hlo(%x: tensor<4x4xf32>) -> tensor<4x4xf32> {
  %c = "tf.Const"() <{value = dense<2.0> : tensor<f32>}> : () -> tensor<1xf32>
  %0 = "tf.AddV2"(%x, %c) : (tensor<4x4xf32>, tensor<1xf32>) -> tensor<4x4xf32>
  return %0 : tensor<4x4xf32>
}
