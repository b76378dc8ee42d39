// RUN: tfopt %s -tf-optimize | FileCheck %s

!image = tensor<1x4x4x2xf32>
!filter = tensor<1x1x2x2xf32>
!channels = tensor<2xf32>

// CHECK-LABEL: func @factor_reaches_filter_and_bias
// CHECK-DAG: %[[W:.*]] = "tf.Const"() <{value = dense<{{.*}}[5.0{{0+}}e+00, 1.0{{0+}}e+01]{{.*}} : tensor<1x1x2x2xf32>
// CHECK-DAG: %[[B:.*]] = "tf.Const"() <{value = dense<[3.0{{0+}}e+00, 6.0{{0+}}e+00]>
// CHECK: %[[CONV:.*]] = "tf.Conv2D"(%{{.*}}, %[[W]]) <{data_format = "NHWC", dilations = [1, 1, 1, 1],
// CHECK-NEXT: "tf.AddV2"(%[[CONV]], %[[B]])
// CHECK-NEXT: return
func.func @factor_reaches_filter_and_bias(%x: !image) -> !image {
  %w = arith.constant dense<5.0> : !filter
  %b = arith.constant dense<3.0> : !channels
  %m = arith.constant dense<[1.0, 2.0]> : !channels
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, !filter) -> !image
  %1 = "tf.BiasAdd"(%0, %b) : (!image, !channels) -> !image
  %2 = "tf.Mul"(%1, %m) : (!image, !channels) -> !image
  return %2 : !image
}

// CHECK-LABEL: func @factors_that_stay
// CHECK-COUNT-3: "tf.Mul"
func.func @factors_that_stay(%x: !image) -> (!image, !image, !image, !image) {
  %w = arith.constant dense<5.0> : !filter
  %by_channel = arith.constant dense<2.0> : !channels
  %by_column = arith.constant dense<2.0> : tensor<4x1xf32>
  %tf = "tf.Const"() {value = dense<2.0> : !channels} : () -> !channels
  %shared = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, !filter) -> !image
  %0 = "tf.Mul"(%shared, %by_channel) : (!image, !channels) -> !image
  %a = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, !filter) -> !image
  %1 = "tf.Mul"(%a, %by_column) : (!image, tensor<4x1xf32>) -> !image
  %b = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, !filter) -> !image
  %2 = "tf.Mul"(%b, %tf) : (!image, !channels) -> !image
  return %shared, %0, %1, %2 : !image, !image, !image, !image
}

// CHECK-LABEL: func @reshape_moves_before_broadcast
// CHECK: %[[SMALL:.*]] = "tf.Reshape"({{.*}} -> tensor<7x1xf32>
// CHECK-NEXT: "tf.BroadcastTo"(%[[SMALL]], {{.*}} -> tensor<7x2xf32>
func.func @reshape_moves_before_broadcast(%x: tensor<7x1x1xf32>, %s: tensor<?xi32>) -> tensor<7x2xf32> {
  %0 = "tf.BroadcastTo"(%x, %s) : (tensor<7x1x1xf32>, tensor<?xi32>) -> tensor<7x1x2xf32>
  %1 = "tf.Reshape"(%0, %s) : (tensor<7x1x2xf32>, tensor<?xi32>) -> tensor<7x2xf32>
  return %1 : tensor<7x2xf32>
}

// CHECK-LABEL: func @reshapes_that_stay
// CHECK-NEXT: "tf.BroadcastTo"
// CHECK-NEXT: "tf.Reshape"
// CHECK-NEXT: "tf.BroadcastTo"
// CHECK-NEXT: "tf.Reshape"
func.func @reshapes_that_stay(%x: tensor<7x1xf32>, %y: tensor<?x1x1xf32>, %s: tensor<?xi32>) -> (tensor<2x7xf32>, tensor<7x2xf32>) {
  %0 = "tf.BroadcastTo"(%x, %s) : (tensor<7x1xf32>, tensor<?xi32>) -> tensor<7x2xf32>
  %mixes = "tf.Reshape"(%0, %s) : (tensor<7x2xf32>, tensor<?xi32>) -> tensor<2x7xf32>
  %1 = "tf.BroadcastTo"(%y, %s) : (tensor<?x1x1xf32>, tensor<?xi32>) -> tensor<7x1x2xf32>
  %unknown = "tf.Reshape"(%1, %s) : (tensor<7x1x2xf32>, tensor<?xi32>) -> tensor<7x2xf32>
  return %mixes, %unknown : tensor<2x7xf32>, tensor<7x2xf32>
}

// CHECK-LABEL: func @no_canonical_rewrites
// CHECK-NEXT: "tf.Add"(
func.func @no_canonical_rewrites(%x: !channels) -> !channels {
  %0 = "tf.Add"(%x, %x) : (!channels, !channels) -> !channels
  return %0 : !channels
}
