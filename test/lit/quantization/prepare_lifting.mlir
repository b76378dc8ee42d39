// RUN: tfopt %s -split-input-file -verify-diagnostics -quant-prepare-lifting | FileCheck %s --check-prefixes=CHECK,TF
// RUN: tfopt %s -split-input-file -verify-diagnostics -quant-prepare-lifting=target-opset=XLA | FileCheck %s --check-prefixes=CHECK,XLA

!t = tensor<2xf32>
!image = tensor<1x2x2x2xf32>
!filter = tensor<1x1x2x2xf32>
!u = tensor<*xf32>

// CHECK-LABEL: func @batch_norm(
// CHECK-DAG: %[[W:[^ ]+]] = {{.*}}dense<6.000000e+00>
// CHECK-DAG: %[[B:[^ ]+]] = {{.*}}dense<-2.000000e+00>
// CHECK: %[[CONV:.*]] = "tf.Conv2D"(%arg0, %[[W]])
// CHECK-NEXT: "tf.BiasAdd"(%[[CONV]], %[[B]])
// CHECK-NEXT: return
func.func @batch_norm(%x: !image) -> !image {
  %w = "tf.Const"() {value = dense<2.0> : !filter} : () -> !filter
  %three = "tf.Const"() {value = dense<3.0> : !t} : () -> !t
  %one = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME", data_format = "NHWC"} : (!image, !filter) -> !image
  %r:6 = "tf.FusedBatchNormV3"(%0, %three, %one, %one, %one) {is_training = false, epsilon = 0.0 : f32} : (!image, !t, !t, !t, !t) -> (!image, !u, !u, !u, !u, !u)
  return %r#0 : !image
}

// -----

!t = tensor<2xf32>
!image = tensor<1x2x2x2xf32>
!u = tensor<*xf32>

// CHECK-LABEL: func @not_in_training(
// CHECK: "tf.FusedBatchNormV3"
func.func @not_in_training(%x: !image) -> !image {
  %three = "tf.Const"() {value = dense<3.0> : !t} : () -> !t
  %one = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  %r:6 = "tf.FusedBatchNormV3"(%x, %three, %one, %one, %one) {is_training = true} : (!image, !t, !t, !t, !t) -> (!image, !u, !u, !u, !u, !u)
  return %r#0 : !image
}

// -----

!t = tensor<2xf32>
!image = tensor<1x2x2x2xf32>
!u = tensor<*xf32>

// CHECK-LABEL: func @not_with_channels_first(
// CHECK: "tf.FusedBatchNormV3"
func.func @not_with_channels_first(%x: !image) -> !image {
  %three = "tf.Const"() {value = dense<3.0> : !t} : () -> !t
  %one = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  %r:6 = "tf.FusedBatchNormV3"(%x, %three, %one, %one, %one) {is_training = false, data_format = "NCHW"} : (!image, !t, !t, !t, !t) -> (!image, !u, !u, !u, !u, !u)
  return %r#0 : !image
}

// -----

!t = tensor<2xf32>
!u = tensor<*xf32>

func.func @mismatched(%x: tensor<1x2x2x3xf32>) -> tensor<1x2x2x3xf32> {
  %three = "tf.Const"() {value = dense<3.0> : !t} : () -> !t
  %one = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  // expected-error @below {{non-broadcastable operands}}
  %r:6 = "tf.FusedBatchNormV3"(%x, %three, %one, %one, %one) {is_training = false} : (tensor<1x2x2x3xf32>, !t, !t, !t, !t) -> (tensor<1x2x2x3xf32>, !u, !u, !u, !u, !u)
  return %r#0 : tensor<1x2x2x3xf32>
}

// -----

