// Passes run in the order given, whichever way they are spelled.
// RUN: tfopt -tf-identity-propagation %s --tf-identity-n-bypass | FileCheck %s --check-prefix=BOTH
// RUN: tfopt -pass-pipeline='builtin.module(func.func(tf-identity-propagation, tf-identity-n-bypass))' < %s \
// RUN:   | FileCheck %s --check-prefix=BOTH
// RUN: tfopt - -pass-pipeline 'tf-identity-propagation,any(tf-identity-n-bypass{})' -mlir-disable-threading < %s \
// RUN:   | FileCheck %s --check-prefix=BOTH
// BOTH-LABEL: func @outer
// BOTH-NEXT: "tf.Identity"
// BOTH-NEXT: return %arg0
// BOTH-LABEL: func @inner
// BOTH-NEXT: "tf.IdentityN"

// RUN: tfopt %s -pass-pipeline='builtin.module(builtin.module(tf-identity-n-bypass))' | FileCheck %s --check-prefix=NESTED
// NESTED-LABEL: func @outer
// NESTED: "tf.IdentityN"
// NESTED-LABEL: func @inner
// NESTED-NEXT: return %arg0

func.func @outer(%a: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Identity"(%a) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.IdentityN"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
module {
  func.func @inner(%a: tensor<f32>) -> tensor<f32> {
    %0 = "tf.IdentityN"(%a) : (tensor<f32>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
