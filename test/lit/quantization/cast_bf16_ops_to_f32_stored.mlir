// RUN: tfopt %s -quant-cast-bf16-ops-to-f32 | FileCheck %s

// A variable and a bitcast still get bf16.

!v = tensor<!tf_type.resource<tensor<2xbf16>>>
// CHECK-LABEL: func @stored
// CHECK: "tf.ReadVariableOp"{{.*}} -> tensor<2xbf16>
// CHECK: "tf.Neg"{{.*}} -> tensor<2xf32>
// CHECK: "tf.AssignVariableOp"{{.*}}, tensor<2xbf16>) -> ()
// CHECK: "tf.Bitcast"{{.*}} (tensor<2xbf16>) -> tensor<2xi16>
func.func @stored(%v: !v) -> tensor<2xi16> {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> tensor<2xbf16>
  %1 = "tf.Neg"(%0) : (tensor<2xbf16>) -> tensor<2xbf16>
  "tf.AssignVariableOp"(%v, %1) : (!v, tensor<2xbf16>) -> ()
  %2 = "tf.Bitcast"(%1) : (tensor<2xbf16>) -> tensor<2xi16>
  return %2 : tensor<2xi16>
}
