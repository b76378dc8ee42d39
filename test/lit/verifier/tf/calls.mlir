// Calls of the tf dialect.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @undefined() {
  // expected-error @below {{'f' attribute refers to an undefined function: @missing}}
  "tf.PartitionedCall"() {f = @missing} : () -> ()
  return
}

// -----

func.func @argument_count(%i: tensor<i32>) {
  // expected-error @below {{argument count mismatch: 'args' has 0 arguments, but '@argument_count' expects 1}}
  "tf.TPUPartitionedCall"(%i) {f = @argument_count} : (tensor<i32>) -> ()
  return
}

// -----

func.func @legacy_undefined() {
  // expected-error @below {{'f' attribute refers to an undefined function: missing}}
  "tf.LegacyCall"() {f = @missing} : () -> ()
  return
}

// -----

func.func @legacy_argument_count(%x: tensor<f32>) {
  // expected-error @below {{argument count mismatch: 'args' has 0 argument(s), but 'legacy_argument_count' expects 1}}
  "tf.LegacyCall"() {f = @legacy_argument_count} : () -> ()
  return
}

// -----

func.func @batch_undefined() {
  // expected-error @below {{'f' attribute refers to an undefined function: missing}}
  "tf.BatchFunction"() {f = @missing, num_batch_threads = 1, max_batch_size = 1, batch_timeout_micros = 1} : () -> ()
  return
}

// -----

func.func @module_undefined() {
  // expected-error @below {{'tf.XlaCallModule' op refers to an undefined function: @missing}}
  "tf.XlaCallModule"() {version = 5, module = "", Sout = [], function_list = [@missing]} : () -> ()
  return
}
