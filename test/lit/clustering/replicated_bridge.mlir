// RUN: tfopt %s -tf-replicated-clustering-bridge-v2 | FileCheck %s
// RUN: tfopt %s -tf-replicated-clustering-bridge-v2 -mlir-timing -o %t 2>&1 | FileCheck %s --check-prefix=TIME

// TIME: tf-tpu-validate-inputs
// TIME: tf-tpu-cluster-formation
// TIME: tf-device-cluster-outlining

!t = tensor<f32>

// CHECK-LABEL: func @main
// CHECK-NEXT: %[[OUT:.*]]:2 = tf_device.replicate([%arg0, %arg1] as %[[IN:[a-z0-9]+]]
// CHECK-NEXT: "tf_device.launch"() <{device = "TPU_REPLICATED_HOST_0"}>
// CHECK-NEXT: "tf.Decode"(%[[IN]])
// CHECK: "tf_device.cluster_func"({{.*}}) <{func = @_func}>
// CHECK: "tf.Cos"(%[[OUT]]#1)
// CHECK-LABEL: func private @_func
// CHECK-NEXT: "tf.Sin"(%arg0) :
// CHECK-NEXT: return
module attributes {tf.versions = {producer = 2000 : i32}} {
  func.func @main(%a: !t, %b: !t) -> !t {
    %0 = tf_executor.graph {
      %metadata = tf_executor.island wraps "tf.TPUReplicateMetadata"() {_tpu_replicate = "c", num_replicas = 2, num_cores_per_replica = 1, allow_soft_placement = true, use_spmd_for_xla_partitioning = false} : () -> ()
      %in:2 = tf_executor.island wraps "tf.TPUReplicatedInput"(%a, %b) : (!t, !t) -> !t
      %x:2 = tf_executor.island wraps "tf.Decode"(%in#0) {_tpu_replicate = "c"} : (!t) -> !t
      %y:2 = tf_executor.island wraps "tf.Sin"(%x#0) {_tpu_replicate = "c"} : (!t) -> !t
      %out:3 = tf_executor.island wraps "tf.TPUReplicatedOutput"(%y#0) : (!t) -> (!t, !t)
      %z:2 = tf_executor.island wraps "tf.Cos"(%out#1) : (!t) -> !t
      tf_executor.fetch %z#0 : !t
    }
    return %0 : !t
  }
}
