// RUN: tfopt %s -tf-canonicalize-compile-and-replicate-attributes -split-input-file -verify-diagnostics

func.func @contradiction() {
  // expected-error @below {{which contradicts each other}}
  "tf.NoOp"() {_XlaMustCompile = false, _xla_compile_device_type = "CPU"} : () -> ()
  return
}

// -----

func.func @not_a_boolean() {
  // expected-error @below {{requires '_XlaMustCompile' to be a boolean}}
  "tf.NoOp"() {_XlaMustCompile = "yes"} : () -> ()
  return
}

// -----

func.func @odd_device() {
  // expected-error @below {{'device' has invalid value}}
  "tf.NoOp"() {_XlaMustCompile = true, device = "/device:FPGA:0"} : () -> ()
  return
}
