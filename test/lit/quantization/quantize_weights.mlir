// RUN: tfopt %s -quant-quantize-weights -split-input-file -verify-diagnostics | FileCheck %s
// RUN: tfopt %s -quant-quantize-weights -inline -canonicalize -split-input-file | FileCheck %s --check-prefix=LATER

!m = tensor<2x2xf32>

// CHECK-LABEL: func @halves_round_away_from_zero(
// CHECK-NEXT: %[[Q:.*]] = "tf.Const"() <{value = dense<{{\[}}[127, 1], [-3, 0]]> : tensor<2x2xi8>}>
// CHECK-NEXT: %[[HIDDEN:.*]] = "tf.Identity"(%[[Q]])
// CHECK-NEXT: "tf.PartitionedCall"(%[[HIDDEN]]) {{.*}}@composite_dequantize_uniform}
// CHECK: func private @composite_dequantize_uniform(
// CHECK-NEXT: dense<2.000000e+00>
// CHECK-NEXT: "tf.Cast"
// CHECK-NEXT: "tf.Mul"
func.func @halves_round_away_from_zero(%x: !m) -> !m {
  %w = "tf.Const"() {value = dense<[[254.0, 1.0], [-5.0, 0.9]]> : !m} : () -> !m
  %0 = "tf.MatMul"(%x, %w) : (!m, !m) -> !m
  return %0 : !m
}

// -----

!m = tensor<2x2xf32>

// CHECK-LABEL: func @zeros_through_a_call(
// CHECK-NEXT: dense<0> : tensor<2x2xi8>
func.func @zeros_through_a_call(%x: !m) -> !m {
  %w = "tf.Const"() {value = dense<0.0> : !m} : () -> !m
  %0 = "tf.PartitionedCall"(%x, %w) {f = @f} : (!m, !m) -> !m
  return %0 : !m
}

func.func @f(%x: !m, %w: !m) -> !m {
  %0 = "tf.MatMul"(%x, %w) : (!m, !m) -> !m
  return %0 : !m
}

// -----

!m = tensor<2x2xf32>

// CHECK-LABEL: func @not_a_bias(
// CHECK-NEXT: dense<2.000000e+00>
func.func @not_a_bias(%x: !m) -> !m {
  %w = "tf.Const"() {value = dense<2.0> : !m} : () -> !m
  %0 = "tf.AddV2"(%x, %w) : (!m, !m) -> !m
  return %0 : !m
}

// -----

!m = tensor<2x2xf32>

// CHECK-LABEL: func @not_a_nan(
// CHECK-NEXT: 0x7FC00000
func.func @not_a_nan(%x: !m) -> !m {
  %w = "tf.Const"() {value = dense<[[1.0, 0x7FC00000], [0.0, 0.0]]> : !m} : () -> !m
  %0 = "tf.MatMul"(%x, %w) : (!m, !m) -> !m
  return %0 : !m
}

// -----

!m = tensor<2x2xf32>

// CHECK-LABEL: func @not_an_infinity(
// CHECK-NEXT: 0x7F800000
func.func @not_an_infinity(%x: !m) -> !m {
  %w = "tf.Const"() {value = dense<0x7F800000> : !m} : () -> !m
  %0 = "tf.MatMul"(%x, %w) : (!m, !m) -> !m
  return %0 : !m
}

// -----

!m = tensor<2x2xf32>

// LATER-LABEL: func @stays_small_when_simplified
// LATER: "tf.Identity"{{.*}} -> tensor<2x2xi8>
func.func @stays_small_when_simplified(%x: !m) -> !m {
  %w = "tf.Const"() {value = dense<3.0> : !m} : () -> !m
  %0 = "tf.MatMul"(%x, %w) : (!m, !m) -> !m
  return %0 : !m
}
