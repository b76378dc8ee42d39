// RUN: tfopt %s -tf-tensor-device-copy | FileCheck %s

// CHECK-LABEL: func @removes_what_moves_nothing
// CHECK-NOT: tf.Identity
// CHECK: return
func.func @removes_what_moves_nothing(%here: tensor<f32> {tf.device = "/CPU:0"}, %anywhere: tensor<f32>) {
  %0 = "tf.Identity"(%here) {device = "/CPU:0"} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Identity"(%anywhere) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
  %2 = "tf.Identity"(%here) {device = "/device:TPU:0"} : (tensor<f32>) -> tensor<f32>
  %3 = "tf.Neg"(%0) {device = "/GPU:0"} : (tensor<f32>) -> tensor<f32>
  %4:2 = "tf.IdentityN"(%3, %1) {device = "/GPU:0"} : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return
}

// CHECK-LABEL: func @removes_a_copy_from_a_tpu_program
// CHECK-NOT: tf.Identity
// CHECK: return
func.func @removes_a_copy_from_a_tpu_program(%key: tensor<3x!tf_type.string>) {
  %0 = "tf.TPUExecute"(%key) {device = "a"} : (tensor<3x!tf_type.string>) -> tensor<f32>
  %1 = "tf.Identity"(%0) {device = "b"} : (tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func @keeps_transfers
// CHECK-COUNT-3: "tf.Identity"
// CHECK-NEXT: "tf.IdentityN"
func.func @keeps_transfers(%here: tensor<f32> {tf.device = "/CPU:0"}, %anywhere: tensor<f32>) {
  %0 = "tf.Neg"(%here) {device = ""} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Identity"(%0) : (tensor<f32>) -> tensor<f32>
  %2 = "tf.Identity"(%here) {device = "/cpu:0"} : (tensor<f32>) -> tensor<f32>
  %3 = "tf.Identity"(%here) : (tensor<f32>) -> tensor<f32>
  %4:2 = "tf.IdentityN"(%anywhere, %here) {device = "/GPU:0"} : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  return
}

// CHECK-LABEL: func @keeps_a_copy_of_a_region_argument
// CHECK: "tf.Identity"
func.func @keeps_a_copy_of_a_region_argument(%a: tensor<f32>) {
  tf_device.replicate(%a as %each: tensor<f32>) {n = 2 : i32} {
    %0 = "tf.Identity"(%each) : (tensor<f32>) -> tensor<f32>
  }
  return
}
