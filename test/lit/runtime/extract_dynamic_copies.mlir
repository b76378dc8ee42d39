// RUN: tfopt %s -tf-extract-tpu-copy-with-dynamic-shape-op | FileCheck %s

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  // CHECK:       module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  // CHECK-LABEL: func.func @moves_to_the_first_tpu(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<i32>) -> tensor<f32> {
  // CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
  // CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
  // CHECK-NEXT:    tf_device.return %[[NEG_0]] : tensor<f32>{{$}}
  // CHECK-NEXT:  }) : () -> tensor<f32>
  // CHECK-NEXT:  %[[LAUNCH_1:[^ ]+]] = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:TPU:0"}> ({
  // CHECK-NEXT:    %[[TPUCOPY_WITH_DYNAMIC_SHAPE_0:[^ ]+]] = "tf.TPUCopyWithDynamicShape"(%[[LAUNCH_0]], %[[ARG_1]]) <{operandSegmentSizes = array<i32: 1, 1>}> : (tensor<f32>, tensor<i32>) -> tensor<f32>
  // CHECK-NEXT:    tf_device.return %[[TPUCOPY_WITH_DYNAMIC_SHAPE_0]] : tensor<f32>{{$}}
  // CHECK-NEXT:  }) : () -> tensor<f32>
  // CHECK-NEXT:  return %[[LAUNCH_1]] : tensor<f32>{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func @moves_to_the_first_tpu(%x: tensor<f32>, %i: tensor<i32>) -> tensor<f32> {
    %l = "tf_device.launch"() ({
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %c = "tf.TPUCopyWithDynamicShape"(%a, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
      tf_device.return %c : tensor<f32>
    }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> tensor<f32>
    return %l : tensor<f32>
  }

  // CHECK-LABEL: func.func @moves_to_the_first_core(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<i32>) -> (tensor<f32>, tensor<f32>) {
  // CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "TPU_REPLICATED_HOST_0"}> ({
  // CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
  // CHECK-NEXT:    tf_device.return %[[NEG_0]] : tensor<f32>{{$}}
  // CHECK-NEXT:  }) : () -> tensor<f32>
  // CHECK-NEXT:  %[[LAUNCH_1:[^ ]+]] = "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({
  // CHECK-NEXT:    %[[TPUCOPY_WITH_DYNAMIC_SHAPE_0:[^ ]+]] = "tf.TPUCopyWithDynamicShape"(%[[LAUNCH_0]], %[[ARG_1]]) <{operandSegmentSizes = array<i32: 1, 1>}> : (tensor<f32>, tensor<i32>) -> tensor<f32>
  // CHECK-NEXT:    tf_device.return %[[TPUCOPY_WITH_DYNAMIC_SHAPE_0]] : tensor<f32>{{$}}
  // CHECK-NEXT:  }) : () -> tensor<f32>
  // CHECK-NEXT:  return %[[LAUNCH_1]], %[[LAUNCH_0]] : tensor<f32>, tensor<f32>{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func @moves_to_the_first_core(%x: tensor<f32>, %i: tensor<i32>) -> (tensor<f32>, tensor<f32>) {
    %l:3 = "tf_device.launch"() ({
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %c = "tf.TPUCopyWithDynamicShape"(%a, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
      tf_device.return %a, %c, %a : tensor<f32>, tensor<f32>, tensor<f32>
    }) {device = "TPU_REPLICATED_HOST_0"} : () -> (tensor<f32>, tensor<f32>, tensor<f32>)
    return %l#1, %l#2 : tensor<f32>, tensor<f32>
  }

  // CHECK-LABEL: func.func @stays_with_its_user(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<i32>) -> tensor<f32> {
  // CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
  // CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
  // CHECK-NEXT:    %[[TPUCOPY_WITH_DYNAMIC_SHAPE_0:[^ ]+]] = "tf.TPUCopyWithDynamicShape"(%[[NEG_0]], %[[ARG_1]]) <{operandSegmentSizes = array<i32: 1, 1>}> : (tensor<f32>, tensor<i32>) -> tensor<f32>
  // CHECK-NEXT:    %[[NEG_1:[^ ]+]] = "tf.Neg"(%[[TPUCOPY_WITH_DYNAMIC_SHAPE_0]]) : (tensor<f32>) -> tensor<f32>
  // CHECK-NEXT:    tf_device.return %[[NEG_1]] : tensor<f32>{{$}}
  // CHECK-NEXT:  }) : () -> tensor<f32>
  // CHECK-NEXT:  return %[[LAUNCH_0]] : tensor<f32>{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func @stays_with_its_user(%x: tensor<f32>, %i: tensor<i32>) -> tensor<f32> {
    %l = "tf_device.launch"() ({
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %c = "tf.TPUCopyWithDynamicShape"(%a, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
      %n = "tf.Neg"(%c) : (tensor<f32>) -> tensor<f32>
      tf_device.return %n : tensor<f32>
    }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> tensor<f32>
    return %l : tensor<f32>
  }

// CHECK-LABEL: func @moves_two_copies_out_of_one_launch
// CHECK: %[[HOST:.*]]:2 = "tf_device.launch"() <{device = "TPU_REPLICATED_HOST_0"}>
// CHECK: "tf.TPUCopyWithDynamicShape"(%[[HOST]]#1,
// CHECK: "tf.TPUCopyWithDynamicShape"(%[[HOST]]#0,
  func.func @moves_two_copies_out_of_one_launch(%x: tensor<f32>, %i: tensor<i32>) -> (tensor<f32>, tensor<f32>) {
    %l:2 = "tf_device.launch"() ({
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %b = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
      %c = "tf.TPUCopyWithDynamicShape"(%a, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
      %d = "tf.TPUCopyWithDynamicShape"(%b, %i) {operandSegmentSizes = array<i32: 1, 1>} : (tensor<f32>, tensor<i32>) -> tensor<f32>
      tf_device.return %d, %c : tensor<f32>, tensor<f32>
    }) {device = "TPU_REPLICATED_HOST_0"} : () -> (tensor<f32>, tensor<f32>)
    return %l#0, %l#1 : tensor<f32>, tensor<f32>
  }
}
