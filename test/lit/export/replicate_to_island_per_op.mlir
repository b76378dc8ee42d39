// RUN: tfopt %s -tf-replicate-to-island=legacy-graph-export=false | FileCheck %s

// CHECK-LABEL: func.func @gives_each_replica_its_operands_and_device(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[GRAPH_0:[^ ]+]] = tf_executor.graph {
// CHECK-NEXT:    %[[LAUNCH_0:[^ ]+]], %[[CONTROL_0:[^ ]+]] = tf_executor.island wraps "tf_device.launch"() <{device = "/device:TPU:0"}> ({
// CHECK-NEXT:      %[[SUB_0:[^ ]+]] = "tf.Sub"(%[[ARG_0]], %[[ARG_0]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_device.return %[[SUB_0]] : tensor<f32>{{$}}
// CHECK-NEXT:    }) {_parallel_execution_ids = "r0:0"} : () -> tensor<f32>
// CHECK-NEXT:    %[[NEG_0:[^ ]+]], %[[CONTROL_1:[^ ]+]] = tf_executor.island wraps "tf.Neg"(%[[LAUNCH_0]]) {_parallel_execution_ids = "r0:0", device = "TPU_REPLICATED_CORE_0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[LAUNCH_1:[^ ]+]], %[[CONTROL_2:[^ ]+]] = tf_executor.island wraps "tf_device.launch"() <{device = "/device:TPU:1"}> ({
// CHECK-NEXT:      %[[SUB_1:[^ ]+]] = "tf.Sub"(%[[ARG_1]], %[[ARG_0]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_device.return %[[SUB_1]] : tensor<f32>{{$}}
// CHECK-NEXT:    }) {_parallel_execution_ids = "r0:1"} : () -> tensor<f32>
// CHECK-NEXT:    %[[NEG_1:[^ ]+]], %[[CONTROL_3:[^ ]+]] = tf_executor.island wraps "tf.Neg"(%[[LAUNCH_1]]) {_parallel_execution_ids = "r0:1", device = "TPU_REPLICATED_CORE_0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_executor.fetch %[[NEG_1]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return %[[GRAPH_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @gives_each_replica_its_operands_and_device(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %i:3 = tf_executor.island {
      %r:2 = tf_device.replicate([%x, %y] as %a: tensor<f32>, %x as %b: tensor<f32>) {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["/device:TPU:0", "/device:TPU:1"]}} {
        %l = "tf_device.launch"() ({
          %s = "tf.Sub"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
          tf_device.return %s : tensor<f32>
        }) {device = "TPU_REPLICATED_CORE_0"} : () -> tensor<f32>
        %n = "tf.Neg"(%l) {device = "TPU_REPLICATED_CORE_0"} : (tensor<f32>) -> tensor<f32>
        tf_device.return %n : tensor<f32>
      }
      tf_executor.yield %r#0, %r#1 : tensor<f32>, tensor<f32>
    }
    tf_executor.fetch %i#1 : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @waits_for_every_op_of_a_split_branch(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:    %[[NEG_0:[^ ]+]], %[[CONTROL_0:[^ ]+]] = tf_executor.island wraps "tf.Neg"(%[[ARG_0]]) {_parallel_execution_ids = "r0:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[NEG_1:[^ ]+]], %[[CONTROL_1:[^ ]+]] = tf_executor.island wraps "tf.Neg"(%[[NEG_0]]) {_parallel_execution_ids = "r0:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[NEG_2:[^ ]+]], %[[CONTROL_2:[^ ]+]] = tf_executor.island wraps "tf.Neg"(%[[ARG_0]]) {_parallel_execution_ids = "r0:1"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[NEG_3:[^ ]+]], %[[CONTROL_3:[^ ]+]] = tf_executor.island wraps "tf.Neg"(%[[NEG_2]]) {_parallel_execution_ids = "r0:1"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[CONTROL_4:[^ ]+]] = tf_executor.island(%[[CONTROL_0]], %[[CONTROL_1]], %[[CONTROL_2]], %[[CONTROL_3]]) {
// CHECK-NEXT:      tf_executor.yield{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    tf_executor.fetch %[[CONTROL_4]] : !tf_executor.control{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @waits_for_every_op_of_a_split_branch(%x: tensor<f32>) {
  tf_executor.graph {
    %i = tf_executor.island {
      tf_device.replicate {n = 2 : i32} {
        %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
        %b = "tf.Neg"(%a) : (tensor<f32>) -> tensor<f32>
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch %i : !tf_executor.control
  }
  return
}
