// RUN: tfopt %s -tf-layout-assignment -split-input-file -verify-diagnostics | FileCheck %s

module attributes {tf.devices = {"/device:GPU:0" = #tf_type.gpu_device_metadata<cc_major = 8, cc_minor = 0>}} {

// CHECK-LABEL: func @floats_go_channels_first(
// CHECK: "tf.Conv2D"{{.*}}data_format = "NCHW"{{.*}} -> tensor<1x3x4x5xf
func.func @floats_go_channels_first(%x: tensor<1x4x5x2xf32>, %w: tensor<3x3x2x3xf32>) -> tensor<1x4x5x3xf32> {
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<1x4x5x2xf32>, tensor<3x3x2x3xf32>) -> tensor<1x4x5x3xf32>
  return %0 : tensor<1x4x5x3xf32>
}

// CHECK-LABEL: func @tensor_cores_take_halves_as_they_are(
// CHECK-NEXT: "tf.Conv2D"(%arg0,
func.func @tensor_cores_take_halves_as_they_are(%x: tensor<1x4x5x2xf16>, %w: tensor<3x3x2x3xf16>) -> tensor<1x4x5x3xf16> {
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<1x4x5x2xf16>, tensor<3x3x2x3xf16>) -> tensor<1x4x5x3xf16>
  return %0 : tensor<1x4x5x3xf16>
}

// CHECK-LABEL: func @a_pointwise_filter_stays(
// CHECK-NEXT: "tf.Conv2D"(%arg0,
func.func @a_pointwise_filter_stays(%x: tensor<1x4x5x2xf32>, %w: tensor<1x1x2x3xf32>) -> tensor<1x4x5x3xf32> {
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<1x4x5x2xf32>, tensor<1x1x2x3xf32>) -> tensor<1x4x5x3xf32>
  return %0 : tensor<1x4x5x3xf32>
}

// CHECK-LABEL: func @an_op_on_the_cpu_stays(
// CHECK-NEXT: "tf.Conv2D"(%arg0,
func.func @an_op_on_the_cpu_stays(%x: tensor<1x4x5x2xf32>, %w: tensor<3x3x2x3xf32>) -> tensor<1x4x5x3xf32> {
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME", device = "/CPU:0"}
    : (tensor<1x4x5x2xf32>, tensor<3x3x2x3xf32>) -> tensor<1x4x5x3xf32>
  return %0 : tensor<1x4x5x3xf32>
}

}

// -----

module attributes {tf.devices = {"/device:GPU:0" = #tf_type.gpu_device_metadata<cc_major = 6, cc_minor = 0>}} {

// CHECK-LABEL: func @halves_without_tensor_cores(
// CHECK: "tf.Conv2D"{{.*}}data_format = "NCHW"{{.*}} -> tensor<1x3x4x5xf
func.func @halves_without_tensor_cores(%x: tensor<1x4x5x2xf16>, %w: tensor<3x3x2x3xf16>) -> tensor<1x4x5x3xf16> {
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<1x4x5x2xf16>, tensor<3x3x2x3xf16>) -> tensor<1x4x5x3xf16>
  return %0 : tensor<1x4x5x3xf16>
}

}

// -----

module attributes {tf.devices = ["/device:CPU:0"]} {

// CHECK-LABEL: func @no_gpu(
// CHECK-NEXT: "tf.Conv2D"(%arg0,
func.func @no_gpu(%x: tensor<1x4x5x2xf32>, %w: tensor<3x3x2x3xf32>) -> tensor<1x4x5x3xf32> {
  %0 = "tf.Conv2D"(%x, %w) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<1x4x5x2xf32>, tensor<3x3x2x3xf32>) -> tensor<1x4x5x3xf32>
  return %0 : tensor<1x4x5x3xf32>
}

}

// -----

// expected-error @+1 {{bad 'tf.devices' attribute at index 0, not a string}}
module attributes {tf.devices = [1]} {
  func.func @f() {
    return
  }
}

// -----

// expected-error @+1 {{bad 'tf.devices' attribute, 'gpu', not a valid device}}
module attributes {tf.devices = ["gpu"]} {
  func.func @f() {
    return
  }
}

// -----

// expected-error @+1 {{unsupported 'tf.devices' attribute}}
module attributes {tf.devices = 1} {
  func.func @f() {
    return
  }
}
