// Simulated quantization.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @empty_range(%a: tensor<4xf32>) {
  // expected-error @below {{range is invalid: [1.500000,1.500000]}}
  %0 = "tf.FakeQuantWithMinMaxArgs"(%a) {min = 1.5 : f32, max = 1.5 : f32} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @too_few_bits(%a: tensor<4xf32>) {
  // expected-error @below {{requires num_bits to be between 2 and 16, inclusive}}
  %0 = "tf.FakeQuantWithMinMaxArgs"(%a) {num_bits = 1} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @min_rank(%a: tensor<4xf32>, %b: tensor<1xf32>, %c: tensor<f32>) {
  // expected-error @below {{requires min to be a 0d float tensor}}
  %0 = "tf.FakeQuantWithMinMaxVars"(%a, %b, %c)
    : (tensor<4xf32>, tensor<1xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @max_rank(%a: tensor<4xf32>, %b: tensor<f32>, %c: tensor<1xf32>) {
  // expected-error @below {{requires max to be a 0d float tensor}}
  %0 = "tf.FakeQuantWithMinMaxVars"(%a, %b, %c)
    : (tensor<4xf32>, tensor<f32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @too_many_bits(%a: tensor<4xf32>, %b: tensor<f32>, %c: tensor<f32>) {
  // expected-error @below {{requires num_bits to be between 2 and 16, inclusive}}
  %0 = "tf.FakeQuantWithMinMaxVars"(%a, %b, %c) {num_bits = 17}
    : (tensor<4xf32>, tensor<f32>, tensor<f32>) -> tensor<4xf32>
  return
}

// -----

func.func @per_channel_min_rank(%a: tensor<4xf32>, %b: tensor<f32>, %c: tensor<4xf32>) {
  // expected-error @below {{requires min to be a 1d float tensor}}
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%a, %b, %c)
    : (tensor<4xf32>, tensor<f32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @per_channel_scalar(%a: tensor<f32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  // expected-error @below {{requires inputs to be at least 1d float tensor}}
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%a, %b, %c)
    : (tensor<f32>, tensor<4xf32>, tensor<4xf32>) -> tensor<f32>
  return
}

// -----

func.func @per_channel_bits(%a: tensor<4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  // expected-error @below {{requires num_bits to be between 2 and 16, inclusive}}
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%a, %b, %c) {num_bits = 0}
    : (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @per_channel_depth(%a: tensor<2x4xf32>, %b: tensor<4xf32>, %c: tensor<2xf32>) {
  // expected-error @below {{requires min and max to have same size as last dimension of inputs}}
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%a, %b, %c)
    : (tensor<2x4xf32>, tensor<4xf32>, tensor<2xf32>) -> tensor<2x4xf32>
  return
}

// -----

// These are valid.

func.func @arguments(%a: tensor<4xf32>) {
  %0 = "tf.FakeQuantWithMinMaxArgs"(%a) {num_bits = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @variables(%a: tensor<4xf32>, %b: tensor<*xf32>, %c: tensor<f32>) {
  %0 = "tf.FakeQuantWithMinMaxVars"(%a, %b, %c) {num_bits = 16}
    : (tensor<4xf32>, tensor<*xf32>, tensor<f32>) -> tensor<4xf32>
  return
}

func.func @per_channel(%a: tensor<2x4xf32>, %b: tensor<4xf32>, %c: tensor<4xf32>) {
  %0 = "tf.FakeQuantWithMinMaxVarsPerChannel"(%a, %b, %c)
    : (tensor<2x4xf32>, tensor<4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return
}
