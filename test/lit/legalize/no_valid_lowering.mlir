// RUN: tfopt %s -split-input-file -xla-legalize-tf | FileCheck %s

// Each op stays, since what it would become is not valid.

// CHECK: "tf.Reshape"
func.func @unranked_reshape(%x: tensor<*xf32>, %shape: tensor<1xi32>) -> tensor<4xf32> {
  %0 = "tf.Reshape"(%x, %shape) : (tensor<*xf32>, tensor<1xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

// CHECK: "tf.Shape"
func.func @static_shape_of_unranked(%x: tensor<*xf32>) -> tensor<2xi32> {
  %0 = "tf.Shape"(%x) : (tensor<*xf32>) -> tensor<2xi32>
  return %0 : tensor<2xi32>
}

// -----

// CHECK: "tf.BroadcastTo"
func.func @impossible_broadcast(%x: tensor<5xf32>, %shape: tensor<2xi32>) -> tensor<5x7xf32> {
  %0 = "tf.BroadcastTo"(%x, %shape) : (tensor<5xf32>, tensor<2xi32>) -> tensor<5x7xf32>
  return %0 : tensor<5x7xf32>
}

// -----

// CHECK: "tf.Const"
func.func @constant_of_another_rank() -> tensor<1xf32> {
  %0 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<1xf32>
  return %0 : tensor<1xf32>
}

// -----

// CHECK: "tf.PartitionedCall"
func.func @nested_callee() {
  "tf.PartitionedCall"() {f = @inner::@f} : () -> ()
  return
}
module @inner {
  func.func nested @f() {
    return
  }
}

// -----

// CHECK: "tf.BroadcastTo"
func.func @negative_size(%x: tensor<?xf32>) -> tensor<?xf32> {
  %shape = "tf.Const"() {value = dense<-1> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.BroadcastTo"(%x, %shape) : (tensor<?xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
