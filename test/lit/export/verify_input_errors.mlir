// RUN: tfopt %s -verify-input-dialect-to-executor-pass -split-input-file -verify-diagnostics

func.func @accepted(%x: tensor<f32>) {
  "tf_device.launch"() ({
    %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return
  }) {device = "A"} : () -> ()
  return
}

// -----

func.func @other_dialect(%x: tensor<f32>) {
  // expected-error @below {{op is in dialect arith which is not an accepted dialect}}
  %a = arith.negf %x : tensor<f32>
  return
}

// -----

func.func @cluster(%x: tensor<f32>) {
  // expected-error @below {{op tf_device.cluster_func is not allowed}}
  "tf_device.cluster_func"(%x) {func = @cluster} : (tensor<f32>) -> ()
  return
}
