// RUN: tfopt %s -tf-device-convert-launch-func-to-tf-call | FileCheck %s

// CHECK-LABEL: func.func @keeps_only_the_device(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[PARTITIONED_CALL_0:[^ ]+]] = "tf.PartitionedCall"(%[[ARG_0]]) <{config = "", config_proto = "", executor_type = "", f = @f}> {device = "D"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[PARTITIONED_CALL_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_only_the_device(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf_device.launch_func"(%x) {func = @f, device = "D", other} : (tensor<f32>) -> tensor<f32>
  return %a : tensor<f32>
}

// CHECK-LABEL: func.func @f(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  return %[[ARG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @f(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
