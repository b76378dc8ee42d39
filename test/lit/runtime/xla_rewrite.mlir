// RUN: tfopt %s -tf-xla-rewrite -split-input-file | FileCheck %s

// CHECK-LABEL: func.func @moves_resources_last(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[XLA_LAUNCH_0:[^ ]+]] = "tf.XlaLaunch"(%[[ARG_1]], %[[ARG_0]]) <{function = @f, operandSegmentSizes = array<i32: 0, 1, 1>}> {_kept, device = "D"} : (tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  return %[[XLA_LAUNCH_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @moves_resources_last(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) -> tensor<f32> {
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

// -----

// CHECK-LABEL: func.func @copies_a_callee_that_is_also_called(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[XLA_LAUNCH_0:[^ ]+]] = "tf.XlaLaunch"(%[[ARG_1]], %[[ARG_0]]) <{function = @f_0, operandSegmentSizes = array<i32: 0, 1, 1>}> {_kept, device = "D"} : (tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  %[[CALL_0:[^ ]+]] = call @f(%[[ARG_0]], %[[XLA_LAUNCH_0]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[CALL_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @copies_a_callee_that_is_also_called(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) -> tensor<f32> {
  %a = "tf_device.cluster_func"(%v, %x) {func = @f, device = "D", _kept, dropped} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> tensor<f32>
  %b = call @f(%v, %a) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> tensor<f32>
  return %b : tensor<f32>
}

// CHECK-LABEL: func.func private @f(
// CHECK-SAME:  %[[VARIABLE_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.note = "variable"}, %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  return %[[ARG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func private @f(%v: tensor<!tf_type.resource<tensor<f32>>> {tf.note = "variable"}, %x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
// CHECK-LABEL: func.func private @f_0(
// CHECK-SAME:  %[[VARIABLE_0:[^ ]+]]: tensor<f32>, %[[VARIABLE_1:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>> {tf.note = "variable"}) -> tensor<f32> {
// CHECK-NEXT:  return %[[VARIABLE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
