// RUN: tfopt %s -tf-dialect-to-executor-v2 | FileCheck %s

// CHECK-LABEL: func.func @orders_effects_within_a_replica_only(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_2:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:    %[[CONTROL_0:[^ ]+]] = tf_executor.island wraps "tf.AssignVariableOp"(%[[ARG_0]], %[[ARG_2]]) {_parallel_execution_ids = "r0:0", device = "/device:TPU:0"} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:    %[[READ_VARIABLE_OP_0:[^ ]+]], %[[CONTROL_1:[^ ]+]] = tf_executor.island(%[[CONTROL_0]]) wraps "tf.ReadVariableOp"(%[[ARG_0]]) {_parallel_execution_ids = "r0:0", device = "/device:TPU:0"} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:    %[[CONTROL_2:[^ ]+]] = tf_executor.island(%[[CONTROL_1]]) wraps "tf.AssignAddVariableOp"(%[[ARG_0]], %[[READ_VARIABLE_OP_0]]) {_parallel_execution_ids = "r0:0", device = "/device:TPU:0"} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:    %[[CONTROL_3:[^ ]+]] = tf_executor.island wraps "tf.AssignVariableOp"(%[[ARG_1]], %[[ARG_2]]) {_parallel_execution_ids = "r0:1", device = "/device:TPU:1"} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:    %[[READ_VARIABLE_OP_1:[^ ]+]], %[[CONTROL_4:[^ ]+]] = tf_executor.island(%[[CONTROL_3]]) wraps "tf.ReadVariableOp"(%[[ARG_1]]) {_parallel_execution_ids = "r0:1", device = "/device:TPU:1"} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:    %[[CONTROL_5:[^ ]+]] = tf_executor.island(%[[CONTROL_4]]) wraps "tf.AssignAddVariableOp"(%[[ARG_1]], %[[READ_VARIABLE_OP_1]]) {_parallel_execution_ids = "r0:1", device = "/device:TPU:1"} : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:    tf_executor.fetch %[[CONTROL_2]], %[[CONTROL_5]] : !tf_executor.control, !tf_executor.control{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @orders_effects_within_a_replica_only(%v: tensor<!tf_type.resource<tensor<f32>>>, %w: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  tf_device.replicate([%v, %w] as %h: tensor<!tf_type.resource<tensor<f32>>>) {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["/device:TPU:0", "/device:TPU:1"]}} {
    "tf_device.launch"() ({
      "tf.AssignVariableOp"(%h, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
      %a = "tf.ReadVariableOp"(%h) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
      "tf.AssignAddVariableOp"(%h, %a) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
      tf_device.return
    }) {device = "TPU_REPLICATED_CORE_0"} : () -> ()
    tf_device.return
  }
  return
}

// CHECK-LABEL: func @orders_adjacent_parallel_ops
// CHECK: %[[WRITTEN:[^ ]+]] = tf_executor.island {
// CHECK-NEXT: "tf.AssignVariableOp"{{.*}} "p0:0"
// CHECK: tf_executor.island(%[[WRITTEN]]) {
// CHECK-NEXT: "tf.ReadVariableOp"{{.*}} "p1:1"
func.func @orders_adjacent_parallel_ops(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) -> tensor<f32> {
  "tf_device.parallel_execute"() ({
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    tf_device.return
  }) : () -> ()
  %r:2 = "tf_device.parallel_execute"() ({
    %n = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %n : tensor<f32>
  }, {
    %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    tf_device.return %a : tensor<f32>
  }) : () -> (tensor<f32>, tensor<f32>)
  return %r#1 : tensor<f32>
}
