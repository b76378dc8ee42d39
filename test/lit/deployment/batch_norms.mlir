// RUN: tfopt %s -tf-fold-batch-norms -check-results | FileCheck %s

!image = tensor<1x2x2x2xf32>
!pair = tensor<2xf32>
!matrix = tensor<2x2xf32>

// CHECK-LABEL: func @fused
// CHECK-DAG: %[[W:.*]] = "tf.Const"{{.*}}[2.000000e+00, 6.000000e+00], [6.000000e+00, 1.200000e+01]
// CHECK-DAG: %[[B:.*]] = "tf.Const"{{.*}}[-2.000000e+00, -6.000000e+00]
// CHECK: %[[CONV:.*]] = "tf.Conv2D"(%arg0, %[[W]])
// CHECK-NEXT: %[[Y:.*]] = "tf.BiasAdd"(%[[CONV]], %[[B]])
// CHECK-NEXT: return %[[Y]]
func.func @fused(%x: !image) -> !image {
  %w = "tf.Const"() {value = dense<[[[[1.0, 2.0], [3.0, 4.0]]]]> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %s = "tf.Const"() {value = dense<[2.0, 3.0]> : !pair} : () -> !pair
  %v = "tf.Const"() {value = dense<0.5> : !pair} : () -> !pair
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> !image
  %1:5 = "tf.FusedBatchNorm"(%0, %s, %s, %s, %v) {epsilon = 0.5 : f32, is_training = false} : (!image, !pair, !pair, !pair, !pair) -> (!image, !pair, !pair, !pair, !pair)
  return %1#0 : !image
}

// CHECK-LABEL: func @depthwise_with_a_multiplier
// CHECK-NEXT: %[[W:.*]] = "tf.Const"{{.*}}[1.000000e+00, 2.000000e+00], [3.000000e+00, 4.000000e+00]
// CHECK-NEXT: %[[Y:.*]] = "tf.DepthwiseConv2dNative"(%arg0, %[[W]])
// CHECK-NEXT: return %[[Y]]
func.func @depthwise_with_a_multiplier(%x: !image) -> tensor<1x2x2x4xf32> {
  %w = "tf.Const"() {value = dense<1.0> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %s = "tf.Const"() {value = dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>} : () -> tensor<4xf32>
  %0 = "tf.DepthwiseConv2dNative"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> tensor<1x2x2x4xf32>
  %1 = "tf.Mul"(%s, %0) : (tensor<4xf32>, tensor<1x2x2x4xf32>) -> tensor<1x2x2x4xf32>
  return %1 : tensor<1x2x2x4xf32>
}

// CHECK-LABEL: func @channels_first
// CHECK: %[[CONV:.*]] = "tf.Conv2D"
// CHECK-NEXT: "tf.BiasAdd"(%[[CONV]], %{{.*}}) <{data_format = "NCHW"}>
// CHECK-NEXT: return
func.func @channels_first(%x: !image) -> !image {
  %w = "tf.Const"() {value = dense<[[[[1.0, 2.0], [3.0, 4.0]]]]> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %s = "tf.Const"() {value = dense<[2.0, 3.0]> : !pair} : () -> !pair
  %0 = "tf.Conv2D"(%x, %w) {data_format = "NCHW", padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> !image
  %1:5 = "tf.FusedBatchNorm"(%0, %s, %s, %s, %s) {data_format = "NCHW", is_training = false} : (!image, !pair, !pair, !pair, !pair) -> (!image, !pair, !pair, !pair, !pair)
  return %1#0 : !image
}

// CHECK-LABEL: func @spelled_out_after_a_transposed_product
// CHECK-DAG: %[[W:.*]] = "tf.Const"{{.*}}[2.000000e+00, 2.000000e+00], [3.000000e+00, 3.000000e+00]
// CHECK-DAG: %[[B:.*]] = "tf.Const"{{.*}}[-2.000000e+00, -6.000000e+00]
// CHECK: %[[PRODUCT:.*]] = "tf.MatMul"(%arg0, %[[W]])
// CHECK-NEXT: "tf.BiasAdd"(%[[PRODUCT]], %[[B]])
// CHECK-NEXT: return
func.func @spelled_out_after_a_transposed_product(%x: !matrix) -> !matrix {
  %w = "tf.Const"() {value = dense<1.0> : !matrix} : () -> !matrix
  %s = "tf.Const"() {value = dense<[2.0, 3.0]> : !pair} : () -> !pair
  %0 = "tf.MatMul"(%x, %w) {transpose_b = true} : (!matrix, !matrix) -> !matrix
  %1 = "tf.Sub"(%0, %s) : (!matrix, !pair) -> !matrix
  %2 = "tf.Mul"(%1, %s) : (!matrix, !pair) -> !matrix
  %3 = "tf.AddV2"(%2, %s) : (!matrix, !pair) -> !matrix
  return %3 : !matrix
}

// CHECK-LABEL: func @a_shared_convolution_keeps_its_weights
// CHECK: %[[W:.*]] = "tf.Const"() <{value = dense<1.000000e+00> : tensor<1x1x2x2xf32>
// CHECK: %[[CONV:.*]] = "tf.Conv2D"(%arg0, %[[W]])
// CHECK-NEXT: "tf.Mul"(%[[CONV]],
// CHECK-NEXT: %[[Y:.*]] = "tf.AddV2"
// CHECK-NEXT: return %[[CONV]], %[[Y]]
func.func @a_shared_convolution_keeps_its_weights(%x: !image) -> (!image, !image) {
  %w = "tf.Const"() {value = dense<1.0> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %s = "tf.Const"() {value = dense<[2.0, 3.0]> : !pair} : () -> !pair
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> !image
  %1:5 = "tf.FusedBatchNorm"(%0, %s, %s, %s, %s) {is_training = false} : (!image, !pair, !pair, !pair, !pair) -> (!image, !pair, !pair, !pair, !pair)
  return %0, %1#0 : !image, !image
}

// CHECK-LABEL: func @a_norm_along_another_axis_keeps_the_weights
// CHECK: "tf.Conv2D"
// CHECK-NEXT: "tf.Mul"
func.func @a_norm_along_another_axis_keeps_the_weights(%x: !image) -> !image {
  %w = "tf.Const"() {value = dense<1.0> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %s = "tf.Const"() {value = dense<[2.0, 3.0]> : !pair} : () -> !pair
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> !image
  %1:5 = "tf.FusedBatchNorm"(%0, %s, %s, %s, %s) {data_format = "NCHW", is_training = false} : (!image, !pair, !pair, !pair, !pair) -> (!image, !pair, !pair, !pair, !pair)
  return %1#0 : !image
}

// CHECK-LABEL: func @a_grouped_convolution_gets_no_bias_add
// CHECK: "tf.Conv2D"
// CHECK-NEXT: "tf.AddV2"
// CHECK-NEXT: return
func.func @a_grouped_convolution_gets_no_bias_add(%x: !image) -> !image {
  %w = "tf.Const"() {value = dense<1.0> : tensor<1x1x1x2xf32>} : () -> tensor<1x1x1x2xf32>
  %s = "tf.Const"() {value = dense<[2.0, 3.0]> : !pair} : () -> !pair
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x1x2xf32>) -> !image
  %1:5 = "tf.FusedBatchNorm"(%0, %s, %s, %s, %s) {is_training = false} : (!image, !pair, !pair, !pair, !pair) -> (!image, !pair, !pair, !pair, !pair)
  return %1#0 : !image
}

// CHECK-LABEL: func @keeps_a_norm_that_trains
// CHECK: "tf.FusedBatchNorm"
func.func @keeps_a_norm_that_trains(%x: !image) -> !image {
  %w = "tf.Const"() {value = dense<1.0> : tensor<1x1x2x2xf32>} : () -> tensor<1x1x2x2xf32>
  %s = "tf.Const"() {value = dense<[2.0, 3.0]> : !pair} : () -> !pair
  %0 = "tf.Conv2D"(%x, %w) {padding = "SAME", strides = [1, 1, 1, 1]} : (!image, tensor<1x1x2x2xf32>) -> !image
  %1:5 = "tf.FusedBatchNorm"(%0, %s, %s, %s, %s) : (!image, !pair, !pair, !pair, !pair) -> (!image, !pair, !pair, !pair, !pair)
  return %1#0 : !image
}

// CHECK-LABEL: func @keeps_other_arithmetic
// CHECK-COUNT-3: "tf.MatMul"
// CHECK-NEXT: "tf.Mul"
// CHECK-NEXT: "tf.Sub"
// CHECK-NEXT: "tf.Mul"
func.func @keeps_other_arithmetic(%x: !matrix) -> (!matrix, !matrix, !matrix) {
  %w = "tf.Const"() {value = dense<[[1.0, 2.0], [3.0, 4.0]]> : !matrix} : () -> !matrix
  %by_row = "tf.Const"() {value = dense<[[2.0], [3.0]]> : tensor<2x1xf32>} : () -> tensor<2x1xf32>
  %infinite = "tf.Const"() {value = dense<0x7F800000> : !pair} : () -> !pair
  %s = "tf.Const"() {value = dense<[2.0, 3.0]> : !pair} : () -> !pair
  %a = "tf.MatMul"(%x, %w) : (!matrix, !matrix) -> !matrix
  %b = "tf.MatMul"(%x, %w) : (!matrix, !matrix) -> !matrix
  %c = "tf.MatMul"(%x, %w) : (!matrix, !matrix) -> !matrix
  %0 = "tf.Mul"(%a, %by_row) : (!matrix, tensor<2x1xf32>) -> !matrix
  %1 = "tf.Sub"(%s, %b) : (!pair, !matrix) -> !matrix
  %2 = "tf.Mul"(%c, %infinite) : (!matrix, !pair) -> !matrix
  return %0, %1, %2 : !matrix, !matrix, !matrix
}
