// RUN: tfopt %s -tf-tpu-partitioned-op-conversion -split-input-file -verify-diagnostics

!t = tensor<4xf32>

func.func @no_metadata(%x: !t) {
  // expected-error @below {{needs its function to hold exactly one}}
  %0 = "tf.TPUPartitionedInput"(%x, %x) {partition_dim = 0} : (!t, !t) -> !t
  return
}

// -----

func.func @unranked(%x: tensor<*xf32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 1, num_cores_per_replica = 2} : () -> ()
  // expected-error @below {{cannot convert op with unranked or non-tensor input type}}
  %0 = "tf.TPUPartitionedInput"(%x, %x) {partition_dim = 0} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

!t = tensor<4xf32>

func.func @past_the_rank(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 1, num_cores_per_replica = 2} : () -> ()
  // expected-error @below {{(rank = 1) along dimension 1.}}
  %0 = "tf.TPUPartitionedInput"(%x, %x) {partition_dim = 1} : (!t, !t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @negative(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 1, num_cores_per_replica = 2} : () -> ()
  // expected-error @below {{(rank = 1) along dimension -2.}}
  %0 = "tf.TPUPartitionedInput"(%x, %x) {partition_dim = -2} : (!t, !t) -> !t
  return
}

// -----

func.func @bare_handle(%x: tensor<!tf_type.resource>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 1, num_cores_per_replica = 2} : () -> ()
  // expected-error @below {{which does not say what it holds}}
  %0 = "tf.TPUPartitionedInput"(%x, %x) {partition_dim = 0} : (tensor<!tf_type.resource>, tensor<!tf_type.resource>) -> tensor<!tf_type.resource>
  return
}
