// RUN: tfopt %s -tf-tpu-cluster-formation | FileCheck %s --implicit-check-not=TPUReplicate

!t = tensor<4xf32>
!half = tensor<2xf32>
!v = tensor<!tf_type.resource<!t>>

// CHECK-LABEL: func @one_replica
// CHECK-NEXT: %[[ONE:.*]] = "tf.Const"() <{value = {{.*}}}> :
// CHECK-NEXT: %[[BEFORE:.*]] = "tf.Neg"(%arg0)
// CHECK-NEXT: %[[CLUSTER:.*]]:2 = "tf_device.cluster"
// CHECK-NEXT: %[[A:.*]] = "tf.Mul"(%arg0, %[[ONE]]) :
// CHECK-NEXT: %[[B:.*]] = "tf.Sub"(%[[A]], %[[BEFORE]]) {device = "/device:TPU_REPLICATED_CORE:0"} :
// CHECK-NEXT: tf_device.return %[[A]], %[[B]]
// CHECK-NEXT: }) {_replication_info = "c", _xla_compile_device_type = "TPU", topology = "t"}
// CHECK-NEXT: %[[AFTER:.*]] = "tf.Cos"(%[[CLUSTER]]#0)
// CHECK-NEXT: return %[[AFTER]], %[[CLUSTER]]#1
func.func @one_replica(%x: !t) -> (!t, !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", name = "n", num_replicas = 1, topology = "t"} : () -> ()
  %in = "tf.TPUReplicatedInput"(%x) : (!t) -> !t
  %one = "tf.Const"() {_replication_info = "c", _xla_compile_device_type = "TPU", value = dense<1.0> : !t} : () -> !t
  %a = "tf.Mul"(%in, %one) {_replication_info = "c", _xla_compile_device_type = "TPU", device = "/device:TPU:0"} : (!t, !t) -> !t
  %after = "tf.Cos"(%a) : (!t) -> !t
  %before = "tf.Neg"(%x) : (!t) -> !t
  %b = "tf.Sub"(%a, %before) {_replication_info = "c", _xla_compile_device_type = "TPU", device = "/device:TPU_REPLICATED_CORE:0"} : (!t, !t) -> !t
  %out = "tf.TPUReplicatedOutput"(%b) : (!t) -> !t
  return %after, %out : !t, !t
}

// CHECK-LABEL: func @packed_inputs_come_last
// CHECK-NEXT: %[[R:.*]]:2 = tf_device.replicate([%arg0, %arg1] as %[[X:[a-z0-9]+]]: {{.*}}, %arg2 as %[[V:[a-z0-9]+]]: {{.*}}) {_mirrored_variable_indices = [1], n = 2 : i32}
// CHECK: "tf.ReadVariableOp"(%[[V]])
// CHECK-NEXT: "tf.Sub"(%{{.*}}, %[[X]])
// CHECK: return %[[R]]#1, %[[R]]#0
func.func @packed_inputs_come_last(%x: !t, %y: !t, %v: !v) -> (!t, !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  %packed = "tf.TPUReplicatedInput"(%v) {is_packed = true, is_mirrored_variable = true} : (!v) -> !v
  %in = "tf.TPUReplicatedInput"(%x, %y) : (!t, !t) -> !t
  %w = "tf.ReadVariableOp"(%packed) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v) -> !t
  %z = "tf.Sub"(%w, %in) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t, !t) -> !t
  %out:2 = "tf.TPUReplicatedOutput"(%z) : (!t) -> (!t, !t)
  return %out#1, %z : !t, !t
}

// CHECK-LABEL: func @two_partitioned_results
// CHECK-NEXT: %[[R:.*]]:8 = tf_device.replicate
// CHECK-NEXT: "tf.TPUPartitionedInputV2"
// CHECK-NEXT: %[[C:.*]]:2 = "tf_device.cluster"
// CHECK: %[[P:.*]]:2 = "tf.TPUPartitionedOutputV2"(%[[C]]#0)
// CHECK-NEXT: %[[Q:.*]]:2 = "tf.TPUPartitionedOutputV2"(%[[C]]#1)
// CHECK-NEXT: tf_device.return %[[P]]#0, %[[P]]#1, %[[Q]]#0, %[[Q]]#1
// CHECK: return %[[R]]#2, %[[R]]#1, %[[R]]#7
func.func @two_partitioned_results(%x: !half, %y: !half) -> (!half, !half, !half) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
  %core0 = "tf.TPUReplicatedInput"(%x, %y) : (!half, !half) -> !half
  %core1 = "tf.TPUReplicatedInput"(%y, %x) : (!half, !half) -> !half
  %in = "tf.TPUPartitionedInputV2"(%core0, %core1) {partition_dims = [2]} : (!half, !half) -> !t
  %a = "tf.Sin"(%in) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  %b = "tf.Cos"(%in) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  %as:2 = "tf.TPUReplicatedOutput"(%a) : (!t) -> (!t, !t)
  %copy = "tf.Identity"(%b) : (!t) -> !t
  %bs:2 = "tf.TPUReplicatedOutput"(%copy) : (!t) -> (!t, !t)
  %a0:2 = "tf.TPUPartitionedOutputV2"(%as#0) {partition_dims = [2]} : (!t) -> (!half, !half)
  %a1:2 = "tf.TPUPartitionedOutputV2"(%as#1) {partition_dims = [2]} : (!t) -> (!half, !half)
  %b0:2 = "tf.TPUPartitionedOutputV2"(%bs#0) {partition_dims = [2]} : (!t) -> (!half, !half)
  %b1:2 = "tf.TPUPartitionedOutputV2"(%bs#1) {partition_dims = [2]} : (!t) -> (!half, !half)
  return %a0#1, %a1#0, %b1#1 : !half, !half, !half
}

// The cluster that reads is formed first, and must still follow the one that writes.
// CHECK-LABEL: func @clusters_keep_the_order_of_their_effects
// CHECK: "tf.AssignVariableOp"
// CHECK: "tf.ReadVariableOp"
func.func @clusters_keep_the_order_of_their_effects(%x: !t, %v: !v) -> !t {
  "tf.TPUReplicateMetadata"() {_replication_info = "reads", _xla_compile_device_type = "TPU", num_replicas = 1} : () -> ()
  "tf.TPUReplicateMetadata"() {_replication_info = "writes", _xla_compile_device_type = "TPU", num_replicas = 1} : () -> ()
  %0 = "tf.Sin"(%x) {_replication_info = "reads", _xla_compile_device_type = "TPU"} : (!t) -> !t
  "tf.AssignVariableOp"(%v, %x) {_replication_info = "writes", _xla_compile_device_type = "TPU"} : (!v, !t) -> ()
  %1 = "tf.ReadVariableOp"(%v) {_replication_info = "reads", _xla_compile_device_type = "TPU"} : (!v) -> !t
  %2 = "tf.Cos"(%x) {_replication_info = "writes", _xla_compile_device_type = "TPU"} : (!t) -> !t
  return %1 : !t
}

// CHECK-LABEL: func @without_metadata
// CHECK-NEXT: "tf.Sin"(%arg0) {_replication_info = "c"
func.func @without_metadata(%x: !t) -> !t {
  %0 = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  return %0 : !t
}
