// RUN: tfopt %s -tf-embedding-sequencing -split-input-file | FileCheck %s

module {
  // CHECK-LABEL: func.func private @step(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i32>, %[[ARG_1:[^ ]+]]: tensor<f32>, %[[ARG_2:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
  // CHECK-NEXT:  %[[STATEFUL_PARTITIONED_CALL_0:[^ ]+]] = "tf.StatefulPartitionedCall"(%[[ARG_0]]) <{config = "", config_proto = "", executor_type = "", f = @_func_non_tpu}> : (tensor<i32>) -> tensor<i32>
  // CHECK-NEXT:  %[[STATEFUL_PARTITIONED_CALL_1:[^ ]+]]:2 = "tf.StatefulPartitionedCall"(%[[ARG_1]]) <{config = "", config_proto = "", executor_type = "", f = @_func_sc_forward}> : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
  // CHECK-NEXT:  %[[STATEFUL_PARTITIONED_CALL_2:[^ ]+]]:2 = "tf.StatefulPartitionedCall"(%[[STATEFUL_PARTITIONED_CALL_1]]#0, %[[STATEFUL_PARTITIONED_CALL_1]]#1) <{config = "", config_proto = "", executor_type = "", f = @_func_core_tpu}> : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  // CHECK-NEXT:  "tf.StatefulPartitionedCall"(%[[STATEFUL_PARTITIONED_CALL_2]]#0, %[[STATEFUL_PARTITIONED_CALL_2]]#1) <{config = "", config_proto = "", executor_type = "", f = @_func_sc_backward}> : (tensor<f32>, tensor<f32>) -> ()
  // CHECK-NEXT:  return %[[STATEFUL_PARTITIONED_CALL_0]], %[[ARG_1]], %[[ARG_2]] : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %update = "tf.Sin"(%dense) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// CHECK-LABEL: func.func private @_func_non_tpu(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i32>) -> tensor<i32> {
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<i32>) -> tensor<i32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<i32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-LABEL: func.func private @_func_sc_forward(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:  "tf.TPUReplicateMetadata"() <{num_replicas = 2 : i64}> {_replication_info = "g_func_sc_forward"} : () -> ()
// CHECK-NEXT:  %[[TPUCOMPILATION_RESULT_0:[^ ]+]] = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g_func_sc_forward"} : () -> tensor<!tf_type.string>
// CHECK-NEXT:  %[[TPUREPLICATED_INPUT_0:[^ ]+]] = "tf.TPUReplicatedInput"(%[[ARG_0]]) <{is_packed = true}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[TPUREPLICATED_INPUT_0]]) {_replication_info = "g_func_sc_forward"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[TPUREPLICATED_OUTPUT_0:[^ ]+]]:2 = "tf.TPUReplicatedOutput"(%[[NEG_0]]) {device = ""} : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  return %[[TPUREPLICATED_OUTPUT_0]]#0, %[[TPUREPLICATED_OUTPUT_0]]#1 : tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-LABEL: func.func private @_func_core_tpu(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:  "tf.TPUReplicateMetadata"() <{num_replicas = 2 : i64}> {_replication_info = "g_func_core_tpu"} : () -> ()
// CHECK-NEXT:  %[[TPUCOMPILATION_RESULT_0:[^ ]+]] = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g_func_core_tpu"} : () -> tensor<!tf_type.string>
// CHECK-NEXT:  %[[TPUREPLICATED_INPUT_0:[^ ]+]] = "tf.TPUReplicatedInput"(%[[ARG_0]], %[[ARG_1]]) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""} : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[ABS_0:[^ ]+]] = "tf.Abs"(%[[TPUREPLICATED_INPUT_0]]) {_replication_info = "g_func_core_tpu"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[TPUREPLICATED_OUTPUT_0:[^ ]+]]:2 = "tf.TPUReplicatedOutput"(%[[ABS_0]]) {device = ""} : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  return %[[TPUREPLICATED_OUTPUT_0]]#0, %[[TPUREPLICATED_OUTPUT_0]]#1 : tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-LABEL: func.func private @_func_sc_backward(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  "tf.TPUReplicateMetadata"() <{num_replicas = 2 : i64}> {_replication_info = "g_func_sc_backward"} : () -> ()
// CHECK-NEXT:  %[[TPUCOMPILATION_RESULT_0:[^ ]+]] = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g_func_sc_backward"} : () -> tensor<!tf_type.string>
// CHECK-NEXT:  %[[TPUREPLICATED_INPUT_0:[^ ]+]] = "tf.TPUReplicatedInput"(%[[ARG_0]], %[[ARG_1]]) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""} : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[SIN_0:[^ ]+]] = "tf.Sin"(%[[TPUREPLICATED_INPUT_0]]) {_replication_info = "g_func_sc_backward"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
// -----

// CHECK-LABEL: func.func @leaves_a_module_without_marks(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @leaves_a_module_without_marks(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.Neg"(%x) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
  return %a : tensor<f32>
}

