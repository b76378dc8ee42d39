// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-executor-tpu-v1-island-coarsening | FileCheck %s

// CHECK-LABEL: func @merges_a_cluster_with_its_border
// CHECK: %[[HOST:.*]], %{{.*}} = tf_executor.island wraps "tf.Host"
// CHECK-NEXT: %[[OUT:.*]], %{{.*}} = tf_executor.island {
// CHECK-NEXT: %[[IN:.*]] = "tf.TPUReplicatedInput"
// CHECK-NEXT: %[[A:.*]] = "tf.First"(%[[IN]])
// CHECK-NEXT: %[[B:.*]] = "tf.Second"(%[[A]], %[[HOST]])
// CHECK-NEXT: tf_executor.yield %[[B]] :
// CHECK-NEXT: }
// CHECK-NEXT: tf_executor.island wraps "tf.Alone"(%[[OUT]])
func.func @merges_a_cluster_with_its_border(%x: tensor<f32>) {
  tf_executor.graph {
    %in, %c0 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x) : (tensor<f32>) -> tensor<f32>
    %a, %c1 = tf_executor.island wraps "tf.First"(%in) {_tpu_compilation_status = "a"} : (tensor<f32>) -> tensor<f32>
    %host, %c2 = tf_executor.island wraps "tf.Host"() : () -> tensor<f32>
    %copy, %c3 = tf_executor.island wraps "tf.Identity"(%a) : (tensor<f32>) -> tensor<f32>
    %b, %c4 = tf_executor.island wraps "tf.Second"(%copy, %host) {_replication_info = "a", _xla_compile_device_type = "TPU"} : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %c5 = tf_executor.island wraps "tf.Alone"(%b) {_tpu_compilation_status = "b"} : (tensor<f32>) -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @leaves_a_shared_identity_outside
// CHECK: tf_executor.island wraps "tf.Identity"
// CHECK-NEXT: tf_executor.island wraps "tf.OnTpu"
func.func @leaves_a_shared_identity_outside(%x: tensor<f32>) {
  tf_executor.graph {
    %copy, %c0 = tf_executor.island wraps "tf.Identity"(%x) : (tensor<f32>) -> tensor<f32>
    %c1 = tf_executor.island wraps "tf.OnTpu"(%copy) {_xla_compile_device_type = "TPU"} : (tensor<f32>) -> ()
    %c2 = tf_executor.island wraps "tf.OnHost"(%copy) : (tensor<f32>) -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @rewires_a_nested_use
// CHECK: %[[A:.*]] = "tf.First"
// CHECK-NEXT: "tf.Holder"
// CHECK-NEXT: "tf.Inner"(%[[A]])
func.func @rewires_a_nested_use() {
  tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.First"() {_tpu_compilation_status = "n"} : () -> tensor<f32>
    %c1 = tf_executor.island wraps "tf.Holder"() ({
      "tf.Inner"(%a) : (tensor<f32>) -> ()
    }) {_tpu_compilation_status = "n"} : () -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @keeps_a_yielded_cast
// CHECK: "tf.Identity"
func.func @keeps_a_yielded_cast(%x: tensor<2xf32>) {
  tf_executor.graph {
    %a, %c = tf_executor.island {
      %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
      %1 = "tf.Identity"(%0) : (tensor<2xf32>) -> tensor<*xf32>
      tf_executor.yield %1 : tensor<*xf32>
    }
    tf_executor.fetch
  }
  return
}

// -----

// CHECK-LABEL: func @takes_a_call_into_its_cluster
// CHECK: tf_executor.island {
// CHECK-NEXT: "tf.First"
// CHECK-NEXT: "tf.Runs"
func.func @takes_a_call_into_its_cluster() {
  tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.First"() {_tpu_compilation_status = "a"} : () -> ()
    %c1 = tf_executor.island wraps "tf.Runs"() {f = @rest} : () -> ()
    tf_executor.fetch
  }
  return
}

// CHECK: func @rest() {
func.func @rest() {
  "tf.Second"() {_tpu_compilation_status = "a"} : () -> ()
  return
}

// -----

func.func @caller(%ordinal: tensor<?xi32>) {
  "tf.TPUPartitionedCall"(%ordinal) {f = @partitioned} : (tensor<?xi32>) -> ()
  return
}

// CHECK-LABEL: func @partitioned() attributes {_skip_island_outlining = true}
// CHECK: tf_executor.island wraps "tf.First"
// CHECK: func private @reached() attributes {_skip_island_outlining = true}
func.func @partitioned() {
  tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.First"() {_tpu_compilation_status = "a", f = @reached} : () -> ()
    %c1 = tf_executor.island wraps "tf.Second"() {_tpu_compilation_status = "a"} : () -> ()
    tf_executor.fetch
  }
  return
}

func.func private @reached()

// -----

func.func @rejects_a_cycle() {
  // expected-error @+1 {{Merging island failed: the TPU cluster likely contains a cycle}}
  tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.First"() {_tpu_compilation_status = "a"} : () -> tensor<f32>
    %b, %c1 = tf_executor.island wraps "tf.Host"(%a) : (tensor<f32>) -> tensor<f32>
    %c2 = tf_executor.island wraps "tf.Second"(%b) {_tpu_compilation_status = "a"} : (tensor<f32>) -> ()
    tf_executor.fetch
  }
  return
}

func.func @rejects_an_input_of_two_clusters(%x: tensor<f32>) {
  // expected-error @+1 {{Collect special Tpu ops failed: Graph contains op with inconsistent cluster info}}
  tf_executor.graph {
    %in, %c0 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x) : (tensor<f32>) -> tensor<f32>
    %c1 = tf_executor.island wraps "tf.First"(%in) {_tpu_compilation_status = "a"} : (tensor<f32>) -> ()
    %c2 = tf_executor.island wraps "tf.Second"(%in) {_tpu_compilation_status = "b"} : (tensor<f32>) -> ()
    tf_executor.fetch
  }
  return
}

