// RUN: tfopt %s -tf-simple-device-assignment=default-device=tpu | FileCheck %s

// CHECK-LABEL: func.func @placed_function() -> (tensor<f32>, tensor<f32>, tensor<f32>) attributes {tf.device = "/GPU:3"} {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> {device = "tpu"} : () -> tensor<f32>
// CHECK-NEXT:  %[[SIN_0:[^ ]+]] = "tf.Sin"(%[[CONST_0]]) {device = "/CPU:1"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[COS_0:[^ ]+]] = "tf.Cos"(%[[CONST_0]]) {device = "tpu"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[NEGF_0:[^ ]+]] = arith.negf %[[CONST_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  return %[[SIN_0]], %[[COS_0]], %[[NEGF_0]] : tensor<f32>, tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @placed_function() -> (tensor<f32>, tensor<f32>, tensor<f32>) attributes {tf.device = "/GPU:3"} {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.Sin"(%c) {device = "/CPU:1"} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Cos"(%c) {device = ""} : (tensor<f32>) -> tensor<f32>
  %2 = arith.negf %c : tensor<f32>
  return %0, %1, %2 : tensor<f32>, tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @unplaced_function() -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> {device = "tpu"} : () -> tensor<f32>
// CHECK-NEXT:  return %[[CONST_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @unplaced_function() -> tensor<f32> {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  return %c : tensor<f32>
}
