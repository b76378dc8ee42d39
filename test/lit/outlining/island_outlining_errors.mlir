// RUN: tfopt %s -tf-executor-tpu-v1-island-outlining -split-input-file -verify-diagnostics

// expected-error @below {{unexpected already present outlined module.}}
module @_tpu_v1_compat_outlined {
}
func.func @f() {
  "tf.NoOp"() : () -> ()
  return
}

// -----

func.func @absent_callee() {
  tf_executor.graph {
    // expected-error @below {{Cannot find function "absent"}}
    %0 = tf_executor.island wraps "tf.Apply"() {f = @absent, _xla_compile_device_type = "TPU"} : () -> ()
    tf_executor.fetch
  }
  return
}
