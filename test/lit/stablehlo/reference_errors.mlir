// RUN: tfopt %s -split-input-file -tf-to-stablehlo -verify-diagnostics

func.func @uses_an_identity_before_and_after_a_write(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>, shared_name = "v", tfopt.value = dense<2.0> : tensor<f32>} : () -> tensor<!tf_type.f32ref>
    %read, %read_done = tf_executor.island wraps "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
    %next, %next_done = tf_executor.island wraps "tf.Neg"(%read) : (tensor<f32>) -> tensor<f32>
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%v, %next) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    // expected-error @+1 {{it uses a value of the reference variable 'v' from before a write}}
    %y, %y_done = tf_executor.island(%set_done) wraps "tf.Neg"(%read) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

func.func @may_change_the_shape(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %v, %v_done = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>, shared_name = "v", tfopt.value = dense<2.0> : tensor<f32>} : () -> tensor<!tf_type.f32ref>
    // expected-error @+1 {{has no counterpart for resource variables}}
    %set, %set_done = tf_executor.island wraps "tf.Assign"(%v, %x) {validate_shape = false} : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    %y, %y_done = tf_executor.island wraps "tf.Identity"(%set) : (tensor<!tf_type.f32ref>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %0 : tensor<f32>
}
