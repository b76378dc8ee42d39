// RUN: echo a1 | FileCheck %s
// CHECK: a
// CHEK: b
// CHECK-NXT: c
// CHECK-NEXT d
// CHECK : e
// CHECK-NOT: {{\d}}
// OTHER-LABEL: f
// expected-error @+1 {{g}}
