// RUN: tfopt %s -tfl-lower-static-tensor-list | FileCheck %s

!list = tensor<!tf_type.variant<tensor<2xf32>>>

// One branch grows the list, after another update, so the result need not have three rows.
// CHECK-LABEL: func @grows_in_one_branch
// CHECK: "tf.If"{{.*}} -> tensor<*xf32>
func.func @grows_in_one_branch(%p: tensor<i1>, %rows: tensor<3x2xf32>, %x: tensor<2xf32>, %shape: tensor<1xi32>) -> tensor<i32> {
  %0 = "tf.TensorListFromTensor"(%rows, %shape) : (tensor<3x2xf32>, tensor<1xi32>) -> !list
  %1 = "tf.If"(%p, %0, %x) {then_branch = @grow, else_branch = @keep, is_stateless = true} : (tensor<i1>, !list, tensor<2xf32>) -> !list
  %2 = "tf.TensorListLength"(%1) : (!list) -> tensor<i32>
  return %2 : tensor<i32>
}
func.func private @grow(%l: !list, %x: tensor<2xf32>) -> !list {
  %0 = "tf.Identity"(%l) : (!list) -> !list
  %1 = "tf.TensorListPushBack"(%0, %x) : (!list, tensor<2xf32>) -> !list
  return %1 : !list
}
func.func private @keep(%l: !list, %x: tensor<2xf32>) -> !list {
  return %l : !list
}

// CHECK-LABEL: func @grows_in_a_loop
// CHECK: "tf.While"{{.*}} -> (tensor<*xf32>, tensor<2xf32>)
func.func @grows_in_a_loop(%rows: tensor<3x2xf32>, %x: tensor<2xf32>, %shape: tensor<1xi32>) -> tensor<i32> {
  %0 = "tf.TensorListFromTensor"(%rows, %shape) : (tensor<3x2xf32>, tensor<1xi32>) -> !list
  %1:2 = "tf.While"(%0, %x) {cond = @goes_on, body = @trip, is_stateless = false} : (!list, tensor<2xf32>) -> (!list, tensor<2xf32>)
  %2 = "tf.TensorListLength"(%1#0) : (!list) -> tensor<i32>
  return %2 : tensor<i32>
}
func.func private @goes_on(%l: !list, %x: tensor<2xf32>) -> tensor<i1> {
  %0 = "tf.Decide"() : () -> tensor<i1>
  return %0 : tensor<i1>
}
func.func private @trip(%l: !list, %x: tensor<2xf32>) -> (!list, tensor<2xf32>) {
  %0 = "tf.Identity"(%l) : (!list) -> !list
  %1 = "tf.TensorListPushBack"(%0, %x) : (!list, tensor<2xf32>) -> !list
  return %1, %x : !list, tensor<2xf32>
}

// CHECK-LABEL: func @lengths_of_a_concatenation
// CHECK: dense<2> : tensor<3xi64>
func.func @lengths_of_a_concatenation(%rows: tensor<3x2xf32>, %leading: tensor<0xi64>) -> tensor<3xi64> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.TensorListFromTensor"(%rows, %shape) : (tensor<3x2xf32>, tensor<1xi32>) -> !list
  %1:2 = "tf.TensorListConcatV2"(%0, %shape, %leading) : (!list, tensor<1xi32>, tensor<0xi64>) -> (tensor<?xf32>, tensor<3xi64>)
  return %1#1 : tensor<3xi64>
}
