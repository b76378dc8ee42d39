// RUN: tfopt %s -tf-convert-to-legacy-compile-and-replicate-attributes | FileCheck %s

// CHECK-LABEL: func.func @renames_only_replicated_ops(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) {_tpu_replicate = "g"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[NEG_1:[^ ]+]] = "tf.Neg"(%[[NEG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_1]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @renames_only_replicated_ops(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.Neg"(%x) {_replication_info = "g", _xla_compile_device_type = "TPU"} : (tensor<f32>) -> tensor<f32>
  %b = "tf.Neg"(%a) : (tensor<f32>) -> tensor<f32>
  return %b : tensor<f32>
}
