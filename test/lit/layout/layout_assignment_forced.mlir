// RUN: tfopt %s -tf-layout-assignment=force-data-format=NCHW | FileCheck %s
// RUN: tfopt %s -tf-layout-assignment=force-data-format=NCHW -tf-opt-quirks | FileCheck %s -check-prefix=QUIRK

// CHECK-LABEL: func @paddings_move_in_pairs(
// CHECK: explicit_paddings = [0, 0, 0, 0, 1, 0, 0, 2], ksize = [1, 1, 2, 3]
func.func @paddings_move_in_pairs(%x: tensor<1x4x5x2xf32>) -> tensor<1x4x5x2xf32> {
  %0 = "tf.MaxPool"(%x) {ksize = [1, 2, 3, 1], strides = [1, 1, 1, 1], padding = "EXPLICIT", explicit_paddings = [0, 0, 1, 0, 0, 2, 0, 0]}
    : (tensor<1x4x5x2xf32>) -> tensor<1x4x5x2xf32>
  return %0 : tensor<1x4x5x2xf32>
}

// CHECK-LABEL: func @the_sizes_of_an_image_are_permuted(
// CHECK-NEXT: "tf.DataFormatVecPermute"(%arg0) <{dst_format = "NCHW", src_format = "NHWC"}>
func.func @the_sizes_of_an_image_are_permuted(%s: tensor<4xi32>, %w: tensor<1x1x2x3xf32>, %g: tensor<1x4x5x3xf32>) -> tensor<1x4x5x2xf32> {
  %0 = "tf.Conv2DBackpropInput"(%s, %w, %g) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<4xi32>, tensor<1x1x2x3xf32>, tensor<1x4x5x3xf32>) -> tensor<1x4x5x2xf32>
  return %0 : tensor<1x4x5x2xf32>
}

// CHECK-LABEL: func @the_sizes_of_a_filter_are_not(
// CHECK: "tf.Conv2DBackpropFilter"(%{{.*}}, %arg1,
// QUIRK-LABEL: func @the_sizes_of_a_filter_are_not(
// QUIRK-NEXT: "tf.DataFormatVecPermute"(%arg1)
func.func @the_sizes_of_a_filter_are_not(%x: tensor<1x4x5x2xf32>, %s: tensor<4xi32>, %g: tensor<1x4x5x3xf32>) -> tensor<1x1x2x3xf32> {
  %0 = "tf.Conv2DBackpropFilter"(%x, %s, %g) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<1x4x5x2xf32>, tensor<4xi32>, tensor<1x4x5x3xf32>) -> tensor<1x1x2x3xf32>
  return %0 : tensor<1x1x2x3xf32>
}

// CHECK-LABEL: func @a_bias_needs_a_known_rank_of_four(
// CHECK-NEXT: "tf.BiasAdd"(%arg0,
// CHECK-NEXT: "tf.BiasAdd"(%arg1,
func.func @a_bias_needs_a_known_rank_of_four(%x: tensor<5x2xf32>, %y: tensor<*xf32>, %b: tensor<2xf32>) -> (tensor<5x2xf32>, tensor<*xf32>) {
  %0 = "tf.BiasAdd"(%x, %b) : (tensor<5x2xf32>, tensor<2xf32>) -> tensor<5x2xf32>
  %1 = "tf.BiasAdd"(%y, %b) : (tensor<*xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %0, %1 : tensor<5x2xf32>, tensor<*xf32>
}
