// RUN: tfopt %s | FileCheck %s
// RUN: tfopt %s -mlir-print-op-generic | tfopt | FileCheck %s

// CHECK-LABEL: func @replicates
func.func @replicates(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<i1>) {
  // CHECK-NEXT: %0:4 = tf_device.replicate([%arg0, %arg1] as %arg3: tensor<f32>, %arg2 as %arg4: tensor<i1>) {n = 2 : i32} {
  // CHECK-NEXT: tf_device.return {tf.mark} %arg4, %arg3 : tensor<i1>, tensor<f32>
  %0:4 = tf_device.replicate(%c as %packed: tensor<i1>, [%a, %b] as %each: tensor<f32>) {n = 2 : i32} {
    tf_device.return {tf.mark} %packed, %each : tensor<i1>, tensor<f32>
  }
  // CHECK: tf_device.replicate {n = 3 : i32} {
  // CHECK-NEXT: tf_device.return
  tf_device.replicate() {n = 3 : i32} {}
  return
}

// CHECK-LABEL: func @hosts
func.func @hosts() {
  // CHECK-NEXT: %0 = tf_device.receive "key" "there" {tf.mark} : tensor<f32>
  %0 = tf_device.receive "key" "there" {tf.mark} : tensor<f32>
  // CHECK-NEXT: %1 = tf_device.remote_run "there" @f(%0) : (tensor<f32>) -> tensor<i1>
  %1 = tf_device.remote_run "there" @f(%0) : (tensor<f32>) -> tensor<i1>
  // CHECK-NEXT: tf_device.send %1 "key" "here" : tensor<i1>
  tf_device.send %1 "key" "here" : tensor<i1>
  return
}
