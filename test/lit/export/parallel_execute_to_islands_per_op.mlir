// RUN: tfopt %s -tf-parallel-execute-to-islands=legacy-graph-export=false | FileCheck %s

// CHECK-LABEL: func.func @one_island_a_region(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[GRAPH_0:[^ ]+]] = tf_executor.graph {
// CHECK-NEXT:    %[[NEG_0:[^ ]+]], %[[CONTROL_0:[^ ]+]] = tf_executor.island wraps "tf.Neg"(%[[ARG_0]]) {_parallel_execution_ids = "p0:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[NEG_1:[^ ]+]], %[[CONTROL_1:[^ ]+]] = tf_executor.island wraps "tf.Neg"(%[[NEG_0]]) {_parallel_execution_ids = "p0:0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[ISLAND_0:[^ ]+]], %[[CONTROL_2:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[ABS_0:[^ ]+]] = "tf.Abs"(%[[ARG_1]]) {_parallel_execution_ids = "p0:1"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.yield %[[ABS_0]] : tensor<f32> {_parallel_execution_ids = "p0:1"}{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    tf_executor.fetch %[[NEG_1]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return %[[GRAPH_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @one_island_a_region(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %i:3 = tf_executor.island {
      %r:2 = "tf_device.parallel_execute"() ({
        %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
        %b = "tf.Neg"(%a) : (tensor<f32>) -> tensor<f32>
        tf_device.return %b : tensor<f32>
      }, {
        %c = "tf.Abs"(%y) : (tensor<f32>) -> tensor<f32>
        tf_device.return %c : tensor<f32>
      }) : () -> (tensor<f32>, tensor<f32>)
      tf_executor.yield %r#0, %r#1 : tensor<f32>, tensor<f32>
    }
    tf_executor.fetch %i#0 : tensor<f32>
  }
  return %graph : tensor<f32>
}
