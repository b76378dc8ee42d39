// RUN: tfopt %s -tf-move-transposes=direction=end | FileCheck %s
// RUN: tfopt %s -tf-move-transposes='direction=end fold-transpose-in-ops=false' | FileCheck %s -check-prefix=PLAIN

// CHECK-LABEL: func @meets_its_inverse(
// CHECK: %[[RELU:.*]] = "tf.Relu"(%arg0)
// CHECK: return %[[RELU]]
func.func @meets_its_inverse(%x: tensor<1x2x3x4xf32>) -> tensor<1x2x3x4xf32> {
  %p = "tf.Const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Transpose"(%x, %p) : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x3x4x2xf32>) -> tensor<1x3x4x2xf32>
  %q = "tf.Const"() {value = dense<[0, 3, 1, 2]> : tensor<4xi32>} : () -> tensor<4xi32>
  %2 = "tf.Transpose"(%1, %q) : (tensor<1x3x4x2xf32>, tensor<4xi32>) -> tensor<1x2x3x4xf32>
  return %2 : tensor<1x2x3x4xf32>
}

// CHECK-LABEL: func @a_pool_changes_its_format(
// CHECK: "tf.MaxPool"(%arg0) <{data_format = "NCHW", explicit_paddings = [0, 0, 0, 0, 1, 0, 0, 2], ksize = [1, 1, 2, 3]
// PLAIN-LABEL: func @a_pool_changes_its_format(
// PLAIN: "tf.Transpose"
// PLAIN-NEXT: "tf.MaxPool"
func.func @a_pool_changes_its_format(%x: tensor<1x2x3x4xf32>) -> tensor<1x3x4x2xf32> {
  %p = "tf.Const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Transpose"(%x, %p) : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  %1 = "tf.MaxPool"(%0) {ksize = [1, 2, 3, 1], strides = [1, 1, 1, 1], padding = "EXPLICIT", explicit_paddings = [0, 0, 1, 0, 0, 2, 0, 0]}
    : (tensor<1x3x4x2xf32>) -> tensor<1x3x4x2xf32>
  return %1 : tensor<1x3x4x2xf32>
}

// CHECK-LABEL: func @a_mean_absorbs_it(
// CHECK: %[[AXES:.*]] = "tf.Const"() <{value = dense<[2, 3]>
// CHECK-NEXT: "tf.Mean"(%arg0, %[[AXES]])
// CHECK-NEXT: return
func.func @a_mean_absorbs_it(%x: tensor<1x2x3x4xf32>) -> tensor<1x2xf32> {
  %p = "tf.Const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Transpose"(%x, %p) : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  %a = "tf.Const"() {value = dense<[1, -2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Mean"(%0, %a) : (tensor<1x3x4x2xf32>, tensor<2xi32>) -> tensor<1x2xf32>
  return %1 : tensor<1x2xf32>
}

// CHECK-LABEL: func @a_mean_that_keeps_its_axes_stays(
// CHECK: %[[MOVED:.*]] = "tf.Transpose"
// CHECK: "tf.Mean"(%[[MOVED]],
func.func @a_mean_that_keeps_its_axes_stays(%x: tensor<1x2x3x4xf32>) -> tensor<1x1x1x2xf32> {
  %p = "tf.Const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Transpose"(%x, %p) : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  %a = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Mean"(%0, %a) {keep_dims = true} : (tensor<1x3x4x2xf32>, tensor<2xi32>) -> tensor<1x1x1x2xf32>
  return %1 : tensor<1x1x1x2xf32>
}

// CHECK-LABEL: func @a_mean_that_would_reorder_stays(
// CHECK: %[[MOVED:.*]] = "tf.Transpose"
// CHECK: "tf.Mean"(%[[MOVED]],
func.func @a_mean_that_would_reorder_stays(%x: tensor<1x2x3x4xf32>) -> tensor<1x4x2xf32> {
  %p = "tf.Const"() {value = dense<[0, 2, 3, 1]> : tensor<4xi32>} : () -> tensor<4xi32>
  %0 = "tf.Transpose"(%x, %p) : (tensor<1x2x3x4xf32>, tensor<4xi32>) -> tensor<1x3x4x2xf32>
  %a = "tf.Const"() {value = dense<[1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.Mean"(%0, %a) : (tensor<1x3x4x2xf32>, tensor<1xi32>) -> tensor<1x4x2xf32>
  return %1 : tensor<1x4x2xf32>
}
