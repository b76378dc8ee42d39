// RUN: tfopt %s -split-input-file -cluster-tf-ops-by-host -verify-diagnostics

func.func @crosses_hosts(%x: tensor<f32>) {
  // expected-error @below {{is on a different host}}
  "tf.Sink"(%x) {device = "/job:a"} : (tensor<f32>) -> ()
  return
}

// -----

func.func @nested() {
  "tf_device.cluster"() ({
    // expected-error @below {{as it is inside a region of another op}}
    "tf.Effect"() {device = "/job:a"} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}

// -----

func.func @has_regions() {
  // expected-error @below {{as it has regions or ends a block}}
  "tf_device.launch"() ({
    tf_device.return
  }) {device = "/job:a"} : () -> ()
  return
}

// -----

func.func @two_blocks() {
  // expected-note @below {{the first of them is here}}
  "tf.Effect"() {device = "/job:a"} : () -> ()
  cf.br ^next
^next:
  // expected-error @below {{whose other ops are in another block}}
  "tf.Effect"() {device = "/job:a"} : () -> ()
  return
}
