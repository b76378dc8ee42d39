// RUN: tfopt %s -tf-group-by-dialect | FileCheck %s

// CHECK-LABEL: func.func @interleaved(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:  %[[CALL_0:[^ ]+]] = call @tf1(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[CALL_1:[^ ]+]] = call @arith2_0(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[CALL_2:[^ ]+]]:2 = call @tf3(%[[CALL_0]], %[[CALL_1]]) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  return %[[CALL_2]]#0, %[[CALL_2]]#1 : tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @interleaved(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %0 = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = arith.negf %x : tensor<f32>
  %2 = "tf.Cos"(%0) : (tensor<f32>) -> tensor<f32>
  %3 = "tf.Tan"(%1) : (tensor<f32>) -> tensor<f32>
  return %2, %3 : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @arith2() {
// CHECK-NEXT:  cf.br ^bb1{{$}}
// CHECK-NEXT:  ^bb1:  // pred: ^bb0{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @arith2() {
  cf.br ^terminators_stay
^terminators_stay:
  return
}
// CHECK-LABEL: func.func @tf1(
// CHECK-SAME:  %[[TF_0:[^ ]+]]: tensor<f32>) -> tensor<f32> attributes {dialect = "tf"} {
// CHECK-NEXT:  %[[SIN_0:[^ ]+]] = "tf.Sin"(%[[TF_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[SIN_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-LABEL: func.func @arith2_0(
// CHECK-SAME:  %[[ARITH_0:[^ ]+]]: tensor<f32>) -> tensor<f32> attributes {dialect = "arith"} {
// CHECK-NEXT:  %[[NEGF_0:[^ ]+]] = arith.negf %[[ARITH_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  return %[[NEGF_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-LABEL: func.func @tf3(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) attributes {dialect = "tf"} {
// CHECK-NEXT:  %[[COS_0:[^ ]+]] = "tf.Cos"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[TAN_0:[^ ]+]] = "tf.Tan"(%[[ARG_1]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[COS_0]], %[[TAN_0]] : tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
