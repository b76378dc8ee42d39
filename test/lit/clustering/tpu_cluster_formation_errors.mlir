// RUN: tfopt %s -tf-tpu-cluster-formation -split-input-file -verify-diagnostics

// expected-error @below {{Expecting a single block function}}
func.func @two_blocks() {
  cf.br ^next
^next:
  return
}

// -----

func.func @empty_region() {
  // expected-error @below {{Expected single block region}}
  "tf.Opaque"() ({}) : () -> ()
  return
}

// -----

func.func @nameless_metadata() {
  // expected-error @below {{requires '_replication_info' string attribute}}
  "tf.TPUReplicateMetadata"() {num_replicas = 1} : () -> ()
  return
}

// -----

func.func @metadata_twice() {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  // expected-error @below {{multiple TPUReplicateMetadata ops with the same '_replication_info' attribute 'c' found}}
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  return
}

// -----

!t = tensor<4xf32>

// expected-error @below {{found different '_xla_compile_device_type' attribute values (GPU,TPU)}}
func.func @two_device_types(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  %y = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  %z = "tf.Sin"(%x) {_replication_info = "d", _xla_compile_device_type = "GPU"} : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @half_marked(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  // expected-error @below {{is expected to have either both or none}}
  %y = "tf.Sin"(%x) {_replication_info = "c"} : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>

// expected-warning @below {{TPUReplicateMetadata for associated '_replication_info' attribute 'd' is missing}}
func.func @other_metadata(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  %y = "tf.Sin"(%x) {_replication_info = "d", _xla_compile_device_type = "TPU"} : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @no_replicas(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 0} : () -> ()
  // expected-error @below {{requires 'num_replicas' int attribute to be at least 1}}
  %y = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @too_many_replicas(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 1000000000000} : () -> ()
  // expected-error @below {{requires 'num_replicas' int attribute to be at most 65,536}}
  %y = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @too_few_inputs(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  // expected-error @below {{requires 2 operands}}
  %in = "tf.TPUReplicatedInput"(%x) : (!t) -> !t
  %y = "tf.Sin"(%in) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @too_few_parts(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
  // expected-error @below {{requires 2 operands but found 1}}
  %in = "tf.TPUPartitionedInputV2"(%x) {partition_dims = []} : (!t) -> !t
  %y = "tf.Sin"(%in) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @too_many_outputs(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  %y = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  // expected-error @below {{requires 2 results}}
  %out:3 = "tf.TPUReplicatedOutput"(%y) : (!t) -> (!t, !t, !t)
  return
}

// -----

!t = tensor<4xf32>

func.func @one_replica_partitioned(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  %y = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  %out:2 = "tf.TPUReplicatedOutput"(%y) : (!t) -> (!t, !t)
  // expected-error @below {{expected zero or 2 'TPUPartitionedOutput' op(s), instead got 1}}
  %part = "tf.TPUPartitionedOutputV2"(%out#0) {partition_dims = []} : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @input_used_outside(%x: !t) {
  // expected-error @below {{is expected to have no uses, but it is operand#0 of %1 = "tf.Cos"(%0)}}
  %in = "tf.TPUReplicatedInput"(%x, %x) : (!t, !t) -> !t
  %y = "tf.Cos"(%in) : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>

func.func @cycle_of_values(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  %y = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  // expected-error @below {{Op has cyclic dependency with a compilation cluster}}
  %z = "tf.Cos"(%y) : (!t) -> !t
  %w = "tf.Sin"(%z) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  return
}

// -----

!t = tensor<4xf32>
!v = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @cycle_of_effects(%x: !t, %v: !v) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  "tf.AssignVariableOp"(%v, %x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v, !t) -> ()
  // expected-error @below {{itself depends (via control) on}}
  %read = "tf.ReadVariableOp"(%v) : (!v) -> !t
  "tf.AssignVariableOp"(%v, %x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!v, !t) -> ()
  return
}

// -----

!t = tensor<4xf32>

func.func @replicas_differ_in_parts(%x: !t) {
  "tf.TPUReplicateMetadata"() {_replication_info = "c", _xla_compile_device_type = "TPU", num_replicas = 2} : () -> ()
  %y = "tf.Sin"(%x) {_replication_info = "c", _xla_compile_device_type = "TPU"} : (!t) -> !t
  %out:2 = "tf.TPUReplicatedOutput"(%y) : (!t) -> (!t, !t)
  %a:2 = "tf.TPUPartitionedOutputV2"(%out#0) {partition_dims = []} : (!t) -> (!t, !t)
  // expected-error @below {{requires 2 results, as on the first replica}}
  %b = "tf.TPUPartitionedOutputV2"(%out#1) {partition_dims = []} : (!t) -> !t
  return
}
