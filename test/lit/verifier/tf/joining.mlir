// Ops that join tensors, or split one into several.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @concat_axis_rank(%a: tensor<1x1xi32>, %b: tensor<2xf32>, %c: tensor<2xf32>) {
  // expected-error @below {{requires axis to be of scalar type (or vector type for older versions)}}
  %0 = "tf.Concat"(%a, %b, %c) : (tensor<1x1xi32>, tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @concat_ranks(%a: tensor<2xf32>, %b: tensor<2x1xf32>, %c: tensor<i32>) {
  // expected-error @below {{operand type 'tensor<2x1xf32>' is not compatible with preceding operands; expected rank: 1}}
  %0 = "tf.ConcatV2"(%a, %b, %c) : (tensor<2xf32>, tensor<2x1xf32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @concat_two_axes_differ(%a: tensor<2x3xf32>, %b: tensor<4x5xf32>, %c: tensor<i32>) {
  // expected-error @below {{operand type 'tensor<4x5xf32>' is not compatible with preceding operands; expected dimension at index 1: 3}}
  %0 = "tf.ConcatV2"(%a, %b, %c) : (tensor<2x3xf32>, tensor<4x5xf32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @concat_offset_one_shape(%a: tensor<i32>, %b: tensor<2xi32>) {
  // expected-error @below {{requires N to be at least 2, got 1}}
  %0 = "tf.ConcatOffset"(%a, %b) : (tensor<i32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @concat_offset_count(%a: tensor<i32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @below {{requires sizes of shapes and offsets to be the same, got sizes 2 and 1}}
  %0 = "tf.ConcatOffset"(%a, %b, %c) : (tensor<i32>, tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @concat_offset_axis_rank(%a: tensor<1xi32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @below {{requires concat_dim to be a scalar, got tensor of rank 1}}
  %0:2 = "tf.ConcatOffset"(%a, %b, %c)
    : (tensor<1xi32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>, tensor<2xi32>)
  return
}

// -----

func.func @concat_offset_result(%a: tensor<i32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @below {{requires operand and result 1 to have compatible shapes}}
  %0:2 = "tf.ConcatOffset"(%a, %b, %c)
    : (tensor<i32>, tensor<2xi32>, tensor<2xi32>) -> (tensor<2xi32>, tensor<3xi32>)
  return
}

// -----

func.func @concat_offset_shape_rank(%a: tensor<i32>, %b: tensor<2xi32>, %c: tensor<2x1xi32>) {
  // expected-error @below {{requires shape tensor operand 1 to be of rank 1, got tensor of rank 2}}
  %0:2 = "tf.ConcatOffset"(%a, %b, %c)
    : (tensor<i32>, tensor<2xi32>, tensor<2x1xi32>) -> (tensor<2xi32>, tensor<2x1xi32>)
  return
}

// -----

func.func @concat_offset_lengths(%a: tensor<i32>, %b: tensor<2xi32>, %c: tensor<3xi32>) {
  // expected-error @below {{requires shape tensor (rank 1) operand 1 to be of length 2, got tensor (rank 1) of length 3}}
  %0:2 = "tf.ConcatOffset"(%a, %b, %c)
    : (tensor<i32>, tensor<2xi32>, tensor<3xi32>) -> (tensor<2xi32>, tensor<3xi32>)
  return
}

// -----

func.func @pack_sizes(%a: tensor<?xf32>, %b: tensor<2xf32>, %c: tensor<3xf32>) {
  // expected-error @below {{operand type 'tensor<3xf32>' is not compatible with preceding operands; expected dimension at index 0: 2}}
  %0 = "tf.Pack"(%a, %b, %c) : (tensor<?xf32>, tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @pack_axis(%a: tensor<*xf32>, %b: tensor<2xf32>) {
  // expected-error @below {{attribute 'axis' should be within range [-2, 2); actual value: 2}}
  %0 = "tf.Pack"(%a, %b) {axis = 2} : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @unpack_axis(%a: tensor<2xf32>) {
  // expected-error @below {{axis attribute must be in the range of [-1, 1)}}
  %0:2 = "tf.Unpack"(%a) {axis = 1} : (tensor<2xf32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @unpack_count(%a: tensor<3xf32>) {
  // expected-error @below {{result count must be equal to 3}}
  %0:2 = "tf.Unpack"(%a) : (tensor<3xf32>) -> (tensor<f32>, tensor<f32>)
  return
}

// -----

func.func @split_axis_rank(%a: tensor<1xi32>, %b: tensor<4xf32>) {
  // expected-error @below {{split dimension should be an integer scalar tensor}}
  %0:2 = "tf.Split"(%a, %b) : (tensor<1xi32>, tensor<4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @split_scalar(%a: tensor<i32>, %b: tensor<f32>) {
  // expected-error @below {{cannot split scalar input tensor}}
  %0:2 = "tf.Split"(%a, %b) : (tensor<i32>, tensor<f32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @split_axis(%b: tensor<4xf32>) {
  %a = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{split dimension must be in range [-1, 1)}}
  %0:2 = "tf.Split"(%a, %b) : (tensor<i32>, tensor<4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @split_remainder(%b: tensor<4x5xf32>) {
  %a = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{dimension #1 not divisible by the number of result tensors}}
  %0:2 = "tf.Split"(%a, %b) : (tensor<i32>, tensor<4x5xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @split_v_count(%a: tensor<6xf32>, %b: tensor<3xi32>) {
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{split sizes should be a 1D tensor of 2 elements}}
  %0:2 = "tf.SplitV"(%a, %b, %c)
    : (tensor<6xf32>, tensor<3xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @split_v_two_unknowns(%a: tensor<6xf32>) {
  %b = "tf.Const"() {value = dense<[-1, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{cannot have more than one dynamic dimension in split sizes}}
  %0:2 = "tf.SplitV"(%a, %b, %c)
    : (tensor<6xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @split_v_too_few(%a: tensor<6xf32>) {
  %b = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{split sizes must sum up to the dimension size along split dimension, found 3 vs 6}}
  %0:2 = "tf.SplitV"(%a, %b, %c)
    : (tensor<6xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @split_v_too_many(%a: tensor<6xf32>) {
  %b = "tf.Const"() {value = dense<[7, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{split sizes must sum up to be less than or equal to the dimension size along split dimension, found 7 vs 6}}
  %0:2 = "tf.SplitV"(%a, %b, %c)
    : (tensor<6xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

// These are valid.

func.func @concat(%a: tensor<2x?xf32>, %b: tensor<*xf32>, %c: tensor<4x5xf32>, %d: tensor<1xi32>) {
  %0 = "tf.ConcatV2"(%a, %b, %c, %d)
    : (tensor<2x?xf32>, tensor<*xf32>, tensor<4x5xf32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

func.func @concat_offset(%a: tensor<i32>, %b: tensor<?xi32>, %c: tensor<3xi32>) {
  %0:2 = "tf.ConcatOffset"(%a, %b, %c)
    : (tensor<i32>, tensor<?xi32>, tensor<3xi32>) -> (tensor<3xi32>, tensor<*xi32>)
  return
}

func.func @pack(%a: tensor<?xf32>, %b: tensor<2xf32>) {
  %0 = "tf.Pack"(%a, %b) {axis = -2} : (tensor<?xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  return
}

func.func @unpack(%a: tensor<3x?xf32>) {
  %0:2 = "tf.Unpack"(%a) {axis = -1} : (tensor<3x?xf32>) -> (tensor<3xf32>, tensor<3xf32>)
  return
}

func.func @split(%b: tensor<4x5xf32>) {
  %a = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.Split"(%a, %b) : (tensor<i32>, tensor<4x5xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

func.func @split_v(%a: tensor<6xf32>) {
  %b = "tf.Const"() {value = dense<[6, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0:2 = "tf.SplitV"(%a, %b, %c)
    : (tensor<6xf32>, tensor<2xi32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}
