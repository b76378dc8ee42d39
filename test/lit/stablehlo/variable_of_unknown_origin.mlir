// RUN: tfopt %s -tf-variables-to-arguments | FileCheck %s

!handle = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @all_variables_stay()
// CHECK: "tf.VarHandleOp"
func.func @all_variables_stay() {
  %other = "tf.Opaque"() : () -> !handle
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !handle
  %0 = "tf.ReadVariableOp"(%other) : (!handle) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %0) : (!handle, tensor<f32>) -> ()
  return
}
