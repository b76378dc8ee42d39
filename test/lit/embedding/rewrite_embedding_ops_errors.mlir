// RUN: tfopt %s -tf-rewrite-tpu-embedding-ops -split-input-file -verify-diagnostics

func.func @two_receives(%x: tensor<f32>) {
  %a = "tf.RecvTPUEmbeddingActivations"() {config = "in"} : () -> tensor<f32>
  // expected-error @below {{should be unique within a function}}
  %b = "tf.RecvTPUEmbeddingActivations"() {config = "in"} : () -> tensor<f32>
  return
}

// -----

func.func @two_sends(%x: tensor<f32>) {
  "tf.SendTPUEmbeddingGradients"(%x) {config = "out", operandSegmentSizes = array<i32: 1, 0>} : (tensor<f32>) -> ()
  // expected-error @below {{should be unique within a function}}
  "tf.SendTPUEmbeddingGradients"(%x) {config = "out", operandSegmentSizes = array<i32: 1, 0>} : (tensor<f32>) -> ()
  return
}
