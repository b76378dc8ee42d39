// RUN: tfopt %s -tf-replicated-clustering-bridge-v1 | FileCheck %s

!t = tensor<f32>

// CHECK-LABEL: func @main
// CHECK: wraps "tf.PartitionedCall"(%arg0) {{.*}}f = @_tpu_v1_compat_outlined::@_tpu_v1_compat_outlined_func0
// CHECK: wraps "tf.Cos"
// CHECK: module @_tpu_v1_compat_outlined
// CHECK: "tf.TPUReplicateMetadata"
// CHECK-NEXT: "tf.Sin"(%arg0) {_replication_info = "c", _xla_compile_device_type = "TPU"}
func.func @main(%x: !t) -> !t {
  %0 = tf_executor.graph {
    %metadata = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 1} : () -> ()
    %y:2 = tf_executor.island wraps "tf.Sin"(%x) {_tpu_replicate = "c"} : (!t) -> !t
    %z:2 = tf_executor.island wraps "tf.Cos"(%y#0) : (!t) -> !t
    tf_executor.fetch %z#0 : !t
  }
  return %0 : !t
}
