// RUN: tfopt %s -prepare-tpu-computation-for-tf-export -split-input-file | FileCheck %s

// CHECK-LABEL: func.func @shards_arguments(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[XLA_SHARDING_0:[^ ]+]] = "tf.XlaSharding"(%[[ARG_0]]) <{_XlaSharding = "{replicated}", sharding = "{replicated}"}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[SUB_0:[^ ]+]] = "tf.Sub"(%[[XLA_SHARDING_0]], %[[ARG_1]]) : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[SUB_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @shards_arguments(%x: tensor<f32> {mhlo.sharding = "{replicated}"}, %y: tensor<f32> {mhlo.sharding = ""}) -> tensor<f32> {
  %a = "tf.Sub"(%x, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %a : tensor<f32>
}

// -----

// CHECK-LABEL: func.func @adds_the_host_function(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[XLA_HOST_COMPUTE_0:[^ ]+]] = "tf.XlaHostCompute"(%[[ARG_0]]) <{ancestors = [], cost_estimate_ns = 1000000 : i64, key = "", recv_key = "r", send_key = "s", shape_inference_graph = @host_func, shapes = [#tf_type.shape<>], tpu_core = 0 : i64}> {_xla_original_oc_node_name = "tf.XlaHostCompute", _xla_token_input_nodes = ["_xla_token_arg_node"]} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[XLA_HOST_COMPUTE_MLIR_0:[^ ]+]] = "tf._XlaHostComputeMlir"(%[[XLA_HOST_COMPUTE_0]]) <{manual_sharding = true, recv_key = "r", send_key = "s"}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[XLA_HOST_COMPUTE_MLIR_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @adds_the_host_function(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf._XlaHostComputeMlir"(%x) {send_key = "s", recv_key = "r", host_mlir_module = "module { func.func @host_func(%a: tensor<f32>) -> tensor<f32> { return %a : tensor<f32> } }"} : (tensor<f32>) -> tensor<f32>
  %b = "tf._XlaHostComputeMlir"(%a) {send_key = "s", recv_key = "r", manual_sharding = true} : (tensor<f32>) -> tensor<f32>
  return %b : tensor<f32>
}

// CHECK-LABEL: func.func @host_func(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[XLA_COMPILE_MLIR_PLACEHOLDER_PROGRAM_KEY_0:[^ ]+]] = "tf._XlaCompileMlirPlaceholderProgramKey"() : () -> tensor<3x!tf_type.string>
// CHECK-NEXT:  %[[XLA_RECV_AT_HOST_0:[^ ]+]] = "tf._XlaRecvAtHost"(%[[XLA_COMPILE_MLIR_PLACEHOLDER_PROGRAM_KEY_0]]) <{device_ordinal = 0 : i64, device_type = "TPU", key = "s"}> : (tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:  "tf._XlaSendFromHost"(%[[XLA_RECV_AT_HOST_0]], %[[XLA_COMPILE_MLIR_PLACEHOLDER_PROGRAM_KEY_0]]) <{device_ordinal = 0 : i64, device_type = "TPU", key = "r"}> : (tensor<f32>, tensor<3x!tf_type.string>) -> ()
// CHECK-NEXT:  return %[[XLA_RECV_AT_HOST_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// -----

// CHECK-LABEL: func.func @chains_through_calls(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[XLA_RECV_FROM_HOST_0:[^ ]+]] = "tf.XlaRecvFromHost"() <{key = "k_htod_0", shape = #tf_type.shape<>}> {_xla_original_oc_node_name = "tf.XlaRecvFromHost", _xla_token_input_nodes = ["_xla_token_arg_node"]} : () -> tensor<f32>
// CHECK-NEXT:  %[[STATEFUL_PARTITIONED_CALL_0:[^ ]+]] = "tf.StatefulPartitionedCall"(%[[XLA_RECV_FROM_HOST_0]]) <{config = "", config_proto = "", executor_type = "", f = @sends}> {_xla_original_oc_node_name = "tf.StatefulPartitionedCall", _xla_token_input_nodes = ["tf.XlaRecvFromHost"]} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[STATEFUL_PARTITIONED_CALL_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @chains_through_calls(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.XlaRecvFromHost"() {key = "k", shape = #tf_type.shape<>} : () -> tensor<f32>
  %b = "tf.StatefulPartitionedCall"(%a) {f = @sends, config = "", config_proto = "", executor_type = ""} : (tensor<f32>) -> tensor<f32>
  return %b : tensor<f32>
}

// CHECK-LABEL: func.func private @sends(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  "tf.XlaSendToHost"(%[[ARG_0]]) <{key = "k_dtoh_0"}> {_xla_original_oc_node_name = "tf.XlaSendToHost", _xla_token_input_nodes = ["_xla_token_arg_node"]} : (tensor<f32>) -> ()
// CHECK-NEXT:  return %[[ARG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func private @sends(%x: tensor<f32>) -> tensor<f32> {
  "tf.XlaSendToHost"(%x) {key = "k"} : (tensor<f32>) -> ()
  return %x : tensor<f32>
}
