// RUN: tfopt %s -tf-xla-inline-device-ops -verify-diagnostics
// RUN: tfopt %s -tf-device-cluster-outlining -verify-diagnostics

func.func @returns_too_few() {
  // expected-error @below {{has 1 results, but its body returns 0 values}}
  %0 = "tf_device.cluster"() ({
    tf_device.return
  }) : () -> tensor<f32>
  return
}
