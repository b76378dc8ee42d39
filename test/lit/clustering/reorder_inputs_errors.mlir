// RUN: tfopt %s -tf-tpu-reorder-replicate-partitioned-inputs -split-input-file -verify-diagnostics

!t = tensor<4xf32>

func.func @mixed(%x: !t, %b: !t) {
  %a = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (!t, !t) -> !t
  // expected-error @below {{expects all inputs from 'tf.TPUPartitionedInputV2' ops}}
  %r = "tf.TPUReplicatedInput"(%a, %b) : (!t, !t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @packed_without_metadata(%x: !t) {
  // expected-error @below {{num cores per replica unavailable, metadata missing?}}
  %a = "tf.TPUPartitionedInputV2"(%x) {partition_dims = [], is_packed = true} : (!t) -> !t
  %b = "tf.TPUPartitionedInputV2"(%x) {partition_dims = [], is_packed = true} : (!t) -> !t
  %r = "tf.TPUReplicatedInput"(%a, %b) : (!t, !t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @other_count(%x: !t) {
  %a = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (!t, !t) -> !t
  // expected-error @below {{expects 2 operands but found 3}}
  %b = "tf.TPUPartitionedInputV2"(%x, %x, %x) {partition_dims = []} : (!t, !t, !t) -> !t
  %r = "tf.TPUReplicatedInput"(%a, %b) : (!t, !t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @other_dimensions(%x: !t) {
  %a = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (!t, !t) -> !t
  // expected-error @below {{expects partition_dims = [] but found [2]}}
  %b = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = [2]} : (!t, !t) -> !t
  %r = "tf.TPUReplicatedInput"(%a, %b) : (!t, !t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @other_packing(%x: !t) {
  %a = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (!t, !t) -> !t
  // expected-error @below {{packing should match across ops}}
  %b = "tf.TPUPartitionedInputV2"(%x) {partition_dims = [], is_packed = true} : (!t) -> !t
  %r = "tf.TPUReplicatedInput"(%a, %b) : (!t, !t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @other_sharding(%x: !t) {
  %a = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (!t, !t) -> !t
  %b = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = [], _XlaSharding = ""} : (!t, !t) -> !t
  // expected-error @below {{to have identical XLA sharding}}
  %r = "tf.TPUReplicatedInput"(%a, %b) : (!t, !t) -> !t
  return
}
