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

// -----

!b = tensor<2xbf16>

func.func private @callee(!b) -> !b

// CHECK-LABEL: func @calls_and_returns_pass_bf16(
// CHECK: %[[NEG:.*]] = "tf.Neg"({{.*}} -> tensor<2xf32>
// CHECK-NEXT: %[[NARROW:.*]] = "tf.Cast"(%[[NEG]])
// CHECK-NEXT: %[[CALL:.*]] = call @callee(%[[NARROW]])
// CHECK-NEXT: %[[LAST:.*]] = "tf.PartitionedCall"(%[[CALL]]){{.*}} -> tensor<2xbf16>
// CHECK-NEXT: return %[[LAST]]
func.func @calls_and_returns_pass_bf16(%x: !b) -> !b {
  %0 = "tf.Neg"(%x) : (!b) -> !b
  %1 = call @callee(%0) : (!b) -> !b
  %2 = "tf.PartitionedCall"(%1) {f = @callee} : (!b) -> !b
  return %2 : !b
}

// CHECK-LABEL: func @edges_of_a_graph_stay_bf16(
// CHECK: "tf.Neg"({{.*}} -> tensor<2xf32>
// CHECK: tf_executor.yield {{.*}} : tensor<2xbf16>
func.func @edges_of_a_graph_stay_bf16(%x: !b) -> !b {
  %0 = tf_executor.graph {
    %1:2 = tf_executor.island wraps "tf.Neg"(%x) : (!b) -> !b
    tf_executor.fetch %1#0 : !b
  }
  return %0 : !b
}

// CHECK-LABEL: func @loops_carry_bf16(
// CHECK: "tf.Neg"({{.*}} -> tensor<2xf32>
// CHECK: "tf.Yield"({{.*}}) : (tensor<2xbf16>)
func.func @loops_carry_bf16(%x: !b, %more: tensor<i1>) -> !b {
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !b):
    "tf.Yield"(%more) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !b):
    %1 = "tf.Neg"(%a) : (!b) -> !b
    "tf.Yield"(%1) : (!b) -> ()
  }) {is_stateless = true} : (!b) -> !b
  return %0 : !b
}
