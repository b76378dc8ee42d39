// RUN: tfopt-run %s -function=collections | FileCheck %s
// RUN: tfopt %s -canonicalize -check-results -o %t

// CHECK: result0 float32[3] [0, 5, 0]
// CHECK-NEXT: result1 float32[] 5
// CHECK-NEXT: result2 float32[] 5
// CHECK-NEXT: result3 float32[] 5
func.func @collections() -> (tensor<3xf32>, tensor<f32>, tensor<f32>, tensor<f32>) {
  %scalar = "tf.Const"() {value = dense<> : tensor<0xi32>} : () -> tensor<0xi32>
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %three = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %five = "tf.Const"() {value = dense<5.0> : tensor<f32>} : () -> tensor<f32>

  %empty = "tf.TensorListReserve"(%scalar, %three) : (tensor<0xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<f32>>>
  %list = "tf.TensorListSetItem"(%empty, %one, %five) : (tensor<!tf_type.variant<tensor<f32>>>, tensor<i32>, tensor<f32>) -> tensor<!tf_type.variant<tensor<f32>>>
  %0 = "tf.TensorListStack"(%list, %scalar) : (tensor<!tf_type.variant<tensor<f32>>>, tensor<0xi32>) -> tensor<3xf32>

  %array, %flow = "tf.TensorArrayV3"(%three) {dtype = f32} : (tensor<i32>) -> (tensor<2x!tf_type.resource>, tensor<f32>)
  %written = "tf.TensorArrayWriteV3"(%array, %one, %five, %flow) : (tensor<2x!tf_type.resource>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  %1 = "tf.TensorArrayReadV3"(%array, %one, %written) : (tensor<2x!tf_type.resource>, tensor<i32>, tensor<f32>) -> tensor<f32>

  %stack = "tf.StackV2"(%three) {elem_type = f32} : (tensor<i32>) -> tensor<!tf_type.resource>
  %pushed = "tf.StackPushV2"(%stack, %five) : (tensor<!tf_type.resource>, tensor<f32>) -> tensor<f32>
  %2 = "tf.StackPopV2"(%stack) : (tensor<!tf_type.resource>) -> tensor<f32>

  %optional = "tf.OptionalFromValue"(%five) : (tensor<f32>) -> tensor<!tf_type.variant>
  %3 = "tf.OptionalGetValue"(%optional) : (tensor<!tf_type.variant>) -> tensor<f32>
  return %0, %1, %2, %3 : tensor<3xf32>, tensor<f32>, tensor<f32>, tensor<f32>
}

// Random indices are drawn again until they are valid.
func.func @indexes(%x: tensor<2xf32>, %i: tensor<9xi32>) -> tensor<9xf32> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.GatherV2"(%x, %i, %axis) : (tensor<2xf32>, tensor<9xi32>, tensor<i32>) -> tensor<9xf32>
  return %0 : tensor<9xf32>
}
