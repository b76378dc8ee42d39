// RUN: tfopt %s -tf-variables-to-arguments | FileCheck %s
// RUN: tfopt %s -tf-lists-to-buffers | FileCheck %s --check-prefix=LISTS --implicit-check-not=TensorList

// CHECK-LABEL: func @branch(%arg0: tensor<!tf_type.resource<tensor<f32>>>)
// CHECK-SAME: has variables that cannot become arguments
func.func @branch(%v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @main(%i: tensor<i32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %0 = "tf.Case"(%i, %v) {branches = [@branch], is_stateless = false} : (tensor<i32>, tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @calls_lists() {
  "tf.StatefulPartitionedCall"() {f = @lists, config = "", config_proto = "", executor_type = ""} : () -> ()
  return
}

// LISTS: func @lists()
func.func @lists() {
  %shape = "tf.Const"() {value = dense<> : tensor<0xi32>} : () -> tensor<0xi32>
  %size = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %list = "tf.EmptyTensorList"(%shape, %size) : (tensor<0xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<f32>>>
  return
}
