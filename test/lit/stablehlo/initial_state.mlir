// RUN: tfopt %s -tf-to-stablehlo=initial-state=%t.npz -check-results -o %t.mlir
// RUN: FileCheck %s < %t.mlir
// RUN: tfopt-run %t.mlir -inputs=%t.npz | FileCheck %s --check-prefix=RESULT
// RUN: tfopt %s -tf-prepare-entries -tf-variables-to-arguments -tf-lower-to-stablehlo | FileCheck %s --check-prefix=UNFROZEN

// CHECK: func @main(%[[COUNT:.*]]: tensor<i32> {tfopt.variable = "count"}) -> (tensor<i32> {tfopt.variable = "count"})
// CHECK-NEXT: %[[STEP:.*]] = stablehlo.constant dense<2>
// CHECK-NEXT: %[[SUM:.*]] = stablehlo.add %[[COUNT]], %[[STEP]]
// CHECK-NEXT: return %[[SUM]]
// RESULT: count{{.*}}42
// UNFROZEN: {tfopt.variable = "count"}, {{.*}} {tfopt.variable = "step"})
func.func @freezes_what_is_only_read() {
  %count = "tf.VarHandleOp"() {container = "", shared_name = "count", tfopt.value = dense<40> : tensor<i32>} : () -> tensor<!tf_type.resource<tensor<i32>>>
  %step = "tf.VarHandleOp"() {container = "", shared_name = "step", tfopt.value = dense<2> : tensor<i32>} : () -> tensor<!tf_type.resource<tensor<i32>>>
  %0 = "tf.ReadVariableOp"(%step) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
  "tf.AssignAddVariableOp"(%count, %0) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> ()
  return
}
