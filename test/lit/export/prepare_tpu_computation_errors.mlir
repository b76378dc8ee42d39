// RUN: tfopt %s -prepare-tpu-computation-for-tf-export -split-input-file -verify-diagnostics

func.func @in_a_launch(%x: tensor<f32>) {
  // expected-error @below {{does not support subcomputations with tf/xla communication ops}}
  "tf_device.launch"() ({
    "tf.XlaSendToHost"(%x) {key = "k"} : (tensor<f32>) -> ()
    tf_device.return
  }) {device = "A"} : () -> ()
  return
}
