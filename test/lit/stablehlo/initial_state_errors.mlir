// RUN: not tfopt %s -tf-to-stablehlo=initial-state=%t.npz 2>&1 | FileCheck %s

// CHECK: error: cannot write the initial state: the variable "count" has no value
func.func @has_no_value(%x: tensor<i32>) {
  %count = "tf.VarHandleOp"() {container = "", shared_name = "count"} : () -> tensor<!tf_type.resource<tensor<i32>>>
  "tf.AssignAddVariableOp"(%count, %x) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> ()
  return
}
