// RUN: tfopt %s -tf-xla-cluster-formation | FileCheck %s --implicit-check-not=tf_device.cluster

// CHECK-LABEL: func @main
func.func @main() attributes {tf.entry_function = {}} {
  "tf.StatefulPartitionedCall"() {f = @plain, config = "", config_proto = "", executor_type = ""} : () -> ()
  call @plain() : () -> ()
  return
}

// CHECK-LABEL: func private @plain() attributes {tf._noinline = true}
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.PartitionedCall"() <{f = @compiled}>
// CHECK: }) {_cluster_outlined_function_name = "compiled", _xla_compile_device_type = "GPU", allow_soft_placement = true, device = "d"}
func.func private @plain() {
  "tf.PartitionedCall"() {f = @compiled, _xla_compile_device_type = "GPU", device = "d", note = 1} : () -> ()
  call @plain() : () -> ()
  return
}

// CHECK-LABEL: func private @compiled() {
func.func private @compiled() {
  "tf.PartitionedCall"() {f = @compiled, _xla_compile_device_type = "GPU"} : () -> ()
  return
}
