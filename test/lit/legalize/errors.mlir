// RUN: tfopt %s -xla-legalize-tf -tfxla-verify-legalization -split-input-file -verify-diagnostics

func.func @chlo_that_cannot_be_expanded(%x: tensor<*xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{failed to legalize operation 'chlo.broadcast_add' that was explicitly marked illegal}}
  %0 = chlo.broadcast_add %x, %x : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @each_op_up_to_the_first_unknown_size(%x: tensor<?xf32>) {
  // expected-error @+1 {{Could not legalize op: tf.First}}
  "tf.First"() : () -> ()
  // expected-error @+1 {{Could not legalize op: tf.Second}}
  "tf.Second"() : () -> ()
  // expected-error @+1 {{Node `mhlo.abs` must have compile-time constant inputs and outputs.}}
  %0 = "tf.Abs"(%x) : (tensor<?xf32>) -> tensor<?xf32>
  "tf.Unreported"() : () -> ()
  return
}

// -----

func.func @a_bounded_size_is_known(%x: tensor<?x2xf32, #mhlo.type_extensions<bounds = [8, ?]>>) {
  %0 = mhlo.abs %x : tensor<?x2xf32, #mhlo.type_extensions<bounds = [8, ?]>>
  return
}
