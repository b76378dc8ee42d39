// A file that a pass writes replaces the old one only if the whole run succeeds.
// RUN: rm -rf %t && mkdir %t && echo old > %t/state.npz && echo old > %t/graph.dot
// RUN: not tfopt %s -view-op-graph=output=%t/graph.dot -tf-to-stablehlo=initial-state=%t/state.npz -o %t/missing/out.mlir
// RUN: not tfopt %s -view-op-graph=output=%t/graph.dot -tf-to-stablehlo=initial-state=%t/missing/state.npz -o %t/out.mlir
// RUN: cat %t/state.npz %t/graph.dot | FileCheck %s --check-prefix=OLD --match-full-lines
// RUN: ls -A %t | FileCheck %s --check-prefix=FILES --implicit-check-not={{.}}
// RUN: tfopt %s -view-op-graph=output=%t/graph.dot -tf-to-stablehlo=initial-state=%t/state.npz -o %t/out.mlir
// RUN: FileCheck %s --check-prefix=GRAPH < %t/graph.dot
// RUN: tfopt-run %t/out.mlir -inputs=%t/state.npz | FileCheck %s

// OLD: old
// OLD-NEXT: old
// FILES: graph.dot
// FILES: state.npz
// GRAPH: digraph
// CHECK: count{{.*}}80
func.func @doubles() {
  %count = "tf.VarHandleOp"() {container = "", shared_name = "count", tfopt.value = dense<40> : tensor<i32>} : () -> tensor<!tf_type.resource<tensor<i32>>>
  %0 = "tf.ReadVariableOp"(%count) : (tensor<!tf_type.resource<tensor<i32>>>) -> tensor<i32>
  "tf.AssignAddVariableOp"(%count, %0) : (tensor<!tf_type.resource<tensor<i32>>>, tensor<i32>) -> ()
  return
}
