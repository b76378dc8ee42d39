// RUN: tfopt %s -verify-no-outside-compilation-markers -split-input-file -verify-diagnostics

func.func @clean() {
  "tf_device.cluster"() ({
    "tf.NoOp"() : () -> ()
    tf_device.return
  }) : () -> ()
  return
}

// -----

func.func @marked() {
  // expected-error @below {{Node `tf.NoOp` has _xla_outside_compilation set}}
  "tf.NoOp"() {_xla_outside_compilation = "0"} : () -> ()
  return
}

// -----

func.func @launch_inside() {
  // expected-error @below {{Node `tf_device.cluster` is a launch op}}
  "tf_device.cluster"() ({
    "tf_device.launch"() ({
      tf_device.return
    }) {device = "d"} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}
