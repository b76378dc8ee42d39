// RUN: tfopt %s -strip-debuginfo -mlir-print-debuginfo -mlir-print-local-scope | FileCheck %s

// CHECK: func @f(%arg0: tensor<f32> loc(unknown))
// CHECK-NEXT: tf_executor.graph
// With one location for all three ops, the island takes the short form. An attribute is left alone.
// CHECK-NEXT: island wraps "tf.NoOp"() {_origin = loc("kept")} : () -> () loc(unknown)
func.func @f(%a: tensor<f32> loc("a")) {
  tf_executor.graph {
    tf_executor.island {
      "tf.NoOp"() {_origin = loc("kept")} : () -> () loc("op")
    }
  }
  return
}