// -----

module {
  // CHECK-LABEL: func.func private @step(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<i32>, %[[ARG_1:[^ ]+]]: tensor<f32>, %[[ARG_2:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
  // CHECK-NEXT:  "tf.StatefulPartitionedCall"() <{config = "", config_proto = "", executor_type = "", f = @_func_non_tpu}> : () -> ()
  // CHECK-NEXT:  %[[STATEFUL_PARTITIONED_CALL_0:[^ ]+]]:3 = "tf.StatefulPartitionedCall"(%[[ARG_1]]) <{config = "", config_proto = "", executor_type = "", f = @_func_sc_forward}> : (tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>)
  // CHECK-NEXT:  %[[STATEFUL_PARTITIONED_CALL_1:[^ ]+]]:2 = "tf.StatefulPartitionedCall"(%[[STATEFUL_PARTITIONED_CALL_0]]#1, %[[STATEFUL_PARTITIONED_CALL_0]]#2) <{config = "", config_proto = "", executor_type = "", f = @_func_core_tpu}> : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<f32>)
  // CHECK-NEXT:  "tf.StatefulPartitionedCall"(%[[STATEFUL_PARTITIONED_CALL_1]]#0, %[[STATEFUL_PARTITIONED_CALL_1]]#1) <{config = "", config_proto = "", executor_type = "", f = @_func_sc_backward}> : (tensor<f32>, tensor<f32>) -> ()
  // CHECK-NEXT:  return %[[ARG_0]], %[[STATEFUL_PARTITIONED_CALL_0]]#0, %[[ARG_2]] : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %update = "tf.Sin"(%dense) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %i, %found, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}
// CHECK-LABEL: func.func private @_func_non_tpu() {
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-LABEL: func.func private @_func_sc_forward(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>, tensor<f32>) {
// CHECK-NEXT:  "tf.TPUReplicateMetadata"() <{num_replicas = 2 : i64}> {_replication_info = "g_func_sc_forward"} : () -> ()
// CHECK-NEXT:  %[[TPUCOMPILATION_RESULT_0:[^ ]+]] = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g_func_sc_forward"} : () -> tensor<!tf_type.string>
// CHECK-NEXT:  %[[TPUREPLICATED_INPUT_0:[^ ]+]] = "tf.TPUReplicatedInput"(%[[ARG_0]]) <{is_packed = true}> : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[TPUREPLICATED_INPUT_0]]) {_replication_info = "g_func_sc_forward"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[TPUREPLICATED_OUTPUT_0:[^ ]+]]:2 = "tf.TPUReplicatedOutput"(%[[NEG_0]]) {device = ""} : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  return %[[NEG_0]], %[[TPUREPLICATED_OUTPUT_0]]#0, %[[TPUREPLICATED_OUTPUT_0]]#1 : tensor<f32>, tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-LABEL: func.func private @_func_core_tpu(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:  "tf.TPUReplicateMetadata"() <{num_replicas = 2 : i64}> {_replication_info = "g_func_core_tpu"} : () -> ()
// CHECK-NEXT:  %[[TPUCOMPILATION_RESULT_0:[^ ]+]] = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g_func_core_tpu"} : () -> tensor<!tf_type.string>
// CHECK-NEXT:  %[[TPUREPLICATED_INPUT_0:[^ ]+]] = "tf.TPUReplicatedInput"(%[[ARG_0]], %[[ARG_1]]) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""} : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[ABS_0:[^ ]+]] = "tf.Abs"(%[[TPUREPLICATED_INPUT_0]]) {_replication_info = "g_func_core_tpu"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[TPUREPLICATED_OUTPUT_0:[^ ]+]]:2 = "tf.TPUReplicatedOutput"(%[[ABS_0]]) {device = ""} : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
// CHECK-NEXT:  return %[[TPUREPLICATED_OUTPUT_0]]#0, %[[TPUREPLICATED_OUTPUT_0]]#1 : tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-LABEL: func.func private @_func_sc_backward(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>, %[[ARG_1:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  "tf.TPUReplicateMetadata"() <{num_replicas = 2 : i64}> {_replication_info = "g_func_sc_backward"} : () -> ()
// CHECK-NEXT:  %[[TPUCOMPILATION_RESULT_0:[^ ]+]] = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g_func_sc_backward"} : () -> tensor<!tf_type.string>
// CHECK-NEXT:  %[[TPUREPLICATED_INPUT_0:[^ ]+]] = "tf.TPUReplicatedInput"(%[[ARG_0]], %[[ARG_1]]) <{index = -1 : i64, is_mirrored_variable = false, is_packed = false}> {device = ""} : (tensor<f32>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  %[[SIN_0:[^ ]+]] = "tf.Sin"(%[[TPUREPLICATED_INPUT_0]]) {_replication_info = "g_func_sc_backward"} : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
