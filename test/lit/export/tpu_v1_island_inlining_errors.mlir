// RUN: tfopt %s -tf-executor-tpu-v1-island-inlining -split-input-file -verify-diagnostics

module {
  func.func @no_body(%x: tensor<f32>) {
    // expected-error @below {{Failed to inline}}
    %a = "tf.PartitionedCall"(%x) {f = @_tpu_v1_compat_outlined::@island, config = "", config_proto = "", executor_type = ""} : (tensor<f32>) -> tensor<f32>
    return
  }

  module @_tpu_v1_compat_outlined {
    func.func private @island(tensor<f32>) -> tensor<f32>
  }
}

// -----

// expected-error @below {{but is not a module}}
func.func @_tpu_v1_compat_outlined() {
  return
}
