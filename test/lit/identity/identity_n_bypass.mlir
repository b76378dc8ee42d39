// RUN: tfopt %s -tf-identity-n-bypass | FileCheck %s

// CHECK-LABEL: func @forwards_through_a_chain
// CHECK-SAME: (%[[A:.*]]: tensor<f32>, %[[B:.*]]: tensor<i32>)
// CHECK-NEXT: return %[[B]], %[[A]]
func.func @forwards_through_a_chain(%a: tensor<f32>, %b: tensor<i32>) -> (tensor<i32>, tensor<f32>) {
  %0:2 = "tf.IdentityN"(%a, %b) {device = "/GPU:0"} : (tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  %1:2 = "tf.IdentityN"(%0#1, %0#0) : (tensor<i32>, tensor<f32>) -> (tensor<i32>, tensor<f32>)
  return %1#0, %1#1 : tensor<i32>, tensor<f32>
}

// CHECK-LABEL: func @keeps_a_cast_for_those_who_need_it
// CHECK-SAME: (%[[A:.*]]: tensor<4xf32>)
// CHECK-NEXT: %[[CAST:.*]] = "tf.IdentityN"(%[[A]])
// CHECK-NEXT: "tf.Neg"(%[[A]])
// CHECK-NEXT: arith.negf %[[CAST]]
// CHECK-NEXT: return %[[CAST]]
func.func @keeps_a_cast_for_those_who_need_it(%a: tensor<4xf32>) -> tensor<?xf32> {
  %0 = "tf.IdentityN"(%a) : (tensor<4xf32>) -> tensor<?xf32>
  %1 = "tf.Neg"(%0) : (tensor<?xf32>) -> tensor<?xf32>
  %2 = arith.negf %0 : tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @keeps_a_cast_for_a_yield
// CHECK: %[[CAST:.*]] = "tf.IdentityN"
// CHECK: "tf.Yield"(%[[CAST]])
func.func @keeps_a_cast_for_a_yield(%a: tensor<4xf32>, %i: tensor<i32>) {
  %0 = "tf.IdentityN"(%a) : (tensor<4xf32>) -> tensor<*xf32>
  %1 = "tf.CaseRegion"(%i) ({
    "tf.Yield"(%0) : (tensor<*xf32>) -> ()
  }) {is_stateless = true} : (tensor<i32>) -> tensor<*xf32>
  return
}

// CHECK-LABEL: func @erases_an_empty_one
// CHECK-NEXT: return
func.func @erases_an_empty_one() {
  "tf.IdentityN"() : () -> ()
  return
}

// CHECK-LABEL: func @leaves_identity_and_unpaired_ops
// CHECK-NEXT: "tf.Identity"
// CHECK-NEXT: "tf.IdentityN"
func.func @leaves_identity_and_unpaired_ops(%a: tensor<f32>) {
  %0 = "tf.Identity"(%a) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.IdentityN"(%a, %a) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}
