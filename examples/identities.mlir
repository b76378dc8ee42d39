// A dense layer in a TPU cluster, with the identities that tracing and custom gradients leave behind.
//
// RUN: tfopt %s -tf-tpu-identity-pruning -tf-identity-n-bypass | FileCheck %s
// CHECK-LABEL: func @main
// CHECK-NOT: tf.Identity

func.func @main(%x: tensor<8x4xf32>, %w: tensor<4x2xf32>) -> tensor<8x2xf32> {
  %inputs:2 = "tf.IdentityN"(%x, %w) : (tensor<8x4xf32>, tensor<4x2xf32>) -> (tensor<8x4xf32>, tensor<4x2xf32>)
  %y = "tf_device.cluster"() ({
    %weights = "tf.Identity"(%inputs#1) : (tensor<4x2xf32>) -> tensor<4x2xf32>
    %product = "tf.MatMul"(%inputs#0, %weights) : (tensor<8x4xf32>, tensor<4x2xf32>) -> tensor<8x2xf32>
    %result = func.call @activate(%product) : (tensor<8x2xf32>) -> tensor<8x2xf32>
    tf_device.return %result : tensor<8x2xf32>
  }) : () -> tensor<8x2xf32>
  return %y : tensor<8x2xf32>
}

func.func private @activate(%x: tensor<8x2xf32>) -> tensor<8x2xf32> {
  %0 = "tf.Relu"(%x) : (tensor<8x2xf32>) -> tensor<8x2xf32>
  %1 = "tf.Identity"(%0) : (tensor<8x2xf32>) -> tensor<8x2xf32>
  return %1 : tensor<8x2xf32>
}
