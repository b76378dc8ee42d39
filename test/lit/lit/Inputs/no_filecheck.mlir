// RUN: true
// CHECK: a
// CHECK-NEXT: b
