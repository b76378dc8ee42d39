// Ops that read a shape, or give the same elements another.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @shape_rank(%a: tensor<2x3xf32>) {
  // expected-error @below {{requires 1D type for result}}
  %0 = "tf.Shape"(%a) : (tensor<2x3xf32>) -> tensor<1x2xi32>
  return
}

// -----

func.func @shape_length(%a: tensor<2x3xf32>) {
  // expected-error @below {{requires dimension size of result to match rank of operand}}
  %0 = "tf.Shape"(%a) : (tensor<2x3xf32>) -> tensor<3xi32>
  return
}

// -----

func.func @shape_reference(%a: tensor<2x3xf32>) {
  // expected-error @below {{requires int32 or int64 return type for result}}
  %0 = "tf.Shape"(%a) : (tensor<2x3xf32>) -> tensor<2x!tf_type.int32ref>
  return
}

// -----

func.func @shape_n_count(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{requires 2 result(s), got 1 result(s)}}
  %0 = "tf.ShapeN"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<1xi32>
  return
}

// -----

func.func @shape_n_rank(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{requires 1D type for result #1}}
  %0:2 = "tf.ShapeN"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> (tensor<1xi32>, tensor<i32>)
  return
}

// -----

func.func @shape_n_length(%a: tensor<2xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{requires dimension size of result #0 to match rank of operand #0}}
  %0:2 = "tf.ShapeN"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> (tensor<2xi32>, tensor<1xi32>)
  return
}

// -----

func.func @variable_shape_handles(%a: tensor<2x!tf_type.resource>) {
  // expected-error @below {{requires input to have one resource}}
  %0 = "tf.VariableShape"(%a) : (tensor<2x!tf_type.resource>) -> tensor<?xi32>
  return
}

// -----

func.func @variable_shape_subtypes(%a: tensor<!tf_type.resource<tensor<f32>, tensor<i32>>>) {
  // expected-error @below {{requires resource input type to have at most 1 subtype}}
  %0 = "tf.VariableShape"(%a) : (tensor<!tf_type.resource<tensor<f32>, tensor<i32>>>) -> tensor<?xi32>
  return
}

// -----

func.func @variable_shape_length(%a: tensor<!tf_type.resource<tensor<5xf32>>>) {
  // expected-error @below {{requires dimension size of result to match rank of operand}}
  %0 = "tf.VariableShape"(%a) : (tensor<!tf_type.resource<tensor<5xf32>>>) -> tensor<2xi32>
  return
}

// -----

func.func @size_rank(%a: tensor<5xf32>) {
  // expected-error @below {{requires scalar output}}
  %0 = "tf.Size"(%a) : (tensor<5xf32>) -> tensor<1xi32>
  return
}

// -----

func.func @reshape_shape_rank(%a: tensor<6xf32>, %b: tensor<1x2xi32>) {
  // expected-error @below {{requires 'shape' to be rank 1, but got 2}}
  %0 = "tf.Reshape"(%a, %b) : (tensor<6xf32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @reshape_negative(%a: tensor<6xf32>) {
  %b = "tf.Const"() {value = dense<[3, -2]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{requires 'shape' to have dimensions greater than -1, but got -2 at index 1}}
  %0 = "tf.Reshape"(%a, %b) : (tensor<6xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @reshape_two_unknowns(%a: tensor<6xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 2, -1]> : tensor<3xi32>} : () -> tensor<3xi32>
  // expected-error @below {{requires 'shape' to have at most one dynamic dimension, but got multiple dynamic dimensions at indices 0 and 2}}
  %0 = "tf.Reshape"(%a, %b) : (tensor<6xf32>, tensor<3xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @reshape_remainder(%a: tensor<6xf32>) {
  %b = "tf.Const"() {value = dense<[4, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{requires 'tensor' number of elements be a multiple of 4, but got 6}}
  %0 = "tf.Reshape"(%a, %b) : (tensor<6xf32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @reshape_count(%a: tensor<6xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{requires 'output' number of elements to match 'tensor' number of elements, but got 8 and 6}}
  %0 = "tf.Reshape"(%a, %b) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @reshape_result(%a: tensor<6xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{requires 'output' type 'tensor<2x3xf32>' to be cast compatible with expected type 'tensor<3x2xf32>'}}
  %0 = "tf.Reshape"(%a, %b) : (tensor<6xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @bitcast_shape(%a: tensor<3xf32>) {
  // expected-error @below {{output tensor shape shall be equal to input tensor shape}}
  %0 = "tf.Bitcast"(%a) : (tensor<3xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @vec_permute_rank(%a: tensor<i32>) {
  // expected-error @below {{requires input of rank 1 or 2}}
  %0 = "tf.DataFormatVecPermute"(%a) : (tensor<i32>) -> tensor<i32>
  return
}

// -----

func.func @vec_permute_length(%a: tensor<3xi32>) {
  // expected-error @below {{requires 1D input of size 4 or size 2}}
  %0 = "tf.DataFormatVecPermute"(%a) : (tensor<3xi32>) -> tensor<3xi32>
  return
}

// -----

func.func @vec_permute_rows(%a: tensor<3x2xi32>) {
  // expected-error @below {{requires first dimensions of 2D input to be of size 4}}
  %0 = "tf.DataFormatVecPermute"(%a) : (tensor<3x2xi32>) -> tensor<3x2xi32>
  return
}

// -----

func.func @vec_permute_columns(%a: tensor<4x3xi32>) {
  // expected-error @below {{requires second dimensions of 2D input to be of size 2}}
  %0 = "tf.DataFormatVecPermute"(%a) : (tensor<4x3xi32>) -> tensor<4x3xi32>
  return
}

// -----

func.func @squeeze_axis(%a: tensor<1x5xf32>) {
  // expected-error @below {{squeeze dimension 2 not in [-2, 2)}}
  %0 = "tf.Squeeze"(%a) {squeeze_dims = [2]} : (tensor<1x5xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @transpose_order_rank(%a: tensor<2x3xf32>, %b: tensor<1x2xi32>) {
  // expected-error @below {{expected perm to be a 1-D Tensor, got perm of rank 2}}
  %0 = "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<1x2xi32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @transpose_result_rank(%a: tensor<2x3xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{x should be of the same rank with y, got x of rank 2, and y of rank 1}}
  %0 = "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @transpose_order_length(%a: tensor<2x3xf32>, %b: tensor<3xi32>) {
  // expected-error @below {{expected perm to be a 1-D Tensor of size equal to the rank of x, got perm of size 3, and x of rank 2}}
  %0 = "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @transpose_axis(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{perm[0]=2 must be in range [-2, 2)}}
  %0 = "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x2xf32>
  return
}

// -----

func.func @transpose_result(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{requires y.shape[0] (2) to be equal to x.shape[perm[1]] (3)}}
  %0 = "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @invert_permutation_rank(%a: tensor<2x2xi32>) {
  // expected-error @below {{requires input x to be 1-dimensional}}
  %0 = "tf.InvertPermutation"(%a) : (tensor<2x2xi32>) -> tensor<2x2xi32>
  return
}

// -----

func.func @fill_dims(%a: tensor<i32>, %b: tensor<f32>) {
  // expected-error @below {{requires dims to be a 1D tensor}}
  %0 = "tf.Fill"(%a, %b) : (tensor<i32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @fill_value(%a: tensor<2xi32>, %b: tensor<1xf32>) {
  // expected-error @below {{requires value to be a scalar}}
  %0 = "tf.Fill"(%a, %b) : (tensor<2xi32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @random_uniform_shape(%a: tensor<i32>) {
  // expected-error @below {{shape must be 1D tensor}}
  %0 = "tf.RandomUniform"(%a) : (tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @tile_multiples_rank(%a: tensor<2x3xf32>, %b: tensor<1x2xi32>) {
  // expected-error @below {{expected multiples to be rank 1, got rank = 2}}
  %0 = "tf.Tile"(%a, %b) : (tensor<2x3xf32>, tensor<1x2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @tile_multiples_length(%a: tensor<2x3xf32>, %b: tensor<3xi32>) {
  // expected-error @below {{expected size of multiples equal to rank of input, got multiples of size 3, and input of rank 2}}
  %0 = "tf.Tile"(%a, %b) : (tensor<2x3xf32>, tensor<3xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @tile_result_rank(%a: tensor<2x3xf32>, %b: tensor<2xi32>) {
  // expected-error @below {{expected rank of input to equal to rank of output, got input of rank 2, and output of rank 1}}
  %0 = "tf.Tile"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @tile_negative(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() {value = dense<[1, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{expected multiples to be non-negative, got multiples[1] = -1}}
  %0 = "tf.Tile"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  return
}

// -----

func.func @tile_result(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{requires input.shape[1] (3) * 2 to be equal to output.shape[1] (5)}}
  %0 = "tf.Tile"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x5xf32>
  return
}

// -----

func.func @one_hot_axis(%a: tensor<3xi32>, %b: tensor<i32>, %c: tensor<f32>, %d: tensor<f32>) {
  // expected-error @below {{expected axis (2) to be -1 or between [0, 1]}}
  %0 = "tf.OneHot"(%a, %b, %c, %d) {axis = 2}
    : (tensor<3xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @one_hot_unranked_axis(%a: tensor<*xi32>, %b: tensor<i32>, %c: tensor<f32>, %d: tensor<f32>) {
  // expected-error @below {{expected axis (-2) to be -1 or between [0, rank(indices()))}}
  %0 = "tf.OneHot"(%a, %b, %c, %d) {axis = -2}
    : (tensor<*xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @one_hot_depth_rank(%a: tensor<3xi32>, %b: tensor<1xi32>, %c: tensor<f32>, %d: tensor<f32>) {
  // expected-error @below {{requires depth to be a scalar}}
  %0 = "tf.OneHot"(%a, %b, %c, %d)
    : (tensor<3xi32>, tensor<1xi32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @one_hot_on_rank(%a: tensor<3xi32>, %b: tensor<i32>, %c: tensor<1xf32>, %d: tensor<f32>) {
  // expected-error @below {{requires on_value to be a scalar}}
  %0 = "tf.OneHot"(%a, %b, %c, %d)
    : (tensor<3xi32>, tensor<i32>, tensor<1xf32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @one_hot_off_rank(%a: tensor<3xi32>, %b: tensor<i32>, %c: tensor<f32>, %d: tensor<1xf32>) {
  // expected-error @below {{requires off_value to be a scalar}}
  %0 = "tf.OneHot"(%a, %b, %c, %d)
    : (tensor<3xi32>, tensor<i32>, tensor<f32>, tensor<1xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @one_hot_negative_depth(%a: tensor<3xi32>, %c: tensor<f32>, %d: tensor<f32>) {
  %b = "tf.Const"() {value = dense<-4> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{depth must be non-negative, got: -4}}
  %0 = "tf.OneHot"(%a, %b, %c, %d) : (tensor<3xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @band_part_input(%a: tensor<4xf32>, %b: tensor<i32>, %c: tensor<i32>) {
  // expected-error @below {{requires `input` to have rank of at least 2, but found 'tensor<4xf32>'}}
  %0 = "tf.MatrixBandPart"(%a, %b, %c) : (tensor<4xf32>, tensor<i32>, tensor<i32>) -> tensor<4xf32>
  return
}

// -----

func.func @band_part_lower(%a: tensor<4x4xf32>, %b: tensor<1xi32>, %c: tensor<i32>) {
  // expected-error @below {{requires `num_lower` to have 0 dimensions, but found 'tensor<1xi32>'}}
  %0 = "tf.MatrixBandPart"(%a, %b, %c) : (tensor<4x4xf32>, tensor<1xi32>, tensor<i32>) -> tensor<4x4xf32>
  return
}

// -----

func.func @band_part_upper(%a: tensor<4x4xf32>, %b: tensor<i32>, %c: tensor<1xi32>) {
  // expected-error @below {{requires `num_upper` to have 0 dimensions, but found 'tensor<1xi32>'}}
  %0 = "tf.MatrixBandPart"(%a, %b, %c) : (tensor<4x4xf32>, tensor<i32>, tensor<1xi32>) -> tensor<4x4xf32>
  return
}

// -----

// These are valid.

func.func @shape(%a: tensor<2x3xf32>) {
  %0 = "tf.Shape"(%a) : (tensor<2x3xf32>) -> tensor<?xi64>
  return
}

func.func @shape_of_unranked(%a: tensor<*xf32>) {
  // expected-warning @below {{has static shape result for unranked operand}}
  %0 = "tf.Shape"(%a) : (tensor<*xf32>) -> tensor<7xi32>
  return
}

func.func @shape_n(%a: tensor<2xf32>, %b: tensor<*xf32>) {
  %0:2 = "tf.ShapeN"(%a, %b) : (tensor<2xf32>, tensor<*xf32>) -> (tensor<1xi32>, tensor<*xi32>)
  return
}

func.func @variable_shape(%a: tensor<*x!tf_type.resource>) {
  // expected-warning @below {{has static shape result for unranked operand}}
  %0 = "tf.VariableShape"(%a) : (tensor<*x!tf_type.resource>) -> tensor<2xi32>
  return
}

func.func @size(%a: tensor<5xf32>) {
  %0 = "tf.Size"(%a) : (tensor<5xf32>) -> tensor<*xi32>
  return
}

func.func @reshape(%a: tensor<6xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Reshape"(%a, %b) : (tensor<6xf32>, tensor<2xi32>) -> tensor<3x?xf32>
  return
}

func.func @reshape_empty(%a: tensor<0x6xf32>) {
  %b = "tf.Const"() {value = dense<[0, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Reshape"(%a, %b) : (tensor<0x6xf32>, tensor<2xi32>) -> tensor<0x6xf32>
  return
}

func.func @bitcast_narrower(%a: tensor<3xf32>) {
  %0 = "tf.Bitcast"(%a) : (tensor<3xf32>) -> tensor<3x4xi8>
  return
}

func.func @vec_permute(%a: tensor<?x2xi32>) {
  %0 = "tf.DataFormatVecPermute"(%a) : (tensor<?x2xi32>) -> tensor<?x2xi32>
  return
}

func.func @squeeze(%a: tensor<1x5xf32>) {
  %0 = "tf.Squeeze"(%a) {squeeze_dims = [-2]} : (tensor<1x5xf32>) -> tensor<5xf32>
  return
}

func.func @transpose(%a: tensor<2x3xf32>) {
  %b = "tf.Const"() {value = dense<[-1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Transpose"(%a, %b) : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<3x?xf32>
  return
}

func.func @invert_permutation(%a: tensor<?xi32>) {
  %0 = "tf.InvertPermutation"(%a) : (tensor<?xi32>) -> tensor<?xi32>
  return
}

func.func @fill(%a: tensor<*xi32>, %b: tensor<*xf32>) {
  %0 = "tf.Fill"(%a, %b) : (tensor<*xi32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

func.func @random_uniform(%a: tensor<2xi32>) {
  %0 = "tf.RandomUniform"(%a) : (tensor<2xi32>) -> tensor<*xf32>
  return
}

func.func @tile(%a: tensor<?x3xf32>) {
  %b = "tf.Const"() {value = dense<[4, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Tile"(%a, %b) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<9x6xf32>
  return
}

func.func @one_hot(%a: tensor<3xi32>, %c: tensor<f32>, %d: tensor<f32>) {
  %b = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.OneHot"(%a, %b, %c, %d) {axis = 1}
    : (tensor<3xi32>, tensor<i32>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

func.func @band_part(%a: tensor<*xf32>, %b: tensor<*xi32>, %c: tensor<i32>) {
  %0 = "tf.MatrixBandPart"(%a, %b, %c) : (tensor<*xf32>, tensor<*xi32>, tensor<i32>) -> tensor<*xf32>
  return
}
