// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{did you mean 'stablehlo.multiply'}}
  %0 = stablehlo.multipy %a, %a : tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{has no custom assembly form}}
  %0 = stablehlo.sort %a : tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{does not take 'dim'}}
  %0 = stablehlo.reverse %a, dim = [0] : tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{has a value of the wrong kind for 'dimensions'}}
  %0 = stablehlo.reverse %a, dims = 0 : tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{has a setting twice}}
  %0 = stablehlo.reverse %a, dims = [0], dims = [1] : tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{expected a function type}}
  %0 = stablehlo.reshape %a : tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{to be one of EQ, NE, GE, GT, LE, LT, but got 'BIG'}}
  %0 = stablehlo.compare BIG, %s, %s : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{expected exponent mantissa in format e#m#}}
  %0 = stablehlo.reduce_precision %s, format = half : tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{expected the inner-op to be a commutative binary-op}}
  %0 = stablehlo.reduce(%v init: %s) applies stablehlo.subtract across dimensions = [0] : (tensor<3xf32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{#stablehlo.gather has no field 'offsets'}}
  %0 = "stablehlo.gather"(%a, %i) <{dimension_numbers = #stablehlo.gather<offsets = [0]>, slice_sizes = array<i64: 1, 3>}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{the field 'offset_dims' must be a list of integers}}
  %0 = "stablehlo.gather"(%a, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = 0>, slice_sizes = array<i64: 1, 3>}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{duplicated 'offset_dims' entry}}
  %0 = "stablehlo.gather"(%a, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], offset_dims = [0]>, slice_sizes = array<i64: 1, 3>}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{expected the kernel dimensions to be i, o, each once}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[i, i]->[b, f], window = {} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{requires 0 numbers in window_strides, but got 1}}
  %0 = stablehlo.convolution(%a, %a) dim_numbers = [b, f]x[o, i]->[b, f], window = {stride = [1]} {batch_group_count = 1, feature_group_count = 1} : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{requires slices that fit in [2,3], but got [1,4]}}
  %0 = "stablehlo.gather"(%a, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0]>, slice_sizes = array<i64: 1, 4>}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{requires a slice size of at most 1 for the collapsed dimension 0}}
  %0 = "stablehlo.gather"(%a, %i) <{dimension_numbers = #stablehlo.gather<offset_dims = [0], collapsed_slice_dims = [0], start_index_map = [0]>, slice_sizes = array<i64: 2, 3>}> : (tensor<2x3xf32>, tensor<i32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{requires ranked tensors, but got 'tensor<*xf32>'}}
  %0 = mhlo.negate %u : tensor<*xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{Shapes must be equal rank}}
  %0 = stablehlo.add %a, %v : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{inferred type(s) 'tensor<3x2xf32>' are incompatible with return type(s) of operation 'tensor<2x3xf32>'}}
  %0 = stablehlo.transpose %a, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{requires permutation without repeats}}
  %0 = stablehlo.transpose %a, dims = [1, 1] : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{attribute 'permutation' failed to satisfy constraint}}
  %0 = "mhlo.transpose"(%a) <{permutation = array<i64: 0, 1>}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{number of output elements (3) doesn't match expected number of elements (6)}}
  %0 = stablehlo.reshape %a : (tensor<2x3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{cannot broadcast size 3 to size 2 of result dimension 0}}
  %0 = stablehlo.broadcast_in_dim %v, dims = [0] : (tensor<3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{cannot take 1:4 of a dimension of size 3}}
  %0 = stablehlo.slice %v [1:4] : (tensor<3xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{requires 2 start indices, but got 1}}
  %0 = stablehlo.dynamic_slice %a, %i, sizes = [2, 3] : (tensor<2x3xf32>, tensor<i32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{Dimensions must be equal, but are 3 and 2}}
  %0 = stablehlo.dot %a, %a : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{requires region #0 to return (tensor<i1>), but got (tensor<i32>)}}
  stablehlo.while() cond { stablehlo.return %i : tensor<i32> } do { stablehlo.return }
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{'missing' does not reference a valid function}}
  stablehlo.composite "my.op" {decomposition = @missing} : () -> ()
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{cannot take 4 of 3 elements}}
  %0:2 = chlo.top_k(%v, k = 4) : tensor<3xf32> -> (tensor<3xf32>, tensor<3xi32>)
  return
}

// -----

func.func @f(%a: tensor<2x3xf32>, %v: tensor<3xf32>, %s: tensor<f32>, %i: tensor<i32>, %u: tensor<*xf32>) {
  // expected-error@below {{gives 1 extents for a tensor of rank 2}}
  %0 = shape.shape_of %a : tensor<2x3xf32> -> tensor<1xindex>
  return
}

// -----

func.func @f(%x: tensor<!tf_type.string>) {
  // expected-error@below {{cannot have values of type 'tensor<!tf_type.string>'}}
  %0 = stablehlo.negate %x : tensor<!tf_type.string>
  return
}
