// RUN: tfopt %s -tf-strip-tf-attributes | FileCheck %s

// CHECK-LABEL: func.func @marked(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32> {my.note}) -> tensor<f32> attributes {kept} {
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) {tf.on_an_op} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @marked(%x: tensor<f32> {tf.device = "CPU", my.note}) -> (tensor<f32> {tf_type.note}) attributes {tf._noinline = true, shape = #tf_type.shape<7>, kept} {
  %0 = "tf.Neg"(%x) {tf.on_an_op} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
