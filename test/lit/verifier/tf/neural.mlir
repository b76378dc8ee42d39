// The layers of neural networks.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @bias_add_value_rank(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{requires value operand to have rank at least two with `NHWC` data format}}
  %0 = "tf.BiasAdd"(%a, %b) : (tensor<3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @bias_add_channels_first_rank(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{requires value operand to have rank at least three with `NCHW` data format}}
  %0 = "tf.BiasAdd"(%a, %b) {data_format = "NCHW"} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @bias_add_bias_rank(%a: tensor<2x3xf32>, %b: tensor<1x3xf32>) {
  // expected-error @below {{requires bias operand to have rank exactly one}}
  %0 = "tf.BiasAdd"(%a, %b) : (tensor<2x3xf32>, tensor<1x3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @bias_add_channels(%a: tensor<2x4x3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{requires channel dimension and feature dimension to match; found 4 and 3, respectively}}
  %0 = "tf.BiasAdd"(%a, %b) {data_format = "NCHW"} : (tensor<2x4x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @bias_add_grad_rank(%a: tensor<3xf32>) {
  // expected-error @below {{requires out_backprop operand to have rank at least two with `NHWC` data format}}
  %0 = "tf.BiasAddGrad"(%a) : (tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @batch_norm_image(%a: tensor<2x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>, %e: tensor<3xf32>) {
  // expected-error @below {{requires x to be a 4D float tensor}}
  %0:5 = "tf.FusedBatchNorm"(%a, %b, %c, %d, %e)
    : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @batch_norm_variance(%a: tensor<*xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<3xf32>, %e: tensor<f32>) {
  // expected-error @below {{requires variance to be a 1D float tensor}}
  %0:5 = "tf.FusedBatchNorm"(%a, %b, %c, %d, %e)
    : (tensor<*xf32>, tensor<3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<f32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @max_pool_grad_input(%a: tensor<2xf32>, %b: tensor<*xf32>, %c: tensor<*xf32>) {
  // expected-error @below {{requires orig_input to be rank 4}}
  %0 = "tf.MaxPoolGrad"(%a, %b, %c) {ksize = [1, 1, 1, 1], strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<2xf32>, tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @max_pool_grad_gradient(%a: tensor<*xf32>, %b: tensor<*xf32>, %c: tensor<2xf32>) {
  // expected-error @below {{requires grad to be rank 4}}
  %0 = "tf.MaxPoolGrad"(%a, %b, %c) {ksize = [1, 1, 1, 1], strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<*xf32>, tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @softmax_scalar(%a: tensor<f32>) {
  // expected-error @below {{requires operand to have rank at least 1}}
  %0 = "tf.Softmax"(%a) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @cross_entropy_rank(%a: tensor<3xf32>, %b: tensor<3xf32>) {
  // expected-error @below {{requires features and labels to be broadcast compatible to rank two}}
  %0:2 = "tf.SoftmaxCrossEntropyWithLogits"(%a, %b)
    : (tensor<3xf32>, tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @cross_entropy_shapes(%a: tensor<2x3xf32>, %b: tensor<4xf32>) {
  // expected-error @below {{requires features and labels to be broadcast compatible to rank two}}
  %0:2 = "tf.SoftmaxCrossEntropyWithLogits"(%a, %b)
    : (tensor<2x3xf32>, tensor<4xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @sparse_cross_entropy_features(%a: tensor<3xf32>, %b: tensor<3xi32>) {
  // expected-error @below {{requires features operand of rank two}}
  %0:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%a, %b)
    : (tensor<3xf32>, tensor<3xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @sparse_cross_entropy_labels(%a: tensor<2x3xf32>, %b: tensor<2x1xi32>) {
  // expected-error @below {{requires labels operand of rank one}}
  %0:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%a, %b)
    : (tensor<2x3xf32>, tensor<2x1xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @sparse_cross_entropy_batch(%a: tensor<2x3xf32>, %b: tensor<3xi32>) {
  // expected-error @below {{requires features and labels with matching first dimension}}
  %0:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%a, %b)
    : (tensor<2x3xf32>, tensor<3xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

// These are valid.

func.func @bias_add(%a: tensor<2x4x3xf32>, %b: tensor<3xf32>) {
  %0 = "tf.BiasAdd"(%a, %b) : (tensor<2x4x3xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

func.func @bias_add_grad(%a: tensor<2x3x4xf32>) {
  %0 = "tf.BiasAddGrad"(%a) {data_format = "NCHW"} : (tensor<2x3x4xf32>) -> tensor<3xf32>
  return
}

func.func @batch_norm(%a: tensor<1x2x2x3xf32>, %b: tensor<3xf32>, %c: tensor<3xf32>, %d: tensor<*xf32>, %e: tensor<0xf32>) {
  %0:5 = "tf.FusedBatchNorm"(%a, %b, %c, %d, %e)
    : (tensor<1x2x2x3xf32>, tensor<3xf32>, tensor<3xf32>, tensor<*xf32>, tensor<0xf32>) -> (tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>, tensor<*xf32>)
  return
}

func.func @max_pool_grad(%a: tensor<1x2x2x3xf32>, %b: tensor<*xf32>, %c: tensor<*xf32>) {
  %0 = "tf.MaxPoolGrad"(%a, %b, %c) {ksize = [1, 1, 1, 1], strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<1x2x2x3xf32>, tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

func.func @softmax(%a: tensor<3xf32>) {
  %0 = "tf.Softmax"(%a) : (tensor<3xf32>) -> tensor<3xf32>
  return
}

func.func @cross_entropy(%a: tensor<2x3xf32>, %b: tensor<3xf32>) {
  %0:2 = "tf.SoftmaxCrossEntropyWithLogits"(%a, %b)
    : (tensor<2x3xf32>, tensor<3xf32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

func.func @sparse_cross_entropy(%a: tensor<?x3xf32>, %b: tensor<2xi32>) {
  %0:2 = "tf.SparseSoftmaxCrossEntropyWithLogits"(%a, %b)
    : (tensor<?x3xf32>, tensor<2xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}
