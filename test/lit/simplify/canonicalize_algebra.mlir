// RUN: tfopt %s -canonicalize=test-convergence | FileCheck %s

!t = tensor<4xf32>
!b = tensor<4xi1>

// CHECK-LABEL: func @negations_join_sums
// CHECK-SAME: (%[[X:.*]]: {{.*}}, %[[Y:.*]]: tensor<4xf32>)
// CHECK-NEXT: "tf.Sub"(%[[Y]], %[[X]]) {_kept, device = "d"} :
// CHECK-NEXT: "tf.Sub"(%[[Y]], %[[X]]) :
// CHECK-NEXT: "tf.AddV2"(%[[Y]], %[[X]]) :
// CHECK-NEXT: return
func.func @negations_join_sums(%x: !t, %y: !t) -> (!t, !t, !t) {
  %n = "tf.Neg"(%x) {_inner} : (!t) -> !t
  %0 = "tf.AddV2"(%n, %y) {_kept, device = "d", lost} : (!t, !t) -> !t
  %1 = "tf.AddV2"(%y, %n) : (!t, !t) -> !t
  %2 = "tf.Sub"(%y, %n) : (!t, !t) -> !t
  return %0, %1, %2 : !t, !t, !t
}

// CHECK-LABEL: func @square_of_sub_but_not_in_f64
// CHECK-NEXT: "tf.SquaredDifference"
// CHECK-NEXT: "tf.Sub"
// CHECK-NEXT: "tf.Square"
func.func @square_of_sub_but_not_in_f64(%x: !t, %y: !t, %d: tensor<f64>) -> (!t, tensor<f64>) {
  %0 = "tf.Sub"(%x, %y) : (!t, !t) -> !t
  %1 = "tf.Square"(%0) : (!t) -> !t
  %2 = "tf.Sub"(%d, %d) : (tensor<f64>, tensor<f64>) -> tensor<f64>
  %3 = "tf.Square"(%2) : (tensor<f64>) -> tensor<f64>
  return %1, %3 : !t, tensor<f64>
}

// CHECK-LABEL: func @division_by_a_root
// CHECK-SAME: (%[[X:.*]]: {{.*}}, %[[Y:.*]]: tensor<f32>)
// CHECK-NEXT: %[[R:.*]] = "tf.Rsqrt"(%[[Y]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT: "tf.Mul"(%[[X]], %[[R]])
// CHECK-NEXT: %[[S:.*]] = "tf.Rsqrt"(%[[Y]])
// CHECK-NEXT: "tf.MulNoNan"(%[[S]], %[[X]])
func.func @division_by_a_root(%x: !t, %y: tensor<f32>) -> (!t, !t) {
  %r = "tf.Sqrt"(%y) : (tensor<f32>) -> tensor<f32>
  %0 = "tf.Div"(%x, %r) : (!t, tensor<f32>) -> !t
  %1 = "tf.Xdivy"(%x, %r) : (!t, tensor<f32>) -> !t
  return %0, %1 : !t, !t
}

// CHECK-LABEL: func @only_real_div_takes_the_reciprocal
// CHECK-DAG: %[[FOUR:.*]] = "tf.Const"() <{value = dense<4.0
// CHECK-DAG: %[[QUARTER:.*]] = "tf.Const"() <{value = dense<2.5{{0+}}e-01>
// CHECK: "tf.Mul"(%{{.*}}, %[[QUARTER]])
// CHECK-NEXT: "tf.Div"(%{{.*}}, %[[FOUR]])
func.func @only_real_div_takes_the_reciprocal(%x: !t) -> (!t, !t) {
  %c = "tf.Const"() {value = dense<4.0> : tensor<f32>} : () -> tensor<f32>
  %0 = "tf.RealDiv"(%x, %c) : (!t, tensor<f32>) -> !t
  %1 = "tf.Div"(%x, %c) : (!t, tensor<f32>) -> !t
  return %0, %1 : !t, !t
}

