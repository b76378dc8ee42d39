// Rewrites that TensorFlow makes although they change the result.
// RUN: tfopt %s -canonicalize=test-convergence | FileCheck %s

!s = tensor<f32>
!t = tensor<4xf32>

// CHECK-LABEL: func @bounds_that_broadcast
// CHECK: "tf.Maximum"
// CHECK-NEXT: "tf.Minimum"
// CHECK-NEXT: "tf.Relu"(
func.func @bounds_that_broadcast(%x: !s, %y: tensor<?xf32>) -> (!t, !t) {
  %zero = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  %six = "tf.Const"() {value = dense<6.0> : !t} : () -> !t
  %0 = "tf.Maximum"(%x, %zero) : (!s, !t) -> !t
  %1 = "tf.Minimum"(%y, %six) : (tensor<?xf32>, !t) -> !t
  %2 = "tf.Relu"(%1) : (!t) -> !t
  return %0, %2 : !t, !t
}

// CHECK-LABEL: func @bitcasts_through_three_widths
// CHECK-COUNT-2: "tf.Bitcast"
func.func @bitcasts_through_three_widths(%x: tensor<i64>) -> tensor<2x4xi8> {
  %0 = "tf.Bitcast"(%x) : (tensor<i64>) -> tensor<2xi32>
  %1 = "tf.Bitcast"(%0) : (tensor<2xi32>) -> tensor<2x4xi8>
  return %1 : tensor<2x4xi8>
}

// CHECK-LABEL: func @zeros_of_another_shape_or_both_signs
// CHECK: "tf.MulNoNan"
// CHECK-NEXT: "tf.DivNoNan"
func.func @zeros_of_another_shape_or_both_signs(%x: !t) -> (!t, !t) {
  %zero = "tf.Const"() {value = dense<0.0> : !s} : () -> !s
  %both = "tf.Const"() {value = dense<[0.0, -0.0, 0.0, 0.0]> : !t} : () -> !t
  %0 = "tf.MulNoNan"(%x, %zero) : (!t, !s) -> !t
  %1 = "tf.DivNoNan"(%x, %both) : (!t, !t) -> !t
  return %0, %1 : !t, !t
}

// CHECK-LABEL: func @array_that_may_be_empty
// CHECK-NEXT: "tf.ToBool"
func.func @array_that_may_be_empty(%x: tensor<2x?xf32>) -> tensor<i1> {
  %0 = "tf.ToBool"(%x) : (tensor<2x?xf32>) -> tensor<i1>
  return %0 : tensor<i1>
}

!m = tensor<2x2xcomplex<f32>>

// CHECK-LABEL: func @adjoint_is_no_transpose
// CHECK-NEXT: "tf.BatchMatMulV2"
func.func @adjoint_is_no_transpose(%x: !m) -> !m {
  %0 = "tf.BatchMatMulV2"(%x, %x) {adj_y = true} : (!m, !m) -> !m
  return %0 : !m
}

// CHECK-LABEL: func @no_neutral_on_the_left_of_sub
// CHECK-NOT: "tf.Pack"
// CHECK: return
func.func @no_neutral_on_the_left_of_sub(%s: !s, %p: tensor<1xf32>) -> tensor<3xf32> {
  %axis = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Sub"(%s, %p) : (!s, tensor<1xf32>) -> tensor<1xf32>
  %1 = "tf.ConcatV2"(%0, %0, %p, %axis) : (tensor<1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<i32>) -> tensor<3xf32>
  return %1 : tensor<3xf32>
}

func.func private @yes()
func.func private @writes() {
  "tf.Launch"() : () -> ()
  return
}

// CHECK-LABEL: func @vector_condition_is_true
// CHECK-NEXT: "tf.StatefulPartitionedCall"() {{.*}} f = @yes
func.func @vector_condition_is_true() {
  %c = "tf.Const"() {value = dense<false> : tensor<1xi1>} : () -> tensor<1xi1>
  "tf.If"(%c) {then_branch = @yes, else_branch = @writes, is_stateless = false} : (tensor<1xi1>) -> ()
  return
}

// CHECK-LABEL: func @case_keeps_side_effects
// CHECK-NEXT: "tf.StatefulPartitionedCall"() {{.*}} f = @writes
func.func @case_keeps_side_effects() {
  %c = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  "tf.Case"(%c) {branches = [@yes, @writes], is_stateless = false} : (tensor<i32>) -> ()
  return
}

// CHECK-LABEL: func @invariant_that_stays_is_still_forwarded
// CHECK: ^bb0(%[[A:.*]]: tensor<4xf32>):
// CHECK-NEXT: "tf.Yield"(%{{.*}}, %[[A]])
func.func @invariant_that_stays_is_still_forwarded(%x: !t, %p: tensor<i1>) -> tensor<*xf32> {
  %0 = "tf.WhileRegion"(%x) ({
  ^bb0(%a: !t):
    "tf.Yield"(%p, %a) : (tensor<i1>, !t) -> ()
  }, {
  ^bb0(%a: !t):
    "tf.Yield"(%a) : (!t) -> ()
  }) {is_stateless = false} : (!t) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
