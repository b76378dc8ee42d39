// RUN: tfopt %s -prepare-tpu-computation-for-tf-export -split-input-file -verify-diagnostics

func.func @in_a_launch(%x: tensor<f32>) {
  // expected-error @below {{does not support subcomputations with tf/xla communication ops}}
  "tf_device.launch"() ({
    "tf.XlaSendToHost"(%x) {key = "k"} : (tensor<f32>) -> ()
    tf_device.return
  }) {device = "A"} : () -> ()
  return
}

// -----

func.func @host_function_of_two_blocks() {
  // expected-error @below {{must be in a function, and have a 'host_func' of one block}}
  "tf._XlaHostComputeMlir"() {send_key = "s", recv_key = "r", host_mlir_module = "module { func.func @host_func() { cf.br ^end ^end: return } }"} : () -> ()
  return
}
