// RUN: tfopt %s -tf-xla-validate-inputs -split-input-file -verify-diagnostics

// expected-error @below {{expects no nested calls of entry functions}}
func.func @main() attributes {tf.entry_function = {}} {
  call @middle() : () -> ()
  return
}
func.func @middle() {
  call @main() : () -> ()
  return
}

// -----

// expected-error @below {{does not support top-level compilation marker}}
func.func @main() attributes {tf.entry_function = {}, _xla_compile_device_type = "CPU"} {
  return
}

// -----

func.func @main() attributes {tf.entry_function = {}} {
  call @recursive() : () -> ()
  return
}
func.func @recursive() {
  call @recursive() : () -> ()
  return
}

// -----

func.func @main() attributes {tf.entry_function = {}} {
  // expected-error @below {{Cannot find function "absent"}}
  "tf.PartitionedCall"() {f = @other, _also = @absent} : () -> ()
  return
}
func.func @other() {
  return
}
