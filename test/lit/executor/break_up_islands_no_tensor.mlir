// RUN: tfopt %s -tf-executor-break-up-islands | FileCheck %s

// CHECK: tf_executor.island {
// CHECK-NEXT: tf_executor.yield %arg0 : i32
func.func @gets_no_identity(%x: i32) -> i32 {
  %0 = tf_executor.graph {
    %1:2 = tf_executor.island {
      tf_executor.yield %x : i32
    }
    tf_executor.fetch %1#0 : i32
  }
  return %0 : i32
}
