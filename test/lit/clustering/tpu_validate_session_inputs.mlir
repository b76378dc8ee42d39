// RUN: tfopt %s -tf-tpu-validate-session-inputs -split-input-file -verify-diagnostics

!t = tensor<4xf32>

func.func @warns(%x: !t, %p: tensor<i1>) {
  tf_executor.graph {
    %m = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2, num_cores_per_replica = 2} : () -> ()
    // expected-warning @below {{TPU_REPLICATED_CORE:0 device is not supported}}
    %0:2 = tf_executor.island wraps "tf.InfeedDequeueTuple"() {device = "/device:TPU_REPLICATED_CORE:0"} : () -> !t
    %1:2 = tf_executor.island wraps "tf.InfeedDequeueTuple"() {device = "/device:TPU_REPLICATED_CORE:1"} : () -> !t
    // expected-warning @below {{is v1 control flow op}}
    %2:3 = tf_executor.Switch %x, %p : !t
    %3:3 = tf_executor.Merge %2#0, %2#1 : !t
    tf_executor.fetch
  }
  return
}
