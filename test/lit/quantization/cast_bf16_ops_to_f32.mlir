// RUN: tfopt %s -quant-cast-bf16-ops-to-f32 -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<2xf32>
!b = tensor<2xbf16>

// CHECK-LABEL: func @computes_in_f32(
// CHECK-NEXT: "tf.Const"{{.*}} -> tensor<2xf32>
// CHECK-NEXT: "tf.Mul"(%arg0, {{.*}} -> tensor<2xf32>
// CHECK-NEXT: return
func.func @computes_in_f32(%x: !t) -> !t {
  %c = "tf.Const"() {value = dense<3.0> : !b} : () -> !b
  %0 = "tf.Cast"(%x) : (!t) -> !b
  %1 = "tf.Mul"(%0, %c) : (!b, !b) -> !b
  %2 = "tf.Cast"(%1) : (!b) -> !t
  return %2 : !t
}

// -----

!t = tensor<2xf32>

// CHECK-LABEL: func @rounding_to_integers_stays(
// CHECK-NEXT: "tf.Cast"
// CHECK-NEXT: "tf.Cast"
func.func @rounding_to_integers_stays(%x: !t) -> !t {
  %0 = "tf.Cast"(%x) : (!t) -> tensor<2xi32>
  %1 = "tf.Cast"(%0) : (tensor<2xi32>) -> !t
  return %1 : !t
}
