// RUN: tfopt %s -tf-parallel-execute-to-islands -split-input-file -verify-diagnostics

func.func @two_ops(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @below {{tf_executor.island must perfectly wrap a single op}}
    %i = tf_executor.island {
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %b = "tf.Neg"(%a) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}
