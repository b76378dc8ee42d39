// RUN: tfopt %s -tf-launch-to-device-attribute -split-input-file -verify-diagnostics

func.func @conflict(%x: tensor<f32>) {
  // expected-error @below {{inner op has conflicting 'device' attribute, got 'B' but expected 'A'}}
  "tf_device.launch"() ({
    %a = "tf.Neg"(%x) {device = "B"} : (tensor<f32>) -> tensor<f32>
    tf_device.return
  }) {device = "A"} : () -> ()
  return
}

// -----

func.func @not_a_string(%x: tensor<f32>) {
  // expected-error @below {{inner op has bad 'device' attribute, got 1 : i64}}
  "tf_device.launch"() ({
    %a = "tf.Neg"(%x) {device = 1} : (tensor<f32>) -> tensor<f32>
    tf_device.return
  }) {device = "A"} : () -> ()
  return
}
