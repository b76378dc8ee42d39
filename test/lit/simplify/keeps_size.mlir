// Folding does not make a small program large, whether or not its types are static.
// RUN: tfopt %s -canonicalize | FileCheck %s

!any = tensor<*xf32>
!i = tensor<i32>
!pair = tensor<2xi32>
!row = tensor<1x2xf32>

// CHECK-LABEL: func @large_results_stay_ops
// CHECK: "tf.Tile"
// CHECK-NEXT: "tf.BroadcastTo"
// CHECK-NEXT: "tf.Range"
// CHECK-NEXT: "tf.Pad"
func.func @large_results_stay_ops() -> (!any, !any, tensor<100000xi32>, !any) {
  %row = "tf.Const"() {value = dense<[[1.0, 2.0]]> : !row} : () -> !row
  %sizes = "tf.Const"() {value = dense<[100000, 2]> : !pair} : () -> !pair
  %margins = "tf.Const"() {value = dense<100> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %many = "tf.Const"() {value = dense<100001> : !i} : () -> !i
  %0 = "tf.Tile"(%row, %sizes) : (!row, !pair) -> !any
  %1 = "tf.BroadcastTo"(%row, %sizes) : (!row, !pair) -> !any
  %2 = "tf.Range"(%one, %many, %one) : (!i, !i, !i) -> tensor<100000xi32>
  %3 = "tf.Pad"(%row, %margins) : (!row, tensor<2x2xi32>) -> !any
  return %0, %1, %2, %3 : !any, !any, tensor<100000xi32>, !any
}

// CHECK-LABEL: func @splats_fold_but_are_not_written_out
// CHECK: %[[SPLAT:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<100000x2xf32>}>
// CHECK: "tf.ConcatV2"(%[[SPLAT]]
func.func @splats_fold_but_are_not_written_out() -> !any {
  %row = "tf.Const"() {value = dense<[[1.0, 2.0]]> : !row} : () -> !row
  %sizes = "tf.Const"() {value = dense<[100000, 2]> : !pair} : () -> !pair
  %one = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %axis = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %0 = "tf.Fill"(%sizes, %one) : (!pair, tensor<f32>) -> tensor<100000x2xf32>
  %1 = "tf.ConcatV2"(%0, %row, %axis) : (tensor<100000x2xf32>, !row, !i) -> !any
  return %1 : !any
}

// CHECK-LABEL: func @doubling_stops
// CHECK: dense<{{.*}}> : tensor<2000xi32>
// CHECK: "tf.ConcatV2"
func.func @doubling_stops() -> tensor<4000xi32> {
  %zero = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %limit = "tf.Const"() {value = dense<2000> : !i} : () -> !i
  %0 = "tf.Range"(%zero, %limit, %one) : (!i, !i, !i) -> tensor<2000xi32>
  %1 = "tf.ConcatV2"(%0, %0, %zero) : (tensor<2000xi32>, tensor<2000xi32>, !i) -> tensor<4000xi32>
  return %1 : tensor<4000xi32>
}
