// RUN: tfopt %s -tf-tpu-resource-partition | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<!t>>

// CHECK-LABEL: func @reads_and_writes_parts
// CHECK-NEXT: %[[A:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[B:.*]] = "tf.ReadVariableOp"(%arg1)
// CHECK-NEXT: %[[IN:.*]] = "tf.TPUPartitionedInputV2"(%[[A]], %[[B]])
// CHECK-NEXT: %[[NEW:.*]] = "tf_device.cluster_func"(%[[IN]])
// CHECK-NEXT: %[[OUT:.*]]:2 = "tf.TPUPartitionedOutputV2"(%[[NEW]]) <{_XlaSharding = "", partition_dims = []}>
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[OUT]]#0)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[OUT]]#1)
func.func @reads_and_writes_parts(%a: !v, %b: !v) {
  %v = "tf.TPUPartitionedInputV2"(%a, %b) {partition_dims = [], _XlaSharding = ""} : (!v, !v) -> !v
  %x = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %y = "tf_device.cluster_func"(%x) {func = @f, use_spmd_for_xla_partitioning = true} : (!t) -> !t
  "tf.AssignVariableOp"(%v, %y) : (!v, !t) -> ()
  return
}

// CHECK-LABEL: func @reads_stay_after_a_write
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0)
func.func @reads_stay_after_a_write(%a: !v, %b: !v, %new: !t) {
  %v = "tf.TPUPartitionedInputV2"(%a, %b) {partition_dims = []} : (!v, !v) -> !v
  "tf.AssignVariableOp"(%a, %new) : (!v, !t) -> ()
  %x = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %y = "tf_device.cluster_func"(%x) {func = @f, use_spmd_for_xla_partitioning = true} : (!t) -> !t
  return
}

// CHECK-LABEL: func @without_spmd
// CHECK-NEXT: "tf.TPUPartitionedInputV2"(%arg0, %arg1)
func.func @without_spmd(%a: !v, %b: !v) {
  %v = "tf.TPUPartitionedInputV2"(%a, %b) {partition_dims = []} : (!v, !v) -> !v
  %x = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %y = "tf_device.cluster_func"(%x) {func = @f} : (!t) -> !t
  return
}

func.func private @f(%x: !t) -> !t {
  return %x : !t
}
