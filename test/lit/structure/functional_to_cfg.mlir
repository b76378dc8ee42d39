// RUN: tfopt %s -tf-functional-control-flow-to-cfg | FileCheck %s

// CHECK-LABEL: func.func private @step(tensor<*xf32>) -> tensor<*xf32>
func.func private @step(tensor<*xf32>) -> tensor<*xf32>
// CHECK-LABEL: func.func private @test(tensor<f32>) -> tensor<i1>
func.func private @test(tensor<f32>) -> tensor<i1>

// CHECK-LABEL: func.func @conditional_then_loop(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i1>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[TO_BOOL_0:[^ ]+]] = "tf.ToBool"(%[[ARG_0]]) : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:  %[[EXTRACT_0:[^ ]+]] = tensor.extract %[[TO_BOOL_0]][] : tensor<i1>{{$}}
// CHECK-NEXT:  cf.cond_br %[[EXTRACT_0]], ^bb1, ^bb2{{$}}
// CHECK-NEXT:  ^bb1:  // pred: ^bb0{{$}}
// CHECK-NEXT:  %[[CAST_0:[^ ]+]] = "tf.Cast"(%[[ARG_1]]) <{Truncate = false}> : (tensor<f32>) -> tensor<*xf32>
// CHECK-NEXT:  %[[CALL_0:[^ ]+]] = call @step(%[[CAST_0]]) : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:  %[[CAST_1:[^ ]+]] = "tf.Cast"(%[[CALL_0]]) <{Truncate = false}> : (tensor<*xf32>) -> tensor<f32>
// CHECK-NEXT:  cf.br ^bb3(%[[CAST_1]] : tensor<f32>){{$}}
// CHECK-NEXT:  ^bb2:  // pred: ^bb0{{$}}
// CHECK-NEXT:  %[[CAST_2:[^ ]+]] = "tf.Cast"(%[[ARG_1]]) <{Truncate = false}> : (tensor<f32>) -> tensor<*xf32>
// CHECK-NEXT:  %[[CALL_1:[^ ]+]] = call @step(%[[CAST_2]]) : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:  %[[CAST_3:[^ ]+]] = "tf.Cast"(%[[CALL_1]]) <{Truncate = false}> : (tensor<*xf32>) -> tensor<f32>
// CHECK-NEXT:  cf.br ^bb3(%[[CAST_3]] : tensor<f32>){{$}}
// CHECK-NEXT:  ^bb3(%[[ARG_2:[^ ]+]]: tensor<f32>):  // 2 preds: ^bb1, ^bb2{{$}}
// CHECK-NEXT:  cf.br ^bb4(%[[ARG_2]] : tensor<f32>){{$}}
// CHECK-NEXT:  ^bb4(%[[ARG_3:[^ ]+]]: tensor<f32>):  // 2 preds: ^bb3, ^bb5{{$}}
// CHECK-NEXT:  %[[CALL_2:[^ ]+]] = call @test(%[[ARG_3]]) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:  %[[TO_BOOL_1:[^ ]+]] = "tf.ToBool"(%[[CALL_2]]) : (tensor<i1>) -> tensor<i1>
// CHECK-NEXT:  %[[EXTRACT_1:[^ ]+]] = tensor.extract %[[TO_BOOL_1]][] : tensor<i1>{{$}}
// CHECK-NEXT:  %[[CAST_4:[^ ]+]] = "tf.Cast"(%[[ARG_3]]) <{Truncate = false}> : (tensor<f32>) -> tensor<*xf32>
// CHECK-NEXT:  cf.cond_br %[[EXTRACT_1]], ^bb5(%[[CAST_4]] : tensor<*xf32>), ^bb6(%[[CAST_4]] : tensor<*xf32>){{$}}
// CHECK-NEXT:  ^bb5(%[[ARG_4:[^ ]+]]: tensor<*xf32>):  // pred: ^bb4{{$}}
// CHECK-NEXT:  %[[CALL_3:[^ ]+]] = call @step(%[[ARG_4]]) : (tensor<*xf32>) -> tensor<*xf32>
// CHECK-NEXT:  %[[CAST_5:[^ ]+]] = "tf.Cast"(%[[CALL_3]]) <{Truncate = false}> : (tensor<*xf32>) -> tensor<f32>
// CHECK-NEXT:  cf.br ^bb4(%[[CAST_5]] : tensor<f32>){{$}}
// CHECK-NEXT:  ^bb6(%[[ARG_5:[^ ]+]]: tensor<*xf32>):  // pred: ^bb4{{$}}
// CHECK-NEXT:  %[[CAST_6:[^ ]+]] = "tf.Cast"(%[[ARG_5]]) <{Truncate = false}> : (tensor<*xf32>) -> tensor<f32>
// CHECK-NEXT:  return %[[CAST_6]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @conditional_then_loop(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.If"(%p, %x) {then_branch = @step, else_branch = @step, is_stateless = false} : (tensor<i1>, tensor<f32>) -> tensor<f32>
  %1 = "tf.While"(%0) {cond = @test, body = @step, is_stateless = false} : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @leaves_a_case(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[CASE_0:[^ ]+]] = "tf.Case"(%[[ARG_0]], %[[ARG_1]]) <{branches = [@step], is_stateless = false}> : (tensor<i32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[CASE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @leaves_a_case(%i: tensor<i32>, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Case"(%i, %x) {branches = [@step], is_stateless = false} : (tensor<i32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
