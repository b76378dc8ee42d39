// RUN: tfopt %s -tf-remove-unused-while-results | FileCheck %s

// CHECK-LABEL: func.func @drops_an_idle_variable(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[WHILE_REGION_0:[^ ]+]] = "tf.WhileRegion"(%[[ARG_0]]) <{is_stateless = false}> ({
// CHECK-NEXT:  ^bb0(%[[ARG_2:[^ ]+]]: tensor<f32>):{{$}}
// CHECK-NEXT:    %[[DECIDE_0:[^ ]+]] = "tf.Decide"(%[[ARG_2]]) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    "tf.Yield"(%[[DECIDE_0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:  }, {
// CHECK-NEXT:  ^bb0(%[[ARG_3:[^ ]+]]: tensor<f32>):{{$}}
// CHECK-NEXT:    %[[SIN_0:[^ ]+]] = "tf.Sin"(%[[ARG_3]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    "tf.Yield"(%[[SIN_0]]) : (tensor<f32>) -> ()
// CHECK-NEXT:  }) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[WHILE_REGION_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @drops_an_idle_variable(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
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
  return %r#0 : tensor<f32>
}

// CHECK-LABEL: func.func @keeps_what_is_tested_or_returned(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[WHILE_REGION_0:[^ ]+]]:2 = "tf.WhileRegion"(%[[ARG_0]], %[[ARG_1]]) <{is_stateless = false}> ({
// CHECK-NEXT:  ^bb0(%[[ARG_2:[^ ]+]]: tensor<f32>, %[[ARG_3:[^ ]+]]: tensor<f32>):{{$}}
// CHECK-NEXT:    %[[DECIDE_0:[^ ]+]] = "tf.Decide"(%[[ARG_2]]) : (tensor<f32>) -> tensor<i1>
// CHECK-NEXT:    "tf.Yield"(%[[DECIDE_0]]) : (tensor<i1>) -> ()
// CHECK-NEXT:  }, {
// CHECK-NEXT:  ^bb0(%[[ARG_4:[^ ]+]]: tensor<f32>, %[[ARG_5:[^ ]+]]: tensor<f32>):{{$}}
// CHECK-NEXT:    %[[SIN_0:[^ ]+]] = "tf.Sin"(%[[ARG_4]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[COS_0:[^ ]+]] = "tf.Cos"(%[[ARG_5]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    "tf.Yield"(%[[SIN_0]], %[[COS_0]]) : (tensor<f32>, tensor<f32>) -> ()
// CHECK-NEXT:  }) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  return %[[WHILE_REGION_0]]#1 : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_what_is_tested_or_returned(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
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
