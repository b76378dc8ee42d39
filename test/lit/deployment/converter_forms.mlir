// RUN: tfopt %s -tf-prepare-for-converters -check-results | FileCheck %s

// CHECK-LABEL: func @gelu
// CHECK: %[[ROOT:.*]] = "tf.Const"() <{value = dense<0.707
// CHECK: %[[SCALED:.*]] = "tf.Mul"(%arg0, %[[ROOT]])
// CHECK-NEXT: %[[ERF:.*]] = "tf.Erf"(%[[SCALED]])
// CHECK-NEXT: "tf.AddV2"(%[[ERF]],
func.func @gelu(%x: tensor<8xf32>) -> tensor<8xf32> {
  %half = "tf.Const"() {value = dense<0.5> : tensor<f32>} : () -> tensor<f32>
  %root = "tf.Const"() {value = dense<0.70710677> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.Mul"(%half, %x) : (tensor<f32>, tensor<8xf32>) -> tensor<8xf32>
  %1 = "tf.Neg"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  %2 = "tf.Mul"(%1, %root) : (tensor<8xf32>, tensor<f32>) -> tensor<8xf32>
  %3 = "tf.Erfc"(%2) : (tensor<8xf32>) -> tensor<8xf32>
  %4 = "tf.Mul"(%0, %3) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %4 : tensor<8xf32>
}

// CHECK-LABEL: func @a_magnified_tail_is_a_series
// CHECK-NOT: tf.Erf
// CHECK: "tf.SelectV2"
func.func @a_magnified_tail_is_a_series(%x: tensor<8xf32>, %gain: tensor<8xf32>) -> tensor<8xf32> {
  %0 = "tf.Erfc"(%x) : (tensor<8xf32>) -> tensor<8xf32>
  %1 = "tf.Mul"(%0, %gain) : (tensor<8xf32>, tensor<8xf32>) -> tensor<8xf32>
  return %1 : tensor<8xf32>
}

// CHECK-LABEL: func @keeps_erfc_in_f64
// CHECK-NEXT: "tf.Erfc"
func.func @keeps_erfc_in_f64(%x: tensor<8xf64>) -> tensor<8xf64> {
  %0 = "tf.Erfc"(%x) : (tensor<8xf64>) -> tensor<8xf64>
  return %0 : tensor<8xf64>
}

// CHECK-LABEL: func @ensure_shape
// CHECK-NEXT: return %arg0
func.func @ensure_shape(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.EnsureShape"(%x) {shape = #tf_type.shape<2>} : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @static_element_shape
// CHECK: %[[SHAPE:.*]] = "tf.Const"() <{value = dense<[2, 3]>
// CHECK: "tf.TensorListFromTensor"(%arg0, %[[SHAPE]])
func.func @static_element_shape(%x: tensor<4x2x3xf32>) -> tensor<4x2x3xf32> {
  %any = "tf.Const"() {value = dense<[-1, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.TensorListFromTensor"(%x, %any) : (tensor<4x2x3xf32>, tensor<2xi32>) -> tensor<!tf_type.variant<tensor<2x3xf32>>>
  %1 = "tf.TensorListStack"(%0, %any) : (tensor<!tf_type.variant<tensor<2x3xf32>>>, tensor<2xi32>) -> tensor<4x2x3xf32>
  return %1 : tensor<4x2x3xf32>
}

// CHECK-LABEL: func @keeps_an_unknown_element_shape
// CHECK: %[[SHAPE:.*]] = "tf.Const"() <{value = dense<[-1, 3]>
// CHECK: "tf.TensorListFromTensor"(%arg0, %[[SHAPE]])
func.func @keeps_an_unknown_element_shape(%x: tensor<4x?x3xf32>) -> tensor<4x?x3xf32> {
  %any = "tf.Const"() {value = dense<[-1, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.TensorListFromTensor"(%x, %any) : (tensor<4x?x3xf32>, tensor<2xi32>) -> tensor<!tf_type.variant<tensor<?x3xf32>>>
  %1 = "tf.TensorListStack"(%0, %any) : (tensor<!tf_type.variant<tensor<?x3xf32>>>, tensor<2xi32>) -> tensor<4x?x3xf32>
  return %1 : tensor<4x?x3xf32>
}

// CHECK-LABEL: func @loop
// CHECK: %[[LOOP:.*]]:3 = "tf.WhileRegion"(%{{.*}}, %{{.*}}, %{{.*}}) <{is_stateless = true
// CHECK-NOT: _lower_using_switch_merge
// CHECK: return %[[LOOP]]#2
func.func @loop() -> tensor<i32> {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %nine = "tf.Const"() {value = dense<9> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.WhileRegion"(%one) ({
  ^bb0(%n: tensor<i32>):
    %go = "tf.Less"(%n, %nine) : (tensor<i32>, tensor<i32>) -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%n: tensor<i32>):
    %next = "tf.AddV2"(%n, %n) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    "tf.Yield"(%next) : (tensor<i32>) -> ()
  }) {is_stateless = false, _lower_using_switch_merge = true} : (tensor<i32>) -> tensor<i32>
  return %0 : tensor<i32>
}

// CHECK-LABEL: func @a_branch_that_draws_has_state
// CHECK: "tf.IfRegion"(%arg0) <{is_stateless = false}>
func.func @a_branch_that_draws_has_state(%p: tensor<i1>, %x: tensor<2xf32>) -> tensor<2xf32> {
  %shape = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.IfRegion"(%p) ({
    %1 = "tf.RandomUniform"(%shape) : (tensor<1xi32>) -> tensor<2xf32>
    "tf.Yield"(%1) : (tensor<2xf32>) -> ()
  }, {
    "tf.Yield"(%x) : (tensor<2xf32>) -> ()
  }) {is_stateless = false} : (tensor<i1>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
