// RUN: tfopt %s -quant-convert-fake-quant-to-qdq -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<2xf32>

// CHECK-LABEL: func @attributes(
// CHECK-NEXT: "quantization.qcast"(%arg0) {{.*}}!quant.uniform<i8:f32, 0.015686274509803921:-64>
// CHECK-NEXT: "quantization.dcast"
func.func @attributes(%x: !t) -> !t {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {min = -1.0 : f32, max = 3.0 : f32} : (!t) -> !t
  return %0 : !t
}

// -----

!t = tensor<2xf32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func @per_channel(
// CHECK-NEXT: !quant.uniform<i8:f32:1, {1.000000e+00:-128,3.9215686274509805E-9}>
func.func @per_channel(%x: !m) -> !m {
  %low = "tf.Const"() {value = dense<[0.0, 1.0e-7]> : !t} : () -> !t
  %top = "tf.Const"() {value = dense<[255.0, -1.0e-7]> : !t} : () -> !t
  %high = "tf.Identity"(%top) : (!t) -> !t
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%x, %low, %high) : (!m, !t, !t) -> !m
  return %0 : !m
}

// -----

!t = tensor<2xf32>

// CHECK-LABEL: func @not_four_bits(
// CHECK-NEXT: "tf.FakeQuant
func.func @not_four_bits(%x: !t) -> !t {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%x) {min = -1.0 : f32, max = 3.0 : f32, num_bits = 4} : (!t) -> !t
  return %0 : !t
}

// -----

!t = tensor<2xf32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func @not_an_unknown_range(
// CHECK-NEXT: "tf.FakeQuant
func.func @not_an_unknown_range(%x: !m, %low: !t, %high: !t) -> !m {
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%x, %low, %high) : (!m, !t, !t) -> !m
  return %0 : !m
}

// -----

!t = tensor<2xf32>
!u = tensor<*xf32>

// CHECK-LABEL: func @unranked(
// CHECK: "tf.FakeQuant
func.func @unranked(%x: !u) -> !u {
  %low = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  %high = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  // expected-error @below {{The input should have known rank for per-channel op.}}
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%x, %low, %high) : (!u, !t, !t) -> !u
  return %0 : !u
}

// -----

!t = tensor<2xf32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func @infinite(
// CHECK: "tf.FakeQuant
func.func @infinite(%x: !m) -> !m {
  %low = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  %high = "tf.Const"() {value = dense<0x7F800000> : !t} : () -> !t
  // expected-error @below {{scale out of expressed type range}}
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%x, %low, %high) : (!m, !t, !t) -> !m
  return %0 : !m
}
