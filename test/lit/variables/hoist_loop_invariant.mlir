// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-hoist-loop-invariant | FileCheck %s

// CHECK-LABEL: func @only_variables_that_nothing_writes
// CHECK-NEXT: %[[FIXED:.*]] = "tf.VarHandleOp"
// CHECK-NEXT: %[[CHANGED:.*]] = "tf.VarHandleOp"
// CHECK-NEXT: "tf.ReadVariableOp"(%[[FIXED]])
// CHECK-NEXT: "tf.WhileRegion"
// CHECK: "tf.ReadVariableOp"(%[[CHANGED]])
func.func @only_variables_that_nothing_writes(%p: tensor<i1>) {
  %fixed = "tf.VarHandleOp"() {container = "", shared_name = "fixed"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %changed = "tf.VarHandleOp"() {container = "", shared_name = "changed"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.WhileRegion"() ({
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
    %0 = "tf.ReadVariableOp"(%fixed) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %1 = "tf.ReadVariableOp"(%changed) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    func.call @writes(%0) : (tensor<f32>) -> ()
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

func.func private @writes(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "changed", device = "/CPU:0"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}
