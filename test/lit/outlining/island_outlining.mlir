// RUN: tfopt %s -tf-executor-tpu-v1-island-outlining | FileCheck %s

// CHECK-LABEL: func @main
// CHECK: %[[FIRST:.*]] = tf_executor.island wraps "tf.NoOp"
// CHECK-NEXT: tf_executor.island(%[[FIRST]]) wraps "tf.PartitionedCall"{{.*}}@_tpu_v1_compat_outlined_func0
func.func @main() {
  tf_executor.graph {
    %first = tf_executor.island wraps "tf.NoOp"() : () -> ()
    %second = tf_executor.island(%first) wraps "tf.PartitionedCall"() {f = @callee, _xla_compile_device_type = "TPU"} : () -> ()
    tf_executor.fetch %second : !tf_executor.control
  }
  return
}

func.func private @callee() {
  return
}

// CHECK-LABEL: func @exempt() {
// CHECK: wraps "tf.TPUReplicateMetadata"
func.func @exempt() attributes {_skip_island_outlining = true} {
  tf_executor.graph {
    %0 = tf_executor.island wraps "tf.TPUReplicateMetadata"() {num_replicas = 1} : () -> ()
    tf_executor.fetch
  }
  return
}

// CHECK: module @_tpu_v1_compat_outlined
// CHECK-NEXT: func nested @_tpu_v1_compat_outlined_func0
// CHECK: func private @callee
