// RUN: tfopt %s -tf-tpu-space-to-depth-pass -split-input-file | FileCheck %s

// CHECK-LABEL: func @moves_pixels_into_channels
// CHECK: "tf.SpaceToDepth"({{.*}} -> tensor<2x4x4x12xf32>
// CHECK: func private @f(%arg0: tensor<2x4x4x12xf32>
// CHECK: "tf.Conv2D"({{.*}} strides = [1, 1, 1, 1]{{.*}} (tensor<2x7x7x12xf32>, tensor<4x4x12x4xf32>)
// CHECK: "tf.Conv2DBackpropFilter"({{.*}} -> tensor<4x4x12x4xf32>
// CHECK: %[[BEGIN:.*]] = "tf.Const"() <{value = dense<[1, 1, 0, 0]>
// CHECK-NEXT: "tf.Slice"({{.*}}, %[[BEGIN]], {{.*}} -> tensor<7x7x3x4xf32>
// CHECK-NEXT: return
module {
  func.func @moves_pixels_into_channels(%it: tensor<*x!tf_type.resource>, %w: tensor<7x7x3x4xf32>) {
    %x = "tf.IteratorGetNext"(%it) {device = "/device:CPU:0"} : (tensor<*x!tf_type.resource>) -> tensor<2x8x8x3xf32>
    %y:2 = "tf_device.cluster_func"(%x, %w) {func = @f} : (tensor<2x8x8x3xf32>, tensor<7x7x3x4xf32>) -> (tensor<2x4x4x4xf32>, tensor<7x7x3x4xf32>)
    return
  }

  func.func private @f(%x: tensor<2x8x8x3xf32>, %w: tensor<7x7x3x4xf32>) -> (tensor<2x4x4x4xf32>, tensor<7x7x3x4xf32>) {
    %amounts = "tf.Const"() {value = dense<[[0, 0], [3, 3], [3, 3], [0, 0]]> : tensor<4x2xi32>} : () -> tensor<4x2xi32>
    %padded = "tf.Pad"(%x, %amounts) : (tensor<2x8x8x3xf32>, tensor<4x2xi32>) -> tensor<2x14x14x3xf32>
    %y = "tf.Conv2D"(%padded, %w) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<2x14x14x3xf32>, tensor<7x7x3x4xf32>) -> tensor<2x4x4x4xf32>
    %sizes = "tf.Const"() {value = dense<[7, 7, 3, 4]> : tensor<4xi32>} : () -> tensor<4xi32>
    %gradient = "tf.Conv2DBackpropFilter"(%padded, %sizes, %y) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<2x14x14x3xf32>, tensor<4xi32>, tensor<2x4x4x4xf32>) -> tensor<7x7x3x4xf32>
    return %y, %gradient : tensor<2x4x4x4xf32>, tensor<7x7x3x4xf32>
  }
}

// -----

// CHECK-LABEL: func @leaves_other_paddings
// CHECK-NOT: SpaceToDepth
// CHECK: "tf.Conv2D"({{.*}} tensor<7x7x3x4xf32>
module {
  func.func @leaves_other_paddings(%it: tensor<*x!tf_type.resource>, %w: tensor<7x7x3x4xf32>) {
    %x = "tf.IteratorGetNext"(%it) {device = "/device:CPU:0"} : (tensor<*x!tf_type.resource>) -> tensor<2x8x8x3xf32>
    %y:2 = "tf_device.cluster_func"(%x, %w) {func = @f} : (tensor<2x8x8x3xf32>, tensor<7x7x3x4xf32>) -> (tensor<2x3x3x4xf32>, tensor<7x7x3x4xf32>)
    return
  }

  func.func private @f(%x: tensor<2x8x8x3xf32>, %w: tensor<7x7x3x4xf32>) -> (tensor<2x3x3x4xf32>, tensor<7x7x3x4xf32>) {
    %amounts = "tf.Const"() {value = dense<[[0, 0], [2, 2], [2, 2], [0, 0]]> : tensor<4x2xi32>} : () -> tensor<4x2xi32>
    %padded = "tf.Pad"(%x, %amounts) : (tensor<2x8x8x3xf32>, tensor<4x2xi32>) -> tensor<2x12x12x3xf32>
    %y = "tf.Conv2D"(%padded, %w) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<2x12x12x3xf32>, tensor<7x7x3x4xf32>) -> tensor<2x3x3x4xf32>
    %sizes = "tf.Const"() {value = dense<[7, 7, 3, 4]> : tensor<4xi32>} : () -> tensor<4xi32>
    %gradient = "tf.Conv2DBackpropFilter"(%padded, %sizes, %y) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<2x12x12x3xf32>, tensor<4xi32>, tensor<2x3x3x4xf32>) -> tensor<7x7x3x4xf32>
    return %y, %gradient : tensor<2x3x3x4xf32>, tensor<7x7x3x4xf32>
  }
}

