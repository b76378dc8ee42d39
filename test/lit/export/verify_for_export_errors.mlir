// RUN: tfopt %s -tf-verify-for-export -split-input-file -verify-diagnostics

func.func @accepted(%x: tensor<f32>) {
  tf_executor.graph {
    %i = tf_executor.island {
      "tf.NoOp"() : () -> ()
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// -----

func.func @no_graph(%x: tensor<f32>) {
  // expected-error @below {{first op in function is not a tf_executor.graph}}
  %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  return
}
