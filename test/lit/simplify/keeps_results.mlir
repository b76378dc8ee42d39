// Folds and rules that would change a result do not fire, and their sound neighbours do.
// RUN: tfopt %s -canonicalize=test-convergence -tf-optimize | FileCheck %s

!s = tensor<f32>
!i = tensor<i32>
!t = tensor<4xf32>
!z = tensor<2xcomplex<f32>>

// CHECK-LABEL: func @complex_numbers
// CHECK-NEXT: "tf.Sub"
// CHECK-NEXT: "tf.Square"
// CHECK-NEXT: "tf.Sqrt"
// CHECK-NEXT: "tf.RealDiv"
func.func @complex_numbers(%x: !z, %y: !z) -> !z {
  %0 = "tf.Sub"(%x, %y) : (!z, !z) -> !z
  %1 = "tf.Square"(%0) : (!z) -> !z
  %2 = "tf.Sqrt"(%1) : (!z) -> !z
  %3 = "tf.RealDiv"(%x, %2) : (!z, !z) -> !z
  return %3 : !z
}

// CHECK-LABEL: func @reciprocals_out_of_range
// CHECK-COUNT-2: "tf.RealDiv"
func.func @reciprocals_out_of_range(%x: !t) -> (!t, !t) {
  %tiny = "tf.Const"() {value = dense<1.0e-39> : !s} : () -> !s
  %huge = "tf.Const"() {value = dense<[1.0, 2.0, 3.0, 3.0e38]> : !t} : () -> !t
  %0 = "tf.RealDiv"(%x, %tiny) : (!t, !s) -> !t
  %1 = "tf.RealDiv"(%x, %huge) : (!t, !t) -> !t
  return %0, %1 : !t, !t
}

// 41 * (1 / 41) is less than 1. A power of two has an exact reciprocal.
// CHECK-LABEL: func @quotients_that_are_rounded
// CHECK: "tf.RealDiv"
// CHECK-NEXT: "tf.Neg"
// CHECK-NEXT: "tf.Cast"
// CHECK-NEXT: "tf.Mul"
// CHECK-NEXT: "tf.Floor"
// CHECK-NEXT: "tf.Sqrt"
// CHECK-NEXT: "tf.RealDiv"
func.func @quotients_that_are_rounded(%x: !t) -> (tensor<4xi32>, !t) {
  %odd = "tf.Const"() {value = dense<41.0> : !s} : () -> !s
  %even = "tf.Const"() {value = dense<8.0> : !s} : () -> !s
  %0 = "tf.RealDiv"(%x, %odd) : (!t, !s) -> !t
  %1 = "tf.Neg"(%0) : (!t) -> !t
  %2 = "tf.Cast"(%1) : (!t) -> tensor<4xi32>
  %3 = "tf.RealDiv"(%x, %even) : (!t, !s) -> !t
  %4 = "tf.Floor"(%3) : (!t) -> !t
  %5 = "tf.Sqrt"(%x) : (!t) -> !t
  %6 = "tf.RealDiv"(%4, %5) : (!t, !t) -> !t
  %7 = "tf.Floor"(%6) : (!t) -> !t
  return %2, %7 : tensor<4xi32>, !t
}

// CHECK-LABEL: func @sign_of_zero
// CHECK: "tf.AddV2"
// CHECK-NEXT: "tf.Tanh"
// CHECK-NEXT: "tf.Reciprocal"
// CHECK-NEXT: "tf.AddN"
// CHECK-NEXT: "tf.Atan2"
// CHECK-NEXT: "tf.Exp"(%arg0)
// CHECK-NEXT: "tf.Reciprocal"
func.func @sign_of_zero(%x: !t) -> (!t, !t, !t) {
  %zero = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  %0 = "tf.AddV2"(%x, %zero) : (!t, !t) -> !t
  %1 = "tf.Tanh"(%0) : (!t) -> !t
  %2 = "tf.Reciprocal"(%1) : (!t) -> !t
  %3 = "tf.AddN"(%x, %zero) : (!t, !t) -> !t
  %4 = "tf.Atan2"(%3, %x) : (!t, !t) -> !t
  %5 = "tf.AddV2"(%x, %zero) : (!t, !t) -> !t
  %6 = "tf.Exp"(%5) : (!t) -> !t
  %7 = "tf.Reciprocal"(%6) : (!t) -> !t
  return %2, %4, %7 : !t, !t, !t
}

