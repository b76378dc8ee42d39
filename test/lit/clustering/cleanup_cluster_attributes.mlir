// RUN: tfopt %s -tf-tpu-cleanup-cluster-attributes -verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @main
// CHECK-NEXT: "tf.NoOp"() {device = "outside"}
// CHECK: "tf.NoOp"() :
// CHECK-NEXT: "tf.NoOp"() {device = "/device:TPU_REPLICATED_CORE:1"}
// CHECK: }) {_replication_info = "c"}
func.func @main() {
  "tf.NoOp"() {device = "outside"} : () -> ()
  "tf_device.cluster"() ({
    "tf.NoOp"() {_class = ["loc:@v"], _replication_info = "c", device = "/device:TPU:0"} : () -> ()
    "tf.NoOp"() {device = "/device:TPU_REPLICATED_CORE:1"} : () -> ()
    func.call @shared() : () -> ()
    func.call @declared() : () -> ()
    tf_device.return
  }) {_replication_info = "c"} : () -> ()
  "tf_device.cluster"() ({
    func.call @shared() : () -> ()
    tf_device.return
  }) : () -> ()
  return
}

// CHECK-LABEL: func private @shared
// CHECK-NEXT: "tf.NoOp"() :
// expected-error @below {{The same function is reachable from multiple TPU Clusters.}}
func.func private @shared() {
  "tf.NoOp"() {_xla_compile_device_type = "TPU"} : () -> ()
  return
}

func.func private @declared()
