// RUN: tfopt %s -tf-extract-tpu-copy-with-dynamic-shape-op -split-input-file -verify-diagnostics

func.func @no_launch(%x: tensor<f32>, %i: tensor<i32>) {
  %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  // expected-error @below {{TPUCopyWithDynamicShapeOp is not in a launch}}
  %c = "tf.TPUCopyWithDynamicShape"(%a, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
  return
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @other_host(%x: tensor<f32>, %i: tensor<i32>) {
    %l = "tf_device.launch"() ({
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      // expected-error @below {{is not a recognized host 0: H}}
      %c = "tf.TPUCopyWithDynamicShape"(%a, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
      tf_device.return %c : tensor<f32>
    }) {device = "H"} : () -> tensor<f32>
    return
  }
}

// -----

// expected-error @below {{error in fetching TPU_SYSTEM devices: no TPU_SYSTEM devices found}}
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0"]} {
  func.func @f(%x: tensor<f32>, %i: tensor<i32>) {
    %l = "tf_device.launch"() ({
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %c = "tf.TPUCopyWithDynamicShape"(%a, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
      tf_device.return %c : tensor<f32>
    }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> tensor<f32>
    return
  }
}

// -----

// expected-error @below {{error in fetching TPU devices: no TPU devices found}}
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0"]} {
  func.func @f(%x: tensor<f32>, %i: tensor<i32>) {
    %l = "tf_device.launch"() ({
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %c = "tf.TPUCopyWithDynamicShape"(%a, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
      tf_device.return %c : tensor<f32>
    }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> tensor<f32>
    return
  }
}

// -----

// expected-error @below {{unsupported 'tf.devices' attribute}}
// expected-error @below {{No available devices.}}
module attributes {tf.devices = 1} {
  func.func @f(%x: tensor<f32>, %i: tensor<i32>) {
    %l = "tf_device.launch"() ({
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %c = "tf.TPUCopyWithDynamicShape"(%a, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
      tf_device.return %c : tensor<f32>
    }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> tensor<f32>
    return
  }
}
