// RUN: tfopt %s -tf-launch-to-device-attribute | FileCheck %s

// CHECK-LABEL: func.func @places_tf_ops_only(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) {_parallel_execution_ids = "r0:1", device = "A"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[NEG_1:[^ ]+]] = "tf.Neg"(%[[NEG_0]]) {_parallel_execution_ids = "r0:1", device = "A"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[NEGF_0:[^ ]+]] = arith.negf %[[NEG_1]] : tensor<f32>{{$}}
// CHECK-NEXT:  %[[NEG_2:[^ ]+]] = "tf.Neg"(%[[NEGF_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_2]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @places_tf_ops_only(%x: tensor<f32>) -> tensor<f32> {
  %l = "tf_device.launch"() ({
    %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %b = "tf.Neg"(%a) {device = ""} : (tensor<f32>) -> tensor<f32>
    %c = arith.negf %b : tensor<f32>
    tf_device.return %c : tensor<f32>
  }) {device = "A", _parallel_execution_ids = "r0:1"} : () -> tensor<f32>
  %d = "tf.Neg"(%l) : (tensor<f32>) -> tensor<f32>
  return %d : tensor<f32>
}

// CHECK-LABEL: func.func @takes_nested_launches_on_one_device(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) {device = "A"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @takes_nested_launches_on_one_device(%x: tensor<f32>) -> tensor<f32> {
  %l = "tf_device.launch"() ({
    %m = "tf_device.launch"() ({
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      tf_device.return %a : tensor<f32>
    }) {device = "A"} : () -> tensor<f32>
    tf_device.return %m : tensor<f32>
  }) {device = "A"} : () -> tensor<f32>
  return %l : tensor<f32>
}
