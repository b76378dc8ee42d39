// RUN: tfopt %s -tf-mark-ops-for-outside-compilation -split-input-file -verify-diagnostics

!s = tensor<!tf_type.string>

func.func @without_soft_placement(%s: !s) {
  "tf_device.cluster"() ({
    // expected-error @below {{isn't compilable for TPU device}}
    "tf.Unknown"() : () -> ()
    "tf.Unknown"() {_xla_outside_compilation = "0"} : () -> ()
    // expected-error @below {{isn't compilable for TPU device}}
    %0 = "tf.Identity"(%s) : (!s) -> !s
    tf_device.return
  }) : () -> ()
  return
}
