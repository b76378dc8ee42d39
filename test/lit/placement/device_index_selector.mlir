// RUN: tfopt %s -tf-device-index-selector | FileCheck %s

// CHECK-LABEL: func.func private @branch()
func.func private @branch()

// CHECK-LABEL: func.func @selects_only_for_a_case() -> tensor<i32> {
// CHECK-NEXT:  %[[CONSTANT_0:[^ ]+]] = arith.constant dense<1> : tensor<i32>{{$}}
// CHECK-NEXT:  "tf.Case"(%[[CONSTANT_0]]) <{branches = [@branch, @branch], is_stateless = false}> : (tensor<i32>) -> ()
// CHECK-NEXT:  %[[DEVICE_INDEX_0:[^ ]+]] = "tf.DeviceIndex"() <{device_names = ["TPU"]}> : () -> tensor<i32>
// CHECK-NEXT:  return %[[DEVICE_INDEX_0]] : tensor<i32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @selects_only_for_a_case() -> tensor<i32> {
  %0 = "tf.DeviceIndex"() {device_names = ["TPU"]} : () -> tensor<i32>
  "tf.Case"(%0) {branches = [@branch, @branch], is_stateless = false} : (tensor<i32>) -> ()
  %1 = "tf.DeviceIndex"() {device_names = ["TPU"]} : () -> tensor<i32>
  return %1 : tensor<i32>
}
