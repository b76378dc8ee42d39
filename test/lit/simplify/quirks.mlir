// The wrong rewrites that TensorFlow's tests demand are made only when they are asked for.
// RUN: tfopt %s -canonicalize -tf-optimize | FileCheck %s --check-prefixes=CHECK,RIGHT
// RUN: tfopt %s -canonicalize -tf-optimize -tf-opt-quirks | FileCheck %s --check-prefixes=CHECK,QUIRK

!s = tensor<f32>
!t = tensor<4xf32>
!b = tensor<4xi1>
!z = tensor<?xcomplex<f32>>

// CHECK-LABEL: func @negated_ordering_of_floats
// RIGHT-NEXT: "tf.Less"
// RIGHT-NEXT: "tf.LogicalNot"
// QUIRK-NEXT: "tf.GreaterEqual"
// CHECK-NEXT: return
func.func @negated_ordering_of_floats(%x: !t, %y: !t) -> !b {
  %0 = "tf.Less"(%x, %y) : (!t, !t) -> !b
  %1 = "tf.LogicalNot"(%0) : (!b) -> !b
  return %1 : !b
}

// CHECK-LABEL: func @truncated_quotient
// RIGHT-NEXT: "tf.Sqrt"
// RIGHT-NEXT: "tf.TruncateDiv"
// QUIRK-NEXT: "tf.Rsqrt"
// QUIRK-NEXT: "tf.Mul"
func.func @truncated_quotient(%x: !t, %y: !t) -> !t {
  %0 = "tf.Sqrt"(%y) : (!t) -> !t
  %1 = "tf.TruncateDiv"(%x, %0) : (!t, !t) -> !t
  return %1 : !t
}

// CHECK-LABEL: func @log_of_softmax
// RIGHT-NEXT: "tf.Softmax"
// RIGHT-NEXT: "tf.Log"(
// QUIRK-NEXT: "tf.LogSoftmax"
func.func @log_of_softmax(%x: !t) -> !t {
  %0 = "tf.Softmax"(%x) : (!t) -> !t
  %1 = "tf.Log"(%0) : (!t) -> !t
  return %1 : !t
}

// CHECK-LABEL: func @log_of_one_plus
// RIGHT: "tf.AddV2"
// RIGHT-NEXT: "tf.Log"(
// QUIRK: "tf.Log1p"
// CHECK-NEXT: "tf.AddV2"
// CHECK-NEXT: "tf.Log"(
func.func @log_of_one_plus(%x: !t) -> (!t, !t) {
  %one = "tf.Const"() {value = dense<1.0> : !s} : () -> !s
  %ones = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  %a = "tf.AddV2"(%one, %x) : (!s, !t) -> !t
  %0 = "tf.Log"(%a) : (!t) -> !t
  %b = "tf.AddV2"(%x, %ones) : (!t, !t) -> !t
  %1 = "tf.Log"(%b) : (!t) -> !t
  return %0, %1 : !t, !t
}

// CHECK-LABEL: func @successor_with_another_gradient
// RIGHT-NEXT: "tf.QuantizeAndDequantizeV2"
// QUIRK-NEXT: "tf.QuantizeAndDequantizeV4"
func.func @successor_with_another_gradient(%x: !t, %low: !s, %high: !s) -> !t {
  %0 = "tf.QuantizeAndDequantizeV2"(%x, %low, %high) : (!t, !s, !s) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @large_constant_from_a_splat
// RIGHT: "tf.Mul"
// QUIRK-NOT: "tf.Mul"
// CHECK: return
func.func @large_constant_from_a_splat() -> tensor<1000x4xf32> {
  %twos = "tf.Const"() {value = dense<2.0> : tensor<1000x4xf32>} : () -> tensor<1000x4xf32>
  %row = "tf.Const"() {value = dense<[1.0, 2.0, 3.0, 4.0]> : !t} : () -> !t
  %0 = "tf.Mul"(%twos, %row) : (tensor<1000x4xf32>, !t) -> tensor<1000x4xf32>
  return %0 : tensor<1000x4xf32>
}

// CHECK-LABEL: func @fft_of_real_input_of_known_length
// RIGHT-NEXT: "tf.Cast"
// RIGHT-NEXT: "tf.FFT"
// QUIRK-NEXT: %[[N:.*]] = arith.constant dense<8> : tensor<1xi32>
// QUIRK-NEXT: "tf.RFFT"(%{{.*}}, %[[N]])
// CHECK-NEXT: "tf.Cast"
// CHECK-NEXT: "tf.FFT"
func.func @fft_of_real_input_of_known_length(%x: tensor<8xf32>, %y: tensor<?xf32>) -> (!z, !z) {
  %a = "tf.Cast"(%x) : (tensor<8xf32>) -> !z
  %0 = "tf.FFT"(%a) : (!z) -> !z
  %b = "tf.Cast"(%y) : (tensor<?xf32>) -> !z
  %1 = "tf.FFT"(%b) : (!z) -> !z
  return %0, %1 : !z, !z
}
