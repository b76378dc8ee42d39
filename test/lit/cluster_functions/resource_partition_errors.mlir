// RUN: tfopt %s -tf-tpu-resource-partition -split-input-file -verify-diagnostics

!t = tensor<4xf32>
!v = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @packed_without_cores(%v: !v, %x: !t) {
  // expected-error @below {{num cores per replica unavailable}}
  %p = "tf.TPUPartitionedInputV2"(%v) {partition_dims = [], is_packed = true} : (!v) -> !v
  %y = "tf_device.cluster_func"(%x) {func = @f, use_spmd_for_xla_partitioning = true} : (!t) -> !t
  "tf.AssignVariableOp"(%p, %y) : (!v, !t) -> ()
  return
}
func.func private @f(%x: !t) -> !t {
  return %x : !t
}

// -----

!t = tensor<4xf32>
!v = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @too_few_parts(%v: !v, %x: !t) {
  // expected-error @below {{expects 4 operands but found 2}}
  %p = "tf.TPUPartitionedInputV2"(%v, %v) {partition_dims = []} : (!v, !v) -> !v
  %y = "tf_device.cluster_func"(%x) {func = @f, use_spmd_for_xla_partitioning = true, num_cores_per_replica = 4} : (!t) -> !t
  "tf.AssignVariableOp"(%p, %y) : (!v, !t) -> ()
  return
}
func.func private @f(%x: !t) -> !t {
  return %x : !t
}

// -----

!t = tensor<4xf32>
!v = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @host_reads_a_shard(%v: !v) {
  // expected-error @below {{only supported with REPLICATED sharding}}
  %p = "tf.TPUPartitionedInputV2"(%v, %v) {partition_dims = []} : (!v, !v) -> !v
  %x = "tf.ReadVariableOp"(%p) : (!v) -> !t
  %y = "tf_device.cluster_func"(%x) {func = @f, use_spmd_for_xla_partitioning = true} : (!t) -> !t
  %z = "tf.Sin"(%x) : (!t) -> !t
  return
}
func.func private @f(%x: !t) -> !t {
  return %x : !t
}

// -----

!t = tensor<4xf32>
!v = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @host_reads_a_composite(%v: !v {tf.device = "/device:COMPOSITE:0"}) {
  // expected-error @below {{only supported with UNPACKED ops}}
  %p = "tf.TPUPartitionedInputV2"(%v, %v) {partition_dims = [], _XlaSharding = ""} : (!v, !v) -> !v
  %x = "tf.ReadVariableOp"(%p) : (!v) -> !t
  %y = "tf_device.cluster_func"(%x) {func = @f, use_spmd_for_xla_partitioning = true} : (!t) -> !t
  %z = "tf.Sin"(%x) : (!t) -> !t
  return
}
func.func private @f(%x: !t) -> !t {
  return %x : !t
}

// -----

!t = tensor<4xf32>

func.func @crowded_region(%x: !t) {
  // expected-error @below {{Expected 2 ops in parallel_execute.}}
  "tf_device.parallel_execute"() ({
    %y = "tf_device.cluster_func"(%x) {func = @f, use_spmd_for_xla_partitioning = true} : (!t) -> !t
    "tf.NoOp"() : () -> ()
    tf_device.return
  }) : () -> ()
  return
}
func.func private @f(%x: !t) -> !t {
  return %x : !t
}
