// Convolutions.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @image_rank(%a: tensor<8x8x6xf32>, %b: tensor<*xf32>) {
  // expected-error @below {{requires operands to be 4D tensor}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<8x8x6xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @filter_rank(%a: tensor<*xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{requires operands to be 5D tensor}}
  %0 = "tf.Conv3D"(%a, %b) {strides = [1, 1, 1, 1, 1], padding = "SAME"}
    : (tensor<*xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @no_paddings(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{requires attribute 'explicit_paddings' with 'EXPLICIT' padding mode}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "EXPLICIT"}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @paddings_length(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{requires explicit_paddings attribute length to be 8}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "EXPLICIT", explicit_paddings = [1, 1]}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @negative_padding(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{requires non negative explicit paddings}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "EXPLICIT", explicit_paddings = [0, 0, -1, 0, 0, 0, 0, 0]}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @strides_length(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{requires strides attribute length to be 4}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1], padding = "SAME"}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @zero_stride(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{requires positive strides}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 0, 1, 1], padding = "SAME"}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @dilations_length(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{requires dilations attribute length to be 4}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], dilations = [1], padding = "SAME"}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @zero_dilation(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{requires positive dilations}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], dilations = [1, 1, 0, 1], padding = "SAME"}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @channels(%a: tensor<1x7x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{requires the number of input channels to be divisible by the number of filter input channels; found 7 and 2, respectively}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], data_format = "NCHW", padding = "SAME"}
    : (tensor<1x7x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @window_too_large(%a: tensor<1x1x8x2xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{failed to infer returned types}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "VALID"}
    : (tensor<1x1x8x2xf32>, tensor<3x3x2x9xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @result(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  // expected-error @below {{inferred type(s) 'tensor<1x6x6x9xf32>' are incompatible with return type(s) of operation 'tensor<1x8x8x9xf32>'}}
  // expected-error @below {{failed to infer returned types}}
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "VALID"}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<1x8x8x9xf32>
  return
}

// -----

func.func @backprop_operand_rank(%a: tensor<4xi32>, %b: tensor<3x3xf32>, %c: tensor<*xf32>) {
  // expected-error @below {{requires operands to be 4D tensor}}
  %0 = "tf.Conv2DBackpropInput"(%a, %b, %c) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<4xi32>, tensor<3x3xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @backprop_result_rank(%a: tensor<4xi32>, %b: tensor<*xf32>, %c: tensor<*xf32>) {
  // expected-error @below {{requires result to be 4D tensor}}
  %0 = "tf.Conv2DBackpropInput"(%a, %b, %c) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<4xi32>, tensor<*xf32>, tensor<*xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @backprop_strides(%a: tensor<4xi32>, %b: tensor<*xf32>, %c: tensor<*xf32>) {
  // expected-error @below {{requires strides attribute length to be 4}}
  %0 = "tf.Conv2DBackpropInput"(%a, %b, %c) {strides = [1], padding = "SAME"}
    : (tensor<4xi32>, tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

// These are valid.

func.func @dilated(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], dilations = [1, 2, 1, 1], padding = "VALID"}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<1x4x6x9xf32>
  return
}

func.func @strided(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 3, 2, 1], padding = "SAME"}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<1x3x4x9xf32>
  return
}

func.func @padded(%a: tensor<1x8x8x6xf32>, %b: tensor<3x3x2x9xf32>) {
  %0 = "tf.Conv2D"(%a, %b) {strides = [1, 1, 1, 1], padding = "EXPLICIT", explicit_paddings = [0, 0, 1, 2, 0, 1, 0, 0]}
    : (tensor<1x8x8x6xf32>, tensor<3x3x2x9xf32>) -> tensor<1x9x7x9xf32>
  return
}

func.func @backprop(%a: tensor<4xi32>, %b: tensor<*xf32>, %c: tensor<*xf32>) {
  %0 = "tf.Conv2DBackpropInput"(%a, %b, %c) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<4xi32>, tensor<*xf32>, tensor<*xf32>) -> tensor<1x8x8x6xf32>
  return
}
