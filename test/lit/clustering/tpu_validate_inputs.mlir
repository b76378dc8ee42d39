// RUN: tfopt %s -tf-tpu-validate-inputs -split-input-file -verify-diagnostics

!t = tensor<4xf32>

func.func @valid(%x: !t) {
  tf_executor.graph {
    %m = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
    %in:2 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x, %x) : (!t, !t) -> !t
    %y, %c = tf_executor.island wraps "tf.Sin"(%in#0) {_tpu_replicate = "c"} : (!t) -> !t
    %out:3 = tf_executor.island wraps "tf.TPUReplicatedOutput"(%y) : (!t) -> (!t, !t)
    tf_executor.fetch
  }
  return
}

// -----

func.func @nameless_metadata() {
  // expected-error @below {{missing _tpu_replicate attr}}
  "tf.TPUReplicateMetadata"() {num_replicas = 1} : () -> ()
  return
}

// -----

!t = tensor<4xf32>

func.func @counts(%x: !t) {
  tf_executor.graph {
    %m = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
    // expected-error @below {{number of inputs inconsistent. num_replicas=2 no. of inputs=1}}
    %in:2 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x) : (!t) -> !t
    %y, %c = tf_executor.island wraps "tf.Sin"(%in#0) {_tpu_replicate = "c"} : (!t) -> !t
    // expected-error @below {{packed with number of inputs not 1. num_replicas=2 no. of inputs=2}}
    %packed:2 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x, %x) {is_packed = true} : (!t, !t) -> !t
    %z:2 = tf_executor.island wraps "tf.Sin"(%packed#0) {_tpu_replicate = "c"} : (!t) -> !t
    %w:2 = tf_executor.island wraps "tf.Sin"(%x) {_tpu_replicate = "c"} : (!t) -> !t
    // expected-error @below {{number of outputs inconsistent. num_cores_per_replica=2 no. of outputs=1}}
    %out:2 = tf_executor.island wraps "tf.TPUPartitionedOutputV2"(%w#0) {partition_dims = []} : (!t) -> !t
    tf_executor.fetch
  }
  return
}

// -----

!t = tensor<4xf32>

func.func @input_leaves_its_cluster(%x: !t) {
  tf_executor.graph {
    %m = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
    // expected-error @below {{non-cluster op = tf.Cos has invalid predecessor op = tf.TPUReplicatedInput}}
    %in:2 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x, %x) : (!t, !t) -> !t
    %y, %c = tf_executor.island wraps "tf.Sin"(%in#0) {_tpu_replicate = "c"} : (!t) -> !t
    // expected-error @below {{op has successor op tf.Cos with error: missing _tpu_replicate attr}}
    %z:2 = tf_executor.island wraps "tf.Cos"(%in#0) : (!t) -> !t
    tf_executor.fetch
  }
  return
}

// -----

!t = tensor<4xf32>

func.func @neighbours(%x: !t) {
  tf_executor.graph {
    %m = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
    %y, %c = tf_executor.island wraps "tf.Sin"(%x) {_tpu_replicate = "c"} : (!t) -> !t
    // expected-warning @below {{cluster op = tf.Sin with cluster = c has successor as non cluster op tf.Cos}}
    %z:2 = tf_executor.island wraps "tf.Cos"(%y) : (!t) -> !t
    %a:2 = tf_executor.island wraps "tf.Neg"(%x) {_tpu_replicate = "c"} : (!t) -> !t
    // expected-error @below {{Parent op tf.Neg with cluster = c has successor cluster op tf.Abs with cluster = d}}
    %b:2 = tf_executor.island wraps "tf.Abs"(%a#0) {_tpu_replicate = "d"} : (!t) -> !t
    // expected-error @below {{empty _tpu_replicate attr for op = tf.Exp}}
    %e:2 = tf_executor.island wraps "tf.Exp"(%x) {_tpu_replicate = ""} : (!t) -> !t
    tf_executor.fetch
  }
  return
}

// -----

!s = tensor<!tf_type.string>

func.func @strings(%s: !s) {
  tf_executor.graph {
    %m = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
    // expected-error @below {{found invalid op. Can't be both xla and non-xla}}
    %0:2 = tf_executor.island wraps "tf.StringStrip"(%s) {_tpu_replicate = "c"} : (!s) -> !s
    %1:2 = tf_executor.island wraps "tf.StringStrip"(%s) {_tpu_replicate = "c", _xla_outside_compilation = "0"} : (!s) -> !s
    // expected-warning @below {{tf.Identity can't be both xla and non-xla}}
    %2:2 = tf_executor.island wraps "tf.Identity"(%s) {_tpu_replicate = "c"} : (!s) -> !s
    tf_executor.fetch
  }
  return
}

// -----

!t = tensor<4xf32>

func.func @shardings(%x: !t) {
  tf_executor.graph {
    %m = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
    // expected-error @below {{invalid sharding device 5 for num_cores_per_replica = 2}}
    %0:2 = tf_executor.island wraps "tf.Sin"(%x) {_tpu_replicate = "c", _XlaSharding = "\08\01\22\01\05"} : (!t) -> !t
    // expected-error @below {{There must be exactly 1 device for MAXIMAL sharding. Number of devices assigned are 2}}
    %1:2 = tf_executor.island wraps "tf.Sin"(%x) {_tpu_replicate = "c", _XlaSharding = "\08\01\22\02\00\01"} : (!t) -> !t
    // expected-error @below {{invalid no. of tuple shardings 2 for arity = 1}}
    %2:2 = tf_executor.island wraps "tf.Sin"(%x) {_XlaSharding = "\08\02\2A\00\2A\00"} : (!t) -> !t
    %3:2 = tf_executor.island wraps "tf.Sin"(%x) {_tpu_replicate = "c", _XlaSharding = "{maximal device=5}"} : (!t) -> !t
    tf_executor.fetch
  }
  return
}

// -----

!t = tensor<4xf32>

func.func @single_core(%x: !t) {
  tf_executor.graph {
    %m = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
    // expected-error @below {{found a single-core TPU graph}}
    %0:2 = tf_executor.island wraps "tf.Sin"(%x) {_xla_compile_device_type = "TPU"} : (!t) -> !t
    tf_executor.fetch
  }
  return
}

// -----

func.func @contradictory_sharding(%x: tensor<4xf32>) {
  // expected-error @below {{invalid sharding: [1] is not a permutation of its 1 axes}}
  %0 = "tf.Sin"(%x) {_XlaSharding = "\08\03\1A\01\02\4A\01\02\52\01\01"} : (tensor<4xf32>) -> tensor<4xf32>
  return
}
