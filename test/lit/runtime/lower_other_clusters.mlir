// RUN: tfopt %s -tfrt-lower-cluster-to-runtime-ops-non-tpu | FileCheck %s

// CHECK-LABEL: func.func @launches_and_cleans_up(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[XLA_LAUNCH_0:[^ ]+]] = "tf.XlaLaunch"(%[[ARG_1]], %[[ARG_0]]) <{function = @f, operandSegmentSizes = array<i32: 0, 1, 1>}> {_kept, device = "D"} : (tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  return %[[XLA_LAUNCH_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @launches_and_cleans_up(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) -> tensor<f32> {
  %dead = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %a = "tf_device.cluster_func"(%v, %x) {func = @f, device = "D", _kept, dropped} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> tensor<f32>
  return %a : tensor<f32>
}

// CHECK-LABEL: func.func private @f(
// CHECK-SAME:  %[[VARIABLE_0:[^ ]+]]: tensor<f32>, %[[VARIABLE_1:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.note = "variable"}) -> tensor<f32> {
// CHECK-NEXT:  return %[[VARIABLE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func private @f(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.note = "variable"}, %x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}

// CHECK-NOT:   func.func{{.*}} @unused(
func.func private @unused() {
  return
}
