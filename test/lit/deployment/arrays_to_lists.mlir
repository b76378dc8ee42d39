// RUN: tfopt %s -tf-tensor-arrays-to-lists -check-results | FileCheck %s

!array = tensor<2x!tf_type.resource>

// CHECK-LABEL: func @write_and_read
// CHECK: %[[EMPTY:.*]] = "tf.TensorListReserve"
// CHECK: %[[LIST:.*]] = "tf.TensorListSetItem"(%[[EMPTY]], %{{.*}}, %arg0)
// CHECK: "tf.TensorListGetItem"(%[[LIST]],
func.func @write_and_read(%x: tensor<3xf32>) -> tensor<3xf32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %size = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %h, %flow = "tf.TensorArrayV3"(%size) {dtype = f32} : (tensor<i32>) -> (!array, tensor<f32>)
  %0 = "tf.TensorArrayWriteV3"(%h, %zero, %x, %flow) : (!array, tensor<i32>, tensor<3xf32>, tensor<f32>) -> tensor<f32>
  %1 = "tf.TensorArrayReadV3"(%h, %zero, %0) : (!array, tensor<i32>, tensor<f32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

// CHECK-LABEL: func @keeps_an_array_whose_flow_is_a_result
// CHECK: "tf.TensorArrayWriteV3"
func.func @keeps_an_array_whose_flow_is_a_result(%x: tensor<3xf32>) -> tensor<f32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %size = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %h, %flow = "tf.TensorArrayV3"(%size) {dtype = f32} : (tensor<i32>) -> (!array, tensor<f32>)
  %0 = "tf.TensorArrayWriteV3"(%h, %zero, %x, %flow) : (!array, tensor<i32>, tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// Both writes go to the one array, but each would make a list of its own.
// CHECK-LABEL: func @keeps_an_array_whose_flow_forks
// CHECK-NOT: TensorList
// CHECK: return
func.func @keeps_an_array_whose_flow_forks(%x: tensor<3xf32>) -> tensor<3xf32> {
  %zero = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %size = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %h, %flow = "tf.TensorArrayV3"(%size) {dtype = f32} : (tensor<i32>) -> (!array, tensor<f32>)
  %0 = "tf.TensorArrayWriteV3"(%h, %zero, %x, %flow) : (!array, tensor<i32>, tensor<3xf32>, tensor<f32>) -> tensor<f32>
  %1 = "tf.TensorArrayWriteV3"(%h, %one, %x, %flow) : (!array, tensor<i32>, tensor<3xf32>, tensor<f32>) -> tensor<f32>
  %2 = "tf.TensorArrayReadV3"(%h, %zero, %1) : (!array, tensor<i32>, tensor<f32>) -> tensor<3xf32>
  return %2 : tensor<3xf32>
}
