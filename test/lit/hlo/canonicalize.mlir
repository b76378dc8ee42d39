// RUN: tfopt %s -canonicalize -check-results | FileCheck %s

!A = tensor<2x3xf32>
!V = tensor<3xf32>

// CHECK-LABEL: func @static_shapes_leave_no_shape_ops
// CHECK-NEXT: %[[SPREAD:.*]] = "mhlo.broadcast_in_dim"(%arg1)
// CHECK-NEXT: %[[SUM:.*]] = mhlo.add %arg0, %[[SPREAD]]
// CHECK-NEXT: return %[[SUM]]
func.func @static_shapes_leave_no_shape_ops(%a: !A, %v: !V) -> !A {
  %0 = shape.shape_of %a : !A -> tensor<2xindex>
  %1 = shape.shape_of %v : !V -> tensor<1xindex>
  %2 = shape.cstr_broadcastable %0, %1 : tensor<2xindex>, tensor<1xindex>
  %3 = shape.assuming %2 -> (!A) {
    %4 = shape.broadcast %0, %1 : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    %5 = "mhlo.dynamic_broadcast_in_dim"(%v, %4) <{broadcast_dimensions = dense<1> : tensor<1xi64>}> : (!V, tensor<2xindex>) -> !A
    %6 = mhlo.add %a, %5 : !A
    shape.assuming_yield %6 : !A
  }
  return %3 : !A
}

// CHECK-LABEL: func @computed_shape_becomes_a_type
// CHECK-NEXT: %[[FLAT:.*]] = mhlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<3x2xf32>
// CHECK-NEXT: tensor.cast %[[FLAT]] : tensor<3x2xf32> to tensor<?x?xf32>
func.func @computed_shape_becomes_a_type(%a: !A) -> tensor<?x?xf32> {
  %last = arith.constant -1 : index
  %0 = shape.shape_of %a : !A -> tensor<2xindex>
  %head, %tail = "shape.split_at"(%0, %last) : (tensor<2xindex>, index) -> (!shape.shape, !shape.shape)
  %1 = shape.concat %tail, %head : !shape.shape, !shape.shape -> !shape.shape
  %2 = shape.to_extent_tensor %1 : !shape.shape -> tensor<2xindex>
  %3 = arith.index_cast %2 : tensor<2xindex> to tensor<2xi32>
  %4 = mhlo.dynamic_reshape %a, %3 : (!A, tensor<2xi32>) -> tensor<?x?xf32>
  return %4 : tensor<?x?xf32>
}

// CHECK-LABEL: func @count_becomes_a_constant
// CHECK-NEXT: mhlo.constant dense<3.000000e+00> : tensor<f32>
// CHECK-NEXT: return
func.func @count_becomes_a_constant(%a: !A) -> tensor<f32> {
  %one = arith.constant 1 : index
  %0 = tensor.dim %a, %one : !A
  %1 = arith.index_cast %0 : index to i64
  %2 = tensor.from_elements %1 : tensor<i64>
  %3 = mhlo.convert %2 : (tensor<i64>) -> tensor<f32>
  return %3 : tensor<f32>
}

// CHECK-LABEL: func @constant_start_is_clamped
// CHECK-NEXT: "mhlo.slice"(%arg0) <{limit_indices = dense<3> : tensor<1xi64>, start_indices = dense<1> : tensor<1xi64>
func.func @constant_start_is_clamped(%v: !V) -> tensor<2xf32> {
  %0 = mhlo.constant dense<7> : tensor<i32>
  %1 = "mhlo.dynamic_slice"(%v, %0) <{slice_sizes = dense<2> : tensor<1xi64>}> : (!V, tensor<i32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @constant_bounds
// CHECK: "mhlo.pad"
// CHECK-NEXT: "mhlo.slice"
func.func @constant_bounds(%v: !V, %s: tensor<f32>) -> !V {
  %one = mhlo.constant dense<1> : tensor<1xi32>
  %four = mhlo.constant dense<4> : tensor<1xi32>
  %0 = mhlo.dynamic_pad %v, %s, %one, %one, %one : (!V, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<7xf32>
  %1 = mhlo.real_dynamic_slice %0, %one, %four, %one : (tensor<7xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> !V
  return %1 : !V
}

// CHECK-LABEL: func @moves_that_change_nothing
// CHECK-NEXT: return %arg0
func.func @moves_that_change_nothing(%a: !A) -> !A {
  %0 = mhlo.convert %a : !A
  %1 = mhlo.reshape %0 : (!A) -> tensor<6xf32>
  %2 = mhlo.reshape %1 : (tensor<6xf32>) -> !A
  %3 = "mhlo.transpose"(%2) <{permutation = dense<[1, 0]> : tensor<2xi64>}> : (!A) -> tensor<3x2xf32>
  %4 = "mhlo.transpose"(%3) <{permutation = dense<[1, 0]> : tensor<2xi64>}> : (tensor<3x2xf32>) -> !A
  return %4 : !A
}

// CHECK-LABEL: func @moves_that_keep_only_the_type
// CHECK: "mhlo.broadcast_in_dim"
// CHECK-NEXT: "mhlo.pad"
// CHECK-NEXT: "mhlo.reverse"
func.func @moves_that_keep_only_the_type(%x: tensor<2x2xf32>, %s: tensor<f32>) -> tensor<2x2xf32> {
  %0 = "mhlo.broadcast_in_dim"(%x) <{broadcast_dimensions = dense<[1, 0]> : tensor<2xi64>}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "mhlo.pad"(%0, %s) <{edge_padding_low = dense<1> : tensor<2xi64>, edge_padding_high = dense<-1> : tensor<2xi64>,
      interior_padding = dense<0> : tensor<2xi64>}> : (tensor<2x2xf32>, tensor<f32>) -> tensor<2x2xf32>
  %2 = "mhlo.reverse"(%1) <{dimensions = dense<0> : tensor<1xi64>}> : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// CHECK-LABEL: func private @constraint_that_fails_stays
// CHECK: shape.cstr_eq
func.func private @constraint_that_fails_stays(%a: !A, %v: !V) {
  %0 = shape.shape_of %a : !A -> tensor<2xindex>
  %1 = shape.shape_of %v : !V -> tensor<1xindex>
  %2 = shape.cstr_eq %0, %1 : tensor<2xindex>, tensor<1xindex>
  return
}

// CHECK-LABEL: func @open_results_and_stablehlo_do_not_fold
// CHECK: mhlo.divide
// CHECK-NEXT: stablehlo.add
func.func @open_results_and_stablehlo_do_not_fold() -> tensor<i32> {
  %0 = mhlo.constant dense<0> : tensor<i32>
  %1 = mhlo.divide %0, %0 : tensor<i32>
  %2 = stablehlo.add %0, %0 : tensor<i32>
  %3 = mhlo.add %1, %2 : tensor<i32>
  return %3 : tensor<i32>
}