// -----

// CHECK-LABEL: func @leaves_an_input_from_another_device
// CHECK-NOT: SpaceToDepth
// CHECK: "tf.Conv2D"({{.*}} tensor<7x7x3x4xf32>
module {
  func.func @leaves_an_input_from_another_device(%it: tensor<*x!tf_type.resource>, %w: tensor<7x7x3x4xf32>) {
    %x = "tf.IteratorGetNext"(%it) {device = "/device:TPU:0"} : (tensor<*x!tf_type.resource>) -> tensor<2x8x8x3xf32>
    %y:2 = "tf_device.cluster_func"(%x, %w) {func = @f} : (tensor<2x8x8x3xf32>, tensor<7x7x3x4xf32>) -> (tensor<2x4x4x4xf32>, tensor<7x7x3x4xf32>)
    return
  }

  func.func private @f(%x: tensor<2x8x8x3xf32>, %w: tensor<7x7x3x4xf32>) -> (tensor<2x4x4x4xf32>, tensor<7x7x3x4xf32>) {
    %amounts = "tf.Const"() {value = dense<[[0, 0], [3, 3], [3, 3], [0, 0]]> : tensor<4x2xi32>} : () -> tensor<4x2xi32>
    %padded = "tf.Pad"(%x, %amounts) : (tensor<2x8x8x3xf32>, tensor<4x2xi32>) -> tensor<2x14x14x3xf32>
    %y = "tf.Conv2D"(%padded, %w) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<2x14x14x3xf32>, tensor<7x7x3x4xf32>) -> tensor<2x4x4x4xf32>
    %sizes = "tf.Const"() {value = dense<[7, 7, 3, 4]> : tensor<4xi32>} : () -> tensor<4xi32>
    %gradient = "tf.Conv2DBackpropFilter"(%padded, %sizes, %y) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<2x14x14x3xf32>, tensor<4xi32>, tensor<2x4x4x4xf32>) -> tensor<7x7x3x4xf32>
    return %y, %gradient : tensor<2x4x4x4xf32>, tensor<7x7x3x4xf32>
  }
}

// -----

// CHECK-LABEL: func @leaves_a_stride_of_one
// CHECK-NOT: SpaceToDepth
// CHECK: "tf.Conv2D"({{.*}} tensor<7x7x3x4xf32>
module {
  func.func @leaves_a_stride_of_one(%it: tensor<*x!tf_type.resource>, %w: tensor<7x7x3x4xf32>) {
    %x = "tf.IteratorGetNext"(%it) {device = "/device:CPU:0"} : (tensor<*x!tf_type.resource>) -> tensor<2x8x8x3xf32>
    %y:2 = "tf_device.cluster_func"(%x, %w) {func = @f} : (tensor<2x8x8x3xf32>, tensor<7x7x3x4xf32>) -> (tensor<2x8x8x4xf32>, tensor<7x7x3x4xf32>)
    return
  }

  func.func private @f(%x: tensor<2x8x8x3xf32>, %w: tensor<7x7x3x4xf32>) -> (tensor<2x8x8x4xf32>, tensor<7x7x3x4xf32>) {
    %amounts = "tf.Const"() {value = dense<[[0, 0], [3, 3], [3, 3], [0, 0]]> : tensor<4x2xi32>} : () -> tensor<4x2xi32>
    %padded = "tf.Pad"(%x, %amounts) : (tensor<2x8x8x3xf32>, tensor<4x2xi32>) -> tensor<2x14x14x3xf32>
    %y = "tf.Conv2D"(%padded, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<2x14x14x3xf32>, tensor<7x7x3x4xf32>) -> tensor<2x8x8x4xf32>
    %sizes = "tf.Const"() {value = dense<[7, 7, 3, 4]> : tensor<4xi32>} : () -> tensor<4xi32>
    %gradient = "tf.Conv2DBackpropFilter"(%padded, %sizes, %y) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<2x14x14x3xf32>, tensor<4xi32>, tensor<2x8x8x4xf32>) -> tensor<7x7x3x4xf32>
    return %y, %gradient : tensor<2x8x8x4xf32>, tensor<7x7x3x4xf32>
  }
}
