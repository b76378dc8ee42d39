// RUN: tfopt %s -test-tf-lower-tf -split-input-file -verify-diagnostics

// The casts hide the numbers from the verifier, until they are folded.

func.func @f(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %size = "tf.Const"() {value = dense<0> : tensor<1xi64>} : () -> tensor<1xi64>
  %block = "tf.Cast"(%size) : (tensor<1xi64>) -> tensor<1xi32>
  %wide = "tf.Const"() {value = dense<[[0, 0]]> : tensor<1x2xi64>} : () -> tensor<1x2xi64>
  %crops = "tf.Cast"(%wide) : (tensor<1x2xi64>) -> tensor<1x2xi32>
  // expected-error @+1 {{'tf.BatchToSpaceND' op The product of the block dimensions must be positive}}
  %0 = "tf.BatchToSpaceND"(%x, %block, %crops) : (tensor<2x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @f(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %size = "tf.Const"() {value = dense<2> : tensor<1xi64>} : () -> tensor<1xi64>
  %block = "tf.Cast"(%size) : (tensor<1xi64>) -> tensor<1xi32>
  %wide = "tf.Const"() {value = dense<[[-1, 0]]> : tensor<1x2xi64>} : () -> tensor<1x2xi64>
  %crops = "tf.Cast"(%wide) : (tensor<1x2xi64>) -> tensor<1x2xi32>
  // expected-error @+1 {{'tf.BatchToSpaceND' op Crops must be non-negative}}
  %0 = "tf.BatchToSpaceND"(%x, %block, %crops) : (tensor<2x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

func.func @f(%x: tensor<2x3xf32>) -> tensor<*xf32> {
  %size = "tf.Const"() {value = dense<2> : tensor<1xi64>} : () -> tensor<1xi64>
  %block = "tf.Cast"(%size) : (tensor<1xi64>) -> tensor<1xi32>
  %wide = "tf.Const"() {value = dense<[[4, 3]]> : tensor<1x2xi64>} : () -> tensor<1x2xi64>
  %crops = "tf.Cast"(%wide) : (tensor<1x2xi64>) -> tensor<1x2xi32>
  // expected-error @+1 {{'tf.BatchToSpaceND' op Cropped size must be non-negative: start: 4 end: 3 size 6}}
  %0 = "tf.BatchToSpaceND"(%x, %block, %crops) : (tensor<2x3xf32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
