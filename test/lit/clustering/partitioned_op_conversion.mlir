// RUN: tfopt %s -tf-tpu-partitioned-op-conversion | FileCheck %s

!part = tensor<3x2xf32>
!whole = tensor<3x4xf32>

// CHECK-LABEL: func @converts
// CHECK: %[[IN:.*]] = "tf.TPUPartitionedInputV2"(%arg0, %arg0) <{_XlaSharding = "s", is_packed = false, partition_dims = [1, 2]}> :
// CHECK-NEXT: "tf.TPUPartitionedOutputV2"(%[[IN]]) <{partition_dims = []}> :
func.func @converts(%x: !part) {
  "tf.TPUReplicateMetadata"() {num_replicas = 1, num_cores_per_replica = 2} : () -> ()
  %in = "tf.TPUPartitionedInput"(%x, %x) {partition_dim = 1, _XlaSharding = "s", note = 1} : (!part, !part) -> !whole
  %out:2 = "tf.TPUPartitionedOutput"(%in) {partition_dim = -1} : (!whole) -> (!whole, !whole)
  return
}