// CHECK-LABEL: func private @caller_may_see_the_sign_of_zero
// CHECK: "tf.AddV2"
// CHECK-NEXT: "tf.MulNoNan"
func.func private @caller_may_see_the_sign_of_zero(%x: !t) -> (!t, !t) {
  %zero = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  %minus = "tf.Const"() {value = dense<-0.0> : !t} : () -> !t
  %0 = "tf.AddV2"(%x, %zero) : (!t, !t) -> !t
  %1 = "tf.MulNoNan"(%x, %minus) : (!t, !t) -> !t
  return %0, %1 : !t, !t
}

!d = tensor<?xf32>

// Where x has one element, the results have four.
// CHECK-LABEL: func @constants_that_broadcast
// CHECK: "tf.Pow"
// CHECK-NEXT: "tf.Tile"
func.func @constants_that_broadcast(%x: !d, %one: tensor<1xf32>) -> (!d, !d) {
  %ones = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  %four = "tf.Const"() {value = dense<4> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Pow"(%x, %ones) : (!d, !t) -> !d
  %1 = "tf.Tile"(%one, %four) : (tensor<1xf32>, tensor<1xi32>) -> !t
  %2 = "tf.Mul"(%1, %x) : (!t, !d) -> !d
  return %0, %2 : !d, !d
}

!even = tensor<2x1x2x1x2x1xf32>
!full = tensor<2x2x2x2x2x2xf32>

// CHECK-LABEL: func @too_many_axes_to_broadcast
// CHECK: "tf.Tile"
func.func @too_many_axes_to_broadcast(%x: !even, %y: !full) -> !full {
  %counts = "tf.Const"() {value = dense<[1, 2, 1, 2, 1, 2]> : tensor<6xi32>} : () -> tensor<6xi32>
  %0 = "tf.Tile"(%x, %counts) : (!even, tensor<6xi32>) -> !full
  %1 = "tf.Mul"(%0, %y) : (!full, !full) -> !full
  return %1 : !full
}

// CHECK-LABEL: func @errors_are_not_hidden
// CHECK: "tf.Range"
// CHECK-NEXT: "tf.Assert"
// CHECK-NEXT: %[[ROWS:.*]] = "tf.Reshape"(%arg0
// CHECK-NEXT: "tf.Reshape"(%[[ROWS]]
// CHECK-NEXT: "tf.Reshape"(%arg0
func.func @errors_are_not_hidden(%x: !d) -> (tensor<?xi32>, !d, tensor<?x6xf32>) {
  %one = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %five = "tf.Const"() {value = dense<5> : !i} : () -> !i
  %vector = "tf.Const"() {value = dense<true> : tensor<1xi1>} : () -> tensor<1xi1>
  %flat = "tf.Const"() {value = dense<-1> : tensor<1xi32>} : () -> tensor<1xi32>
  %threes = "tf.Const"() {value = dense<[-1, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %sixes = "tf.Const"() {value = dense<[-1, 6]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Range"(%five, %one, %one) : (!i, !i, !i) -> tensor<?xi32>
  "tf.Assert"(%vector, %x) : (tensor<1xi1>, !d) -> ()
  %1 = "tf.Reshape"(%x, %threes) : (!d, tensor<2xi32>) -> tensor<?x3xf32>
  %2 = "tf.Reshape"(%1, %flat) : (tensor<?x3xf32>, tensor<1xi32>) -> !d
  %3 = "tf.Reshape"(%1, %sixes) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<?x6xf32>
  return %0, %2, %3 : tensor<?xi32>, !d, tensor<?x6xf32>
}

!h = tensor<f16>

// CHECK-LABEL: func @float_ranges_are_measured_in_their_own_type
// CHECK-DAG: dense<[0.000000e+00, 1.000000e-01, 2.000000e-01]> : tensor<3xf32>
// CHECK-DAG: dense<{{.*}}> : tensor<4xf16>
// CHECK: return
func.func @float_ranges_are_measured_in_their_own_type() -> (!d, tensor<?xf16>) {
  %a = "tf.Const"() {value = dense<0.0> : !s} : () -> !s
  %b = "tf.Const"() {value = dense<0.3> : !s} : () -> !s
  %c = "tf.Const"() {value = dense<0.1> : !s} : () -> !s
  %0 = "tf.Range"(%a, %b, %c) : (!s, !s, !s) -> !d
  %d = "tf.Const"() {value = dense<0.0> : !h} : () -> !h
  %e = "tf.Const"() {value = dense<0.3> : !h} : () -> !h
  %f = "tf.Const"() {value = dense<0.1> : !h} : () -> !h
  %1 = "tf.Range"(%d, %e, %f) : (!h, !h, !h) -> tensor<?xf16>
  return %0, %1 : !d, tensor<?xf16>
}

// CHECK-LABEL: func @order_of_terms_matters
// CHECK: "tf.Cumsum"
// CHECK-NEXT: "tf.Mean"
// CHECK-NEXT: "tf.Prod"
// CHECK-NEXT: return
func.func @order_of_terms_matters() -> (tensor<3000xf16>, !h, !s, !h) {
  %axis = "tf.Const"() {value = dense<0> : !i} : () -> !i
  %ones = "tf.Const"() {value = dense<1.0> : tensor<3000xf16>} : () -> tensor<3000xf16>
  %large = "tf.Const"() {value = dense<4.0e4> : tensor<2xf16>} : () -> tensor<2xf16>
  %small = "tf.Const"() {value = dense<4.0> : tensor<2xf16>} : () -> tensor<2xf16>
  %factors = "tf.Const"() {value = dense<[1.0e30, 1.0e30, 1.0e-30]> : tensor<3xf32>} : () -> tensor<3xf32>
  %0 = "tf.Cumsum"(%ones, %axis) : (tensor<3000xf16>, !i) -> tensor<3000xf16>
  %1 = "tf.Mean"(%large, %axis) : (tensor<2xf16>, !i) -> !h
  %2 = "tf.Prod"(%factors, %axis) : (tensor<3xf32>, !i) -> !s
  %3 = "tf.Mean"(%small, %axis) : (tensor<2xf16>, !i) -> !h
  return %0, %1, %2, %3 : tensor<3000xf16>, !h, !s, !h
}

!image = tensor<1x2x2x1xf32>

// CHECK-LABEL: func @infinite_scale
// CHECK: %[[CONV:.*]] = "tf.Conv2D"
// CHECK-NEXT: "tf.Mul"(%[[CONV]]
func.func @infinite_scale(%x: !image) -> !image {
  %w = arith.constant dense<1.0> : tensor<2x2x1x1xf32>
  %m = arith.constant dense<0x7F800000> : !s
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<2x2x1x1xf32>) -> !image
  %1 = "tf.Mul"(%0, %m) : (!image, !s) -> !image
  return %1 : !image
}

// CHECK-LABEL: func @check_of_a_shape_outlives_its_users
// CHECK-NEXT: "tf.Const"() <{value = dense<4>
// CHECK-NEXT: "tf.EnsureShape"(%arg0)
// CHECK-NEXT: return
func.func @check_of_a_shape_outlives_its_users(%x: !d) -> tensor<1xi32> {
  %0 = "tf.EnsureShape"(%x) {shape = #tf_type.shape<4>} : (!d) -> !t
  %proven = "tf.EnsureShape"(%0) {shape = #tf_type.shape<4>} : (!t) -> !t
  %1 = "tf.Shape"(%proven) : (!t) -> tensor<1xi32>
  return %1 : tensor<1xi32>
}
