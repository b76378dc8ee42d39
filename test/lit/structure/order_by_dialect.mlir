// RUN: tfopt %s -tf-order-by-dialect | FileCheck %s

// CHECK-LABEL: func.func @interleaved(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:  %[[SIN_0:[^ ]+]] = "tf.Sin"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[COS_0:[^ ]+]] = "tf.Cos"(%[[SIN_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[NEGF_0:[^ ]+]] = arith.negf %[[ARG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  %[[TAN_0:[^ ]+]] = "tf.Tan"(%[[NEGF_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[COS_0]], %[[TAN_0]] : tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @interleaved(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %0 = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = arith.negf %x : tensor<f32>
  %2 = "tf.Cos"(%0) : (tensor<f32>) -> tensor<f32>
  %3 = "tf.Tan"(%1) : (tensor<f32>) -> tensor<f32>
  return %2, %3 : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @keeps_the_order_of_effects(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: i1) {
// CHECK-NEXT:  "tf.First"() : () -> ()
// CHECK-NEXT:  cf.assert %[[ARG_0]], "holds"{{$}}
// CHECK-NEXT:  "tf.Last"() : () -> ()
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_the_order_of_effects(%p: i1) {
  "tf.First"() : () -> ()
  cf.assert %p, "holds"
  "tf.Last"() : () -> ()
  return
}
