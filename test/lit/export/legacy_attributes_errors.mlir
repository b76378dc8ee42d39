// RUN: tfopt %s -tf-convert-to-legacy-compile-and-replicate-attributes -split-input-file -verify-diagnostics

func.func @only_one(%x: tensor<f32>) {
  // expected-error @below {{is expected to have either both or none of}}
  %a = "tf.Neg"(%x) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @empty_group(%x: tensor<f32>) {
  // expected-error @below {{has an empty '_replication_info' attribute.}}
  %a = "tf.Neg"(%x) {_replication_info = "", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @bad_type(%x: tensor<f32>) {
  // expected-error @below {{has invalid '_xla_compile_device_type' value 'NPU'}}
  %a = "tf.Neg"(%x) {_replication_info = "g", _xla_compile_device_type = "NPU"} : (tensor<f32>) -> tensor<f32>
  return
}