!t = tensor<2xf32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func @difference(
// CHECK: %[[PRODUCT:.*]] = "tf.MatMul"
// CHECK-NEXT: "tf.BiasAdd"(%[[PRODUCT]],
// CHECK-NEXT: return
func.func @difference(%x: !m) -> !m {
  %w = "tf.Const"() {value = dense<2.0> : !m} : () -> !m
  %three = "tf.Const"() {value = dense<3.0> : !t} : () -> !t
  %one = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  %0 = "tf.MatMul"(%x, %w) {transpose_b = false} : (!m, !m) -> !m
  %1 = "tf.Sub"(%0, %one) : (!m, !t) -> !m
  %2 = "tf.Mul"(%1, %three) : (!m, !t) -> !m
  return %2 : !m
}

// -----

!t = tensor<2xf32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func @not_transposed_weights(
// CHECK: "tf.MatMul"
// CHECK-NEXT: "tf.Mul"
func.func @not_transposed_weights(%x: !m, %w: !m) -> !m {
  %three = "tf.Const"() {value = dense<3.0> : !t} : () -> !t
  %0 = "tf.MatMul"(%x, %w) {transpose_b = true} : (!m, !m) -> !m
  %1 = "tf.Mul"(%0, %three) : (!m, !t) -> !m
  return %1 : !m
}

// -----

!t = tensor<2xf32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func @quantized_weights(
// CHECK: "quantization.qcast"{{.*}}!quant.uniform<i8:f32:1, {1.000000e+00,1.500000e+00}>
func.func @quantized_weights(%x: !m, %f: !m) -> !m {
  %k = "tf.Const"() {value = dense<[2.0, 3.0]> : !t} : () -> !t
  %q = "quantization.qcast"(%f) : (!m) -> tensor<2x2x!quant.uniform<i8:f32, 0.5>>
  %w = "quantization.dcast"(%q) : (tensor<2x2x!quant.uniform<i8:f32, 0.5>>) -> !m
  %0 = "tf.MatMul"(%x, %w) {transpose_b = false} : (!m, !m) -> !m
  %1 = "tf.Mul"(%0, %k) : (!m, !t) -> !m
  return %1 : !m
}

// -----

!m = tensor<2x2xf32>
!s = tensor<f32>

// CHECK-LABEL: func @large_weights_fold(
// CHECK-NEXT: dense<2.000000e+00> : tensor<2x50000xf32>
// CHECK-NEXT: "tf.MatMul"
func.func @large_weights_fold(%x: !m) -> tensor<2x50000xf32> {
  %two = "tf.Const"() {value = dense<2.0> : !s} : () -> !s
  %shape = "tf.Const"() {value = dense<[2, 50000]> : tensor<2xi32>} : () -> tensor<2xi32>
  %w = "tf.BroadcastTo"(%two, %shape) : (!s, tensor<2xi32>) -> tensor<2x50000xf32>
  %0 = "tf.MatMul"(%x, %w) : (!m, tensor<2x50000xf32>) -> tensor<2x50000xf32>
  return %0 : tensor<2x50000xf32>
}

// -----

!m = tensor<2x2xf32>

// CHECK-LABEL: func @einsum(
// TF: %[[RIGHT:.*]] = "tf.Transpose"(%arg1,
// TF-NEXT: "tf.BatchMatMulV2"(%arg0, %[[RIGHT]])
// XLA-NEXT: "tf.Einsum"
func.func @einsum(%x: !m, %y: !m) -> !m {
  %0 = "tf.Einsum"(%x, %y) {equation = "ab,cb->ac"} : (!m, !m) -> !m
  return %0 : !m
}

// -----

!t = tensor<2xf32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func @not_a_diagonal(
// CHECK-NEXT: "tf.Einsum"
func.func @not_a_diagonal(%x: !m) -> !t {
  %0 = "tf.Einsum"(%x) {equation = "aa->a"} : (!m) -> !t
  return %0 : !t
}

// -----

!t = tensor<2xf32>

// CHECK-LABEL: func @clean_up(
// CHECK-NEXT: "tf.Identity"(%arg0)
// CHECK-NEXT: return
func.func @clean_up(%x: !t) -> !t {
  %0 = "tf.CheckNumerics"(%x) {message = ""} : (!t) -> !t
  %1 = "tf.StopGradient"(%0) : (!t) -> !t
  %2 = "tf.Identity"(%1) : (!t) -> !t
  %3 = "tf.Identity"(%2) : (!t) -> !t
  return %3 : !t
}

// -----

!m = tensor<2x2xf32>
!q = tensor<2x2x!quant.uniform<i8:f32, 0.5>>

// CHECK-LABEL: func @not_a_factor_that_no_scale_can_follow(
// CHECK: "tf.MatMul"
// CHECK-NEXT: "tf.Mul"
func.func @not_a_factor_that_no_scale_can_follow(%x: !m, %f: !m) -> !m {
  %k = "tf.Const"() {value = dense<[0.0, -3.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %q = "quantization.qcast"(%f) : (!m) -> !q
  %w = "quantization.dcast"(%q) : (!q) -> !m
  %0 = "tf.MatMul"(%x, %w) {transpose_b = false} : (!m, !m) -> !m
  %1 = "tf.Mul"(%0, %k) : (!m, tensor<2xf32>) -> !m
  return %1 : !m
}
