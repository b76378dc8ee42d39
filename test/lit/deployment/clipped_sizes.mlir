// RUN: tfopt %s -tf-fold-for-inference -check-results | FileCheck %s

// CHECK-LABEL: func @equal_limits
// CHECK-NEXT: %[[N:.*]] = "tf.Const"() <{value = dense<4> : tensor<i32>}>
// CHECK-NEXT: return %[[N]]
func.func @equal_limits(%x: tensor<i32>) -> tensor<i32> {
  %n = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Maximum"(%n, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.Minimum"(%n, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}

// CHECK-LABEL: func @room_between_the_limits
// CHECK: tf.Maximum
// CHECK: tf.Minimum
func.func @room_between_the_limits(%x: tensor<i32>) -> tensor<i32> {
  %low = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %high = "tf.Const"() {value = dense<4> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Maximum"(%low, %x) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.Minimum"(%high, %0) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %1 : tensor<i32>
}

// CHECK-LABEL: func @a_float_may_be_nan
// CHECK: tf.Maximum
// CHECK: tf.Minimum
func.func @a_float_may_be_nan(%x: tensor<f32>) -> tensor<f32> {
  %n = "tf.Const"() {value = dense<4.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.Maximum"(%n, %x) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  %1 = "tf.Minimum"(%n, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
