// RUN: tfopt %s -tf-embedding-program-key -split-input-file -verify-diagnostics

func.func @moves_nothing_for_csr(%x: tensor<f32>) {
  %none = "tf.Const"() {value = dense<""> : tensor<3x!tf_type.string>} : () -> tensor<3x!tf_type.string>
  // expected-error @below {{Couldn't find a program key}}
  %a = "tf.Prepare"(%none, %x) {mini_batch_in_csr} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  return
}

// -----

func.func @other_wrapper(%x: tensor<f32>) {
  %none = "tf.Const"() {value = dense<""> : tensor<3x!tf_type.string>} : () -> tensor<3x!tf_type.string>
  // expected-error @below {{Unsupported wrapper op.}}
  %r:2 = "tf_device.parallel_execute"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  // expected-error @below {{Couldn't find a program key}}
  %a = "tf.Prepare"(%none, %x) {mini_batch_splits} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @no_operand() {
  // expected-error @below {{needs an operand for the program key}}
  "tf.Prepare"() {mini_batch_splits} : () -> ()
  return
}
