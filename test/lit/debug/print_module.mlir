// RUN: tfopt %s -tf-print -o /dev/null 2>&1 | FileCheck %s

// CHECK: dense_resource<__elided__> : tensor<17xi8>
// CHECK: dense<[1, 2]>
func.func @elides_large_constants() {
  %0 = arith.constant dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3, 4, 5, 6, 7, 8]> : tensor<17xi8>
  %1 = arith.constant dense<[1, 2]> : tensor<2xi8>
  return
}
