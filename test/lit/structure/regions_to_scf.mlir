// RUN: tfopt %s -convert-tf-control-flow-to-scf | tfopt | FileCheck %s

// CHECK-LABEL: func.func @conditional(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i1>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<3.000000e+00> : tensor<f32>}> : () -> tensor<f32>
// CHECK-NEXT:  %[[EXTRACT_0:[^ ]+]] = tensor.extract %[[ARG_0]][] : tensor<i1>{{$}}
// CHECK-NEXT:  %[[IF_0:[^ ]+]] = scf.if %[[EXTRACT_0]] -> (tensor<f32>) {
// CHECK-NEXT:    scf.yield %[[CONST_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  } else {
// CHECK-NEXT:    scf.yield %[[ARG_1]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[IF_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @conditional(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  %c = "tf.Const"() {value = dense<3.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%c) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func.func @loop(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[WHILE_0:[^ ]+]]:2 = scf.while (%[[LATER_0:[^ ]+]] = %[[ARG_0]], %[[LATER_1:[^ ]+]] = %[[ARG_1]]) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:    %[[DECIDE_0:[^ ]+]] = "tf.Decide"(%[[LATER_0]]) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    %[[EXTRACT_0:[^ ]+]] = tensor.extract %[[DECIDE_0]][] : tensor<i1>{{$}}
// CHECK-NEXT:    scf.condition(%[[EXTRACT_0]]) %[[LATER_0]], %[[LATER_1]] : tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  } do {
// CHECK-NEXT:  ^bb0(%[[LATER_0]]: tensor<f32>, %[[LATER_1]]: tensor<f32>):{{$}}
// CHECK-NEXT:    %[[SIN_0:[^ ]+]] = "tf.Sin"(%[[LATER_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[COS_0:[^ ]+]] = "tf.Cos"(%[[LATER_1]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    scf.yield %[[SIN_0]], %[[COS_0]] : tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return %[[WHILE_0]]#1 : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @loop(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %r:2 = "tf.WhileRegion"(%x, %y) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %go = "tf.Decide"(%a) : (tensor<f32>) -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %0 = "tf.Sin"(%a) : (tensor<f32>) -> tensor<f32>
    %1 = "tf.Cos"(%b) : (tensor<f32>) -> tensor<f32>
    "tf.Yield"(%0, %1) : (tensor<f32>, tensor<f32>) -> ()
  }) {is_stateless = false} : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return %r#1 : tensor<f32>
}

// CHECK-LABEL: func.func @loop_variable_that_grows(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<1xf32>) -> tensor<?xf32> {
// CHECK-NEXT:  %[[CAST_0:[^ ]+]] = "tf.Cast"(%[[ARG_0]]) <{Truncate = false}> : (tensor<1xf32>) -> tensor<?xf32>
// CHECK-NEXT:  %[[WHILE_0:[^ ]+]] = scf.while (%[[LATER_0:[^ ]+]] = %[[CAST_0]]) : (tensor<?xf32>) -> tensor<?xf32> {
// CHECK-NEXT:    %[[DECIDE_0:[^ ]+]] = "tf.Decide"(%[[LATER_0]]) : (tensor<?xf32>) -> tensor<i1>
// CHECK-NEXT:    %[[EXTRACT_0:[^ ]+]] = tensor.extract %[[DECIDE_0]][] : tensor<i1>{{$}}
// CHECK-NEXT:    scf.condition(%[[EXTRACT_0]]) %[[LATER_0]] : tensor<?xf32>{{$}}
// CHECK-NEXT:  } do {
// CHECK-NEXT:  ^bb0(%[[LATER_0]]: tensor<?xf32>):{{$}}
// CHECK-NEXT:    %[[GROW_0:[^ ]+]] = "tf.Grow"(%[[LATER_0]]) : (tensor<?xf32>) -> tensor<?xf32>
// CHECK-NEXT:    scf.yield %[[GROW_0]] : tensor<?xf32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return %[[WHILE_0]] : tensor<?xf32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @loop_variable_that_grows(%x: tensor<1xf32>) -> tensor<?xf32> {
  %r = "tf.WhileRegion"(%x) ({
  ^bb0(%a: tensor<?xf32>):
    %go = "tf.Decide"(%a) : (tensor<?xf32>) -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: tensor<?xf32>):
    %0 = "tf.Grow"(%a) : (tensor<?xf32>) -> tensor<?xf32>
    "tf.Yield"(%0) : (tensor<?xf32>) -> ()
  }) {is_stateless = false, shape_invariant} : (tensor<1xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}
