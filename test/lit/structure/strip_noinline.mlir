// RUN: tfopt %s -tf-strip-noinline-attribute | FileCheck %s

// CHECK-LABEL: func.func @marked(
// CHECK-SAME:  %[[CPU_0:[^ ]+]]: tensor<f32> {my.note, tf.device = "CPU"}) -> (tensor<f32> {tf_type.note}) attributes {kept, shape = #tf_type.shape<7>} {
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[CPU_0]]) {tf.on_an_op} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @marked(%x: tensor<f32> {tf.device = "CPU", my.note}) -> (tensor<f32> {tf_type.note}) attributes {tf._noinline = true, shape = #tf_type.shape<7>, kept} {
  %0 = "tf.Neg"(%x) {tf.on_an_op} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
