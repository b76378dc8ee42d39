// RUN: tfopt %s -tf-materialize-passthrough-op -verify-diagnostics | FileCheck %s

!t = tensor<f32>

// CHECK-LABEL: func @main_takes_the_place_of_the_op
// CHECK-SAME: (%[[X:.*]]: tensor<f32>)
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"(%[[X]])
// CHECK-NEXT: return %[[X]], %[[SIN]]
func.func @main_takes_the_place_of_the_op(%x: !t) -> (!t, !t) {
  %0:2 = "tf.MlirPassthroughOp"(%x) {mlir_module = "!t = tensor<f32> func.func @main(%a: !t) -> (!t, !t) { %0 = \"tf.Sin\"(%a) : (!t) -> !t return %a, %0 : !t, !t }"} : (!t) -> (!t, !t)
  return %0#0, %0#1 : !t, !t
}

// CHECK-LABEL: func @modules_that_do_not_fit
// CHECK-COUNT-5: "tf.MlirPassthroughOp"
func.func @modules_that_do_not_fit(%x: !t) {
  // expected-error @+1 {{could not parse attached MLIR module: mlir_module:1:}}
  "tf.MlirPassthroughOp"() {mlir_module = "func.func @main("} : () -> ()
  // expected-error @+1 {{MLIR Opaque Op expects a main() entry point}}
  "tf.MlirPassthroughOp"() {mlir_module = ""} : () -> ()
  // expected-error @+1 {{number of operands (1) and main() entry point in the module (0 args)}}
  "tf.MlirPassthroughOp"(%x) {mlir_module = "func.func @main() { return }"} : (!t) -> ()
  // expected-error @+1 {{number of results (1) and main() entry point in the module (0 results)}}
  %0 = "tf.MlirPassthroughOp"() {mlir_module = "func.func @main() { return }"} : () -> !t
  // expected-error @+1 {{MLIR Opaque Op expects a main() entry point with a single block}}
  "tf.MlirPassthroughOp"() {mlir_module = "func.func private @main()"} : () -> ()
  return
}
