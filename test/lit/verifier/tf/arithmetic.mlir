// Comparisons, reductions and linear algebra.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @equal_shapes(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{operands don't have broadcast-compatible shapes}}
  %0 = "tf.Equal"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xi1>
  return
}

// -----

func.func @to_bool_result(%a: tensor<2xf32>) {
  // expected-error @below {{inferred type(s) 'tensor<i1>' are incompatible with return type(s) of operation 'tensor<2xi1>'}}
  // expected-error @below {{failed to infer returned types}}
  %0 = "tf.ToBool"(%a) : (tensor<2xf32>) -> tensor<2xi1>
  return
}

// -----

func.func @all_axes_rank(%a: tensor<2x3xi1>, %b: tensor<1x1xi32>) {
  // expected-error @below {{dimensions can only be 0D or 1D tensor}}
  %0 = "tf.All"(%a, %b) : (tensor<2x3xi1>, tensor<1x1xi32>) -> tensor<*xi1>
  return
}

// -----

func.func @any_axis(%a: tensor<2x3xi1>) {
  %b = "tf.Const"() {value = dense<[0, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{1-th dimension should be in the range of [-2, 2)}}
  %0 = "tf.Any"(%a, %b) : (tensor<2x3xi1>, tensor<2xi32>) -> tensor<*xi1>
  return
}

// -----

func.func @cumsum_axis_rank(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{requires scalar axis operand}}
  %0 = "tf.Cumsum"(%a, %b) : (tensor<4xf32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @cumprod_axis(%a: tensor<4xf32>) {
  %b = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{axis operand should be within range [-1, 1); actual value: 1}}
  %0 = "tf.Cumprod"(%a, %b) : (tensor<4xf32>, tensor<i32>) -> tensor<4xf32>
  return
}

// -----

func.func @matmul_left_rank(%a: tensor<3xf32>, %b: tensor<3x4xf32>) {
  // expected-error @below {{requires lhs operand to have rank at least two}}
  %0 = "tf.BatchMatMulV2"(%a, %b) : (tensor<3xf32>, tensor<3x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_right_rank(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{requires rhs operand to have rank at least two}}
  %0 = "tf.BatchMatMulV2"(%a, %b) : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_batches_differ(%a: tensor<1x2x3xf32>, %b: tensor<5x3x4xf32>) {
  // expected-error @below {{found mismatching batch dimensions for lhs shape 'tensor<1x2x3xf32>' and rhs shape 'tensor<5x3x4xf32>'}}
  %0 = "tf.BatchMatMul"(%a, %b) : (tensor<1x2x3xf32>, tensor<5x3x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_batches_do_not_broadcast(%a: tensor<6x2x3xf32>, %b: tensor<5x3x4xf32>) {
  // expected-error @below {{found incompatible broadcast batch dimensions for lhs shape 'tensor<6x2x3xf32>' and rhs shape 'tensor<5x3x4xf32>'}}
  %0 = "tf.BatchMatMulV2"(%a, %b) : (tensor<6x2x3xf32>, tensor<5x3x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @matmul_result_rank(%a: tensor<5x2x3xf32>, %b: tensor<3x4xf32>) {
  // expected-error @below {{found invalid output rank, expected 3 but got 2}}
  %0 = "tf.BatchMatMulV2"(%a, %b) : (tensor<5x2x3xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @matmul_result_batch(%a: tensor<5x2x3xf32>, %b: tensor<3x4xf32>) {
  // expected-error @below {{has mismatching input batch dimension 5 and output batch dimension 6}}
  %0 = "tf.BatchMatMulV2"(%a, %b) : (tensor<5x2x3xf32>, tensor<3x4xf32>) -> tensor<6x2x4xf32>
  return
}

// -----

func.func @matmul_result_rows(%a: tensor<3x2xf32>, %b: tensor<3x4xf32>) {
  // expected-error @below {{found invalid output dimension on row, expected 2 but got 3}}
  %0 = "tf.BatchMatMulV2"(%a, %b) {adj_x = true} : (tensor<3x2xf32>, tensor<3x4xf32>) -> tensor<3x4xf32>
  return
}

// -----

func.func @matmul_result_columns(%a: tensor<2x3xf32>, %b: tensor<4x3xf32>) {
  // expected-error @below {{found invalid output dimension on col, expected 4 but got 3}}
  %0 = "tf.BatchMatMulV2"(%a, %b) {adj_y = true} : (tensor<2x3xf32>, tensor<4x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @einsum_operands(%a: tensor<2xf32>, %b: tensor<2xf32>, %c: tensor<2xf32>) {
  // expected-error @below {{must have 1 or 2 operands}}
  %0 = "tf.Einsum"(%a, %b, %c) {equation = "a,a,a->a"}
    : (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @qr_rank(%a: tensor<4xf32>) {
  // expected-error @below {{requires ranked input tensor to be of rank 2 or more}}
  %0:2 = "tf.Qr"(%a) : (tensor<4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

// These are valid.

func.func @equal_of_any_shapes(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  %0 = "tf.NotEqual"(%a, %b) {incompatible_shape_error = false}
    : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xi1>
  return
}

func.func @to_bool(%a: tensor<2xf32>) {
  %0 = "tf.ToBool"(%a) : (tensor<2xf32>) -> tensor<i1>
  return
}

func.func @any(%a: tensor<2x3xi1>) {
  %b = "tf.Const"() {value = dense<[-2, 1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Any"(%a, %b) : (tensor<2x3xi1>, tensor<2xi32>) -> tensor<i1>
  return
}

func.func @cumsum(%a: tensor<4xf32>) {
  %b = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.Cumsum"(%a, %b) : (tensor<4xf32>, tensor<i32>) -> tensor<4xf32>
  return
}

func.func @matmul(%a: tensor<1x3x2xf32>, %b: tensor<5x4x3xf32>) {
  %0 = "tf.BatchMatMulV2"(%a, %b) {adj_x = true, adj_y = true}
    : (tensor<1x3x2xf32>, tensor<5x4x3xf32>) -> tensor<5x2x4xf32>
  return
}

func.func @einsum(%a: tensor<2xf32>) {
  %0 = "tf.Einsum"(%a) {equation = "a->"} : (tensor<2xf32>) -> tensor<f32>
  return
}

func.func @qr(%a: tensor<4x4xf32>) {
  %0:2 = "tf.Qr"(%a) : (tensor<4x4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}
