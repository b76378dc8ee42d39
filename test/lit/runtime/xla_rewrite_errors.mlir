// RUN: tfopt %s -tf-xla-rewrite -split-input-file -verify-diagnostics

func.func @no_body(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  // expected-error @below {{needs a callee with a body}}
  %a = "tf_device.cluster_func"(%v, %x) {func = @f, device = "D", _kept, dropped} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> tensor<f32>
  return
}

func.func private @f(tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> tensor<f32>
