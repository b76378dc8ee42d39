// RUN: tfopt %s -tf-replicate-to-island | FileCheck %s

// CHECK-LABEL: func.func @gives_each_replica_its_operands_and_device(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[GRAPH_0:[^ ]+]] = tf_executor.graph {
// CHECK-NEXT:    %[[ISLAND_0:[^ ]+]], %[[CONTROL_0:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "/device:TPU:0"}> ({
// CHECK-NEXT:        %[[SUB_0:[^ ]+]] = "tf.Sub"(%[[ARG_0]], %[[ARG_0]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_device.return %[[SUB_0]] : tensor<f32>{{$}}
// CHECK-NEXT:      }) : () -> tensor<f32>
// CHECK-NEXT:      %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[LAUNCH_0]]) {device = "TPU_REPLICATED_CORE_0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.yield %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    %[[ISLAND_1:[^ ]+]], %[[CONTROL_1:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[LAUNCH_1:[^ ]+]] = "tf_device.launch"() <{device = "/device:TPU:1"}> ({
// CHECK-NEXT:        %[[SUB_1:[^ ]+]] = "tf.Sub"(%[[ARG_1]], %[[ARG_0]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_device.return %[[SUB_1]] : tensor<f32>{{$}}
// CHECK-NEXT:      }) : () -> tensor<f32>
// CHECK-NEXT:      %[[NEG_1:[^ ]+]] = "tf.Neg"(%[[LAUNCH_1]]) {device = "TPU_REPLICATED_CORE_0"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.yield %[[NEG_1]] : tensor<f32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    tf_executor.fetch %[[ISLAND_1]], %[[CONTROL_0]] : tensor<f32>, !tf_executor.control{{$}}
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

// CHECK-LABEL: func.func @numbers_ordinals_and_enqueues(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<?xi32>, %[[ARG_1:[^ ]+]]: tensor<?xf32>, %[[ARG_2:[^ ]+]]: tensor<!tf_type.string>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:    %[[CONTROL_0:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<0> : tensor<i64>}> : () -> tensor<i64>
// CHECK-NEXT:      "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%[[ARG_0]], %[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) {_xla_replica_id = 0 : i64} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
// CHECK-NEXT:      tf_executor.yield{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    %[[CONTROL_1:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      %[[CONST_1:[^ ]+]] = "tf.Const"() <{value = dense<1> : tensor<i64>}> : () -> tensor<i64>
// CHECK-NEXT:      "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%[[ARG_0]], %[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) {_xla_replica_id = 1 : i64} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
// CHECK-NEXT:      tf_executor.yield{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    tf_executor.fetch %[[CONTROL_0]], %[[CONTROL_1]] : !tf_executor.control, !tf_executor.control{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @numbers_ordinals_and_enqueues(%ids: tensor<?xi32>, %weights: tensor<?xf32>, %mode: tensor<!tf_type.string>) {
  tf_executor.graph {
    %i = tf_executor.island {
      tf_device.replicate {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["/device:TPU:0", "/device:TPU:1"]}} {
        %ordinal = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 0} : () -> tensor<i64>
        "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%ids, %ids, %weights, %mode) : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func.func @leaves_an_island_with_other_ops(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[GRAPH_0:[^ ]+]] = tf_executor.graph {
// CHECK-NEXT:    %[[ISLAND_0:[^ ]+]], %[[CONTROL_0:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      tf_device.replicate {n = 2 : i32} {
// CHECK-NEXT:        %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:        tf_device.return{{$}}
// CHECK-NEXT:      }{{$}}
// CHECK-NEXT:      %[[NEG_1:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.yield %[[NEG_1]] : tensor<f32>{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    tf_executor.fetch %[[ISLAND_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return %[[GRAPH_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @leaves_an_island_with_other_ops(%x: tensor<f32>) -> tensor<f32> {
  %graph = tf_executor.graph {
    %i:2 = tf_executor.island {
      tf_device.replicate {n = 2 : i32} {
        %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
        tf_device.return
      }
      %b = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %b : tensor<f32>
    }
    tf_executor.fetch %i#0 : tensor<f32>
  }
  return %graph : tensor<f32>
}

// CHECK-LABEL: func.func @joins_the_controls(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  tf_executor.graph {
// CHECK-NEXT:    %[[CONTROL_0:[^ ]+]] = tf_executor.island {
// CHECK-NEXT:      "tf.NoOp"() : () -> ()
// CHECK-NEXT:      tf_executor.yield{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    %[[CONTROL_1:[^ ]+]] = tf_executor.island(%[[CONTROL_0]]) {
// CHECK-NEXT:      %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.yield{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    %[[CONTROL_2:[^ ]+]] = tf_executor.island(%[[CONTROL_0]]) {
// CHECK-NEXT:      %[[NEG_1:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:      tf_executor.yield{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    %[[CONTROL_3:[^ ]+]] = tf_executor.island(%[[CONTROL_1]], %[[CONTROL_2]]) {
// CHECK-NEXT:      tf_executor.yield{{$}}
// CHECK-NEXT:    }{{$}}
// CHECK-NEXT:    tf_executor.fetch %[[CONTROL_3]] : !tf_executor.control{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @joins_the_controls(%x: tensor<f32>) {
  tf_executor.graph {
    %first = tf_executor.island {
      "tf.NoOp"() : () -> ()
      tf_executor.yield
    }
    %i = tf_executor.island(%first) {
      tf_device.replicate {n = 2 : i32} {
        %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
        tf_device.return
      }
      tf_executor.yield
    }
    tf_executor.fetch %i : !tf_executor.control
  }
  return
}
