// RUN: tfopt %s -allow-unregistered-dialect -split-input-file -tf-test-clustering-policy -verify-diagnostics

func.func @weakens_at_each_step(%x: tensor<f32>) -> (tensor<f32> {tf.constraint = "value"}) {
  %0 = "test.OpB"(%x) : (tensor<f32>) -> tensor<f32>
  // expected-remark @below {{operand #0 constrained to: shape}}
  %1 = "test.OpB"(%0) : (tensor<f32>) -> tensor<f32>
  // expected-remark @below {{operand #0 constrained to: value}}
  return %1 : tensor<f32>
}

// -----

func.func @stops_at_another_op() -> (tensor<f32> {tf.constraint = "rank"}) {
  // expected-error @below {{failed to propagate results constraints: 0:None 1:rank}}
  %0:2 = "tf.Other"() : () -> (tensor<f32>, tensor<f32>)
  // expected-remark @below {{operand #0 constrained to: rank}}
  return %0#1 : tensor<f32>
}

// -----

// expected-error @below {{result #0 has the unknown constraint "size"}}
func.func @unknown_constraint(%x: tensor<f32>) -> (tensor<f32> {tf.constraint = "size"}) {
  return %x : tensor<f32>
}
