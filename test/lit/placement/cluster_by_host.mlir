// RUN: tfopt %s -cluster-tf-ops-by-host | FileCheck %s

// CHECK-LABEL: func.func @three_hosts(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32> {tf.device = "/job:a/device:CPU:0"}, %[[ARG_1:[^ ]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
// CHECK-NEXT:  %[[COS_0:[^ ]+]] = "tf.Cos"(%[[ARG_1]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[REMOTE_RUN_0:[^ ]+]] = tf_device.remote_run "/job:b/task:7" @three_hosts__job_b_task_7() : () -> tensor<f32>
// CHECK-NEXT:  %[[REMOTE_RUN_1:[^ ]+]] = tf_device.remote_run "/job:a" @three_hosts__job_a(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[COS_0]], %[[REMOTE_RUN_0]], %[[REMOTE_RUN_1]] : tensor<f32>, tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @three_hosts(%x: tensor<f32> {tf.device = "/job:a/device:CPU:0"}, %y: tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
  %0 = "tf.Sin"(%x) {device = "/job:a/device:GPU:0"} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Cos"(%y) : (tensor<f32>) -> tensor<f32>
  %2 = "tf.Source"() {device = "/job:b/task:7/nonsense"} : () -> tensor<f32>
  %3 = "tf.Tan"(%0) {device = "/job:a"} : (tensor<f32>) -> tensor<f32>
  return %1, %2, %3 : tensor<f32>, tensor<f32>, tensor<f32>
}
// CHECK-LABEL: func.func @three_hosts__job_a(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32> {tf.device = "/job:a/device:CPU:0"}) -> (tensor<f32> {tf.device = "/job:a"}) attributes {host = "/job:a"} {
// CHECK-NEXT:  %[[SIN_0:[^ ]+]] = "tf.Sin"(%[[ARG_0]]) {device = "/job:a/device:GPU:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[TAN_0:[^ ]+]] = "tf.Tan"(%[[SIN_0]]) {device = "/job:a"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[TAN_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-LABEL: func.func @three_hosts__job_b_task_7() -> (tensor<f32> {tf.device = "/job:b/task:7/nonsense"}) attributes {host = "/job:b/task:7"} {
// CHECK-NEXT:  %[[SOURCE_0:[^ ]+]] = "tf.Source"() {device = "/job:b/task:7/nonsense"} : () -> tensor<f32>
// CHECK-NEXT:  return %[[SOURCE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