// CHECK-LABEL: func @negated_comparisons
// CHECK-NEXT: "tf.NotEqual"({{.*}}) <{incompatible_shape_error = true}>
// CHECK-NEXT: "tf.GreaterEqual"
// CHECK-NEXT: return
func.func @negated_comparisons(%x: !t, %y: !t, %i: tensor<4xi32>, %j: tensor<4xi32>) -> (!b, !b) {
  %e = "tf.Equal"(%x, %y) : (!t, !t) -> !b
  %0 = "tf.LogicalNot"(%e) : (!b) -> !b
  %l = "tf.Less"(%i, %j) : (tensor<4xi32>, tensor<4xi32>) -> !b
  %1 = "tf.LogicalNot"(%l) : (!b) -> !b
  return %0, %1 : !b, !b
}

// CHECK-LABEL: func @clamping_becomes_relu6
// CHECK-NEXT: "tf.Relu6"
// CHECK-NEXT: return
func.func @clamping_becomes_relu6(%x: !t) -> !t {
  %zero = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  %six = arith.constant dense<6.0> : tensor<1xf32>
  %0 = "tf.Minimum"(%x, %six) : (!t, tensor<1xf32>) -> !t
  %1 = "tf.Maximum"(%0, %zero) : (!t, !t) -> !t
  return %1 : !t
}

// CHECK-LABEL: func @maximum_that_is_no_relu
// CHECK-COUNT-3: "tf.Maximum"
func.func @maximum_that_is_no_relu(%x: !t, %i: tensor<i32>) -> (!t, !t, tensor<i32>) {
  %zero = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  %minus = "tf.Const"() {value = dense<-0.0> : !t} : () -> !t
  %int = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Maximum"(%zero, %x) : (!t, !t) -> !t
  %1 = "tf.Maximum"(%x, %minus) : (!t, !t) -> !t
  %2 = "tf.Maximum"(%i, %int) {device = "/gpu:1"} : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %0, %1, %2 : !t, !t, tensor<i32>
}

// CHECK-LABEL: func @bitcast_round_trip
// CHECK-NEXT: return
func.func @bitcast_round_trip(%x: !t) -> !t {
  %0 = "tf.Bitcast"(%x) : (!t) -> tensor<4x4xi8>
  %1 = "tf.Bitcast"(%0) : (tensor<4x4xi8>) -> !t
  return %1 : !t
}

// CHECK-LABEL: func @reshapes
// CHECK-SAME: (%[[X:.*]]: tensor<?xf32>)
// CHECK-NEXT: return %[[X]]
func.func @reshapes(%x: tensor<?xf32>) -> tensor<?xf32> {
  %s = "tf.Const"() {value = dense<[-1, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %own = "tf.Shape"(%x) : (tensor<?xf32>) -> tensor<1xi32>
  %0 = "tf.Reshape"(%x, %s) : (tensor<?xf32>, tensor<2xi32>) -> tensor<*xf32>
  %1 = "tf.Reshape"(%0, %own) : (tensor<*xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

!v = tensor<!tf_type.resource<!t>>
!any = tensor<*x!tf_type.resource>

// CHECK-LABEL: func @reads_skip_a_cast_that_is_only_read
// CHECK-SAME: (%[[V:.*]]: tensor<!tf_type.resource
// CHECK-NEXT: "tf.ReadVariableOp"(%[[V]])
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"
// CHECK-NEXT: "tf.ReadVariableOp"(%[[CAST]])
func.func @reads_skip_a_cast_that_is_only_read(%v: !v) -> (!t, !t, !any) {
  %a = "tf.Cast"(%v) : (!v) -> !any
  %0 = "tf.ReadVariableOp"(%a) : (!any) -> !t
  %b = "tf.Cast"(%v) : (!v) -> !any
  %1 = "tf.ReadVariableOp"(%b) : (!any) -> !t
  return %0, %1, %b : !t, !t, !any
}
