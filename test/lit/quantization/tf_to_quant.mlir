// RUN: tfopt %s -tf-to-quant -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<2xf32>
!s = tensor<f32>

// CHECK-LABEL: func @four_bits(
// CHECK: %[[FAKE:.*]] = "tf.FakeQuant
// CHECK-NEXT: "quantfork.qcast"(%[[FAKE]]) {{.*}}!quant.uniform<i4:f32, 2.000000e-01:-8>
// CHECK-NEXT: %[[BACK:.*]] = "quantfork.dcast"
// CHECK-NEXT: return %[[BACK]]
func.func @four_bits(%x: !t) -> !t {
  %low = "tf.Const"() {value = dense<2.0> : !s} : () -> !s
  %top = "tf.Const"() {value = dense<5.0> : !s} : () -> !s
  %high = "tf.Identity"(%top) : (!s) -> !s
  %0 = "tf.FakeQuantWithMinMaxVars"(%x, %low, %high) {num_bits = 4} : (!t, !s, !s) -> !t
  return %0 : !t
}

// -----

!t = tensor<2xf32>
!s = tensor<f32>

// CHECK-LABEL: func @narrow(
// CHECK: !quant.uniform<i16<-32767:32767>:f32,
func.func @narrow(%x: !t) -> !t {
  %low = "tf.Const"() {value = dense<-1.0> : !s} : () -> !s
  %high = "tf.Const"() {value = dense<1.0> : !s} : () -> !s
  %0 = "tf.FakeQuantWithMinMaxVars"(%x, %low, %high) {num_bits = 9, narrow_range = true} : (!t, !s, !s) -> !t
  return %0 : !t
}

// -----

!t = tensor<2xf32>
!s = tensor<f32>

// CHECK-LABEL: func @not_two_uses(
// CHECK: "tf.FakeQuant
// CHECK-NEXT: "tf.Mul"
func.func @not_two_uses(%x: !t) -> !t {
  %low = "tf.Const"() {value = dense<-1.0> : !s} : () -> !s
  %high = "tf.Const"() {value = dense<1.0> : !s} : () -> !s
  %0 = "tf.FakeQuantWithMinMaxVars"(%x, %low, %high) : (!t, !s, !s) -> !t
  %1 = "tf.Mul"(%0, %0) : (!t, !t) -> !t
  return %1 : !t
}
