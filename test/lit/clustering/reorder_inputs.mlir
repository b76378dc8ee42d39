// RUN: tfopt %s -tf-tpu-reorder-replicate-partitioned-inputs | FileCheck %s

!v = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @by_core
// CHECK-NEXT: %[[CORE0:.*]] = "tf.TPUReplicatedInput"(%arg0, %arg2) <{is_packed = false}>
// CHECK-NEXT: %[[CORE1:.*]] = "tf.TPUReplicatedInput"(%arg1, %arg3) <{is_packed = false}>
// CHECK-NEXT: %[[ALL:.*]] = "tf.TPUPartitionedInputV2"(%[[CORE0]], %[[CORE1]])
// CHECK-NEXT: return %[[ALL]]
func.func @by_core(%a0: !v, %a1: !v, %b0: !v, %b1: !v) -> !v {
  %a = "tf.TPUPartitionedInputV2"(%a0, %a1) {partition_dims = []} : (!v, !v) -> !v
  %b = "tf.TPUPartitionedInputV2"(%b0, %b1) {partition_dims = []} : (!v, !v) -> !v
  %0 = "tf.TPUReplicatedInput"(%a, %b) : (!v, !v) -> !v
  return %0 : !v
}

// CHECK-LABEL: func @one_packed_value
// CHECK-COUNT-2: "tf.TPUReplicatedInput"(%arg0) <{is_packed = true}>
// CHECK-NEXT: "tf.TPUPartitionedInputV2"(%0, %1) <{is_packed = false
func.func @one_packed_value(%v: !v) -> !v {
  "tf.TPUReplicateMetadata"() {num_replicas = 2, num_cores_per_replica = 2} : () -> ()
  %a = "tf.TPUPartitionedInputV2"(%v) {partition_dims = [], is_packed = true} : (!v) -> !v
  %0 = "tf.TPUReplicatedInput"(%a, %a) : (!v, !v) -> !v
  return %0 : !v
}

// CHECK-LABEL: func @not_partitioned
// CHECK-NEXT: "tf.TPUReplicatedInput"(%arg0, %arg0) :
func.func @not_partitioned(%v: !v) -> !v {
  %0 = "tf.TPUReplicatedInput"(%v, %v) : (!v, !v) -> !v
  return %0 : !v
}