// -----

// CHECK-LABEL: func @goes_on_after_adopting_the_op_before_the_root
// CHECK: "tf.TPUReplicatedInput"
// CHECK-NEXT: "tf.A"
// CHECK: tf_executor.island {
// CHECK-NEXT: "tf.B"
// CHECK-NEXT: "tf.C"
func.func @goes_on_after_adopting_the_op_before_the_root(%x: tensor<f32>) {
  tf_executor.graph {
    %in, %c0 = tf_executor.island wraps "tf.TPUReplicatedInput"(%x) : (tensor<f32>) -> tensor<f32>
    %c1 = tf_executor.island wraps "tf.A"(%in) {_tpu_compilation_status = "a"} : (tensor<f32>) -> ()
    %c2 = tf_executor.island wraps "tf.B"() {_tpu_compilation_status = "b"} : () -> ()
    %c3 = tf_executor.island wraps "tf.C"() {_tpu_compilation_status = "b"} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

// CHECK-LABEL: func @an_emptied_island_keeps_its_branch
// CHECK: %{{.*}}, %[[YES:.*]], %{{.*}} = tf_executor.Switch
// CHECK-NEXT: %{{.*}}, %[[TAKEN:.*]] = tf_executor.island wraps "tf.Identity"(%[[YES]])
// CHECK-NEXT: %[[PIVOT:.*]] = tf_executor.island(%[[TAKEN]]) {
// CHECK: island(%[[PIVOT]]) wraps "tf.Assert"
func.func @an_emptied_island_keeps_its_branch(%p: tensor<i1>) {
  tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %p, %p : tensor<i1>
    %pivot = tf_executor.island {
      %0 = "tf.Identity"(%yes) : (tensor<i1>) -> tensor<i1>
      %1 = "tf.Identity"(%0) : (tensor<i1>) -> tensor<i1>
      tf_executor.yield
    }
    %checked = tf_executor.island(%pivot) wraps "tf.Assert"(%p, %p) : (tensor<i1>, tensor<i1>) -> ()
    tf_executor.fetch %checked : !tf_executor.control
  }
  return
}
