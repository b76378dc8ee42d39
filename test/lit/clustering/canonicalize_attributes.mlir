// RUN: tfopt %s -tf-canonicalize-compile-and-replicate-attributes | FileCheck %s

// CHECK-LABEL: func @renames() attributes {_xla_compile_device_type = ""}
// CHECK-NEXT: "tf.NoOp"() {_replication_info = "c", _xla_compile_device_type = "TPU"}
// CHECK-NEXT: "tf.NoOp"() {_xla_compile_device_type = "GPU", device = "/job:a/device:GPU:1"}
// CHECK-NEXT: "tf.NoOp"() {_xla_compile_device_type = "CPU", device = "CPU:0"}
// CHECK-NEXT: "tf.NoOp"() :
func.func @renames() attributes {_XlaMustCompile = true} {
  "tf.NoOp"() {_tpu_replicate = "c"} : () -> ()
  "tf.NoOp"() {_XlaMustCompile = true, device = "/job:a/device:GPU:1"} : () -> ()
  "tf.NoOp"() {_XlaMustCompile = true, device = "CPU:0"} : () -> ()
  "tf.NoOp"() {_XlaMustCompile = false} : () -> ()
  return
}
