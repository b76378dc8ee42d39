// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-tensor-list-ops-decomposition | FileCheck %s

// A list of one item stacks to one row, whatever its capacity.

!list = tensor<!tf_type.variant<tensor<2xf32>>>
// CHECK-LABEL: func @main
// CHECK: %[[BUFFER:.*]] = "tf.XlaDynamicUpdateSlice"
// CHECK: %[[SIZE:.*]] = "tf.AddV2"
// CHECK: %[[SIZES:.*]] = "tf.ConcatV2"(%[[SIZE]],
// CHECK: %[[ROWS:.*]] = "tf.Slice"(%[[BUFFER]], %{{.*}}, %[[SIZES]]) {{.*}} -> tensor<?x2xf32>
// CHECK: return %[[ROWS]]
func.func @main(%x: tensor<2xf32>) -> tensor<?x2xf32> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %capacity = "tf.Const"() {value = dense<10> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.EmptyTensorList"(%shape, %capacity) : (tensor<1xi32>, tensor<i32>) -> !list
  %1 = "tf.TensorListPushBack"(%0, %x) : (!list, tensor<2xf32>) -> !list
  %2 = "tf.TensorListStack"(%1, %shape) : (!list, tensor<1xi32>) -> tensor<?x2xf32>
  return %2 : tensor<?x2xf32>
}

// -----

!list = tensor<!tf_type.variant<tensor<2xf32>>>
func.func @main(%x: tensor<2xf32>, %i: tensor<i32>) {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %size = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.TensorListReserve"(%shape, %size) : (tensor<1xi32>, tensor<i32>) -> !list
  // expected-error @+1 {{may grow its tensor list}}
  %1 = "tf.TensorListSetItem"(%0, %i, %x) {resize_if_index_out_of_bounds = true} : (!list, tensor<i32>, tensor<2xf32>) -> !list
  return
}

// -----

!list = tensor<!tf_type.variant<tensor<f32>>>
func.func @main(%x: tensor<2xf32>, %y: tensor<3xf32>, %shape: tensor<0xi32>) {
  %0 = "tf.TensorListFromTensor"(%x, %shape) : (tensor<2xf32>, tensor<0xi32>) -> !list
  %1 = "tf.TensorListFromTensor"(%y, %shape) : (tensor<3xf32>, tensor<0xi32>) -> !list
  %2 = "tf.PartitionedCall"(%0) {config = "", config_proto = "", executor_type = "", f = @length} : (!list) -> tensor<i32>
  // expected-error @+1 {{passes another size or kind of collection}}
  %3 = "tf.PartitionedCall"(%1) {config = "", config_proto = "", executor_type = "", f = @length} : (!list) -> tensor<i32>
  return
}
func.func private @length(%l: !list) -> tensor<i32> {
  %0 = "tf.TensorListLength"(%l) : (!list) -> tensor<i32>
  return %0 : tensor<i32>
}
