// RUN: tfopt %s -mhlo-sink-constants-to-control-flow | FileCheck %s

// CHECK-LABEL: func.func @copies_into_each_region(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i1>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[IF_REGION_0:[^ ]+]] = "tf.IfRegion"(%[[ARG_0]]) <{is_stateless = true}> ({
// CHECK-NEXT:    %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    "tf.Yield"(%[[CONST_0]]) : (tensor<f32>) -> ()
// CHECK-NEXT:  }, {
// CHECK-NEXT:    %[[CONST_1:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    "tf.Yield"(%[[CONST_1]]) : (tensor<f32>) -> ()
// CHECK-NEXT:  }) : (tensor<i1>) -> tensor<f32>
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[IF_REGION_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @copies_into_each_region(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%c) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%c) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @leaves_other_values_outside(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i1>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[IF_REGION_0:[^ ]+]] = "tf.IfRegion"(%[[ARG_0]]) <{is_stateless = true}> ({
// CHECK-NEXT:    %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:    "tf.Yield"(%[[CONST_0]]) : (tensor<f32>) -> ()
// CHECK-NEXT:  }, {
// CHECK-NEXT:    "tf.Yield"(%[[ARG_1]]) : (tensor<f32>) -> ()
// CHECK-NEXT:  }) : (tensor<i1>) -> tensor<f32>
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[IF_REGION_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @leaves_other_values_outside(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%c) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}
