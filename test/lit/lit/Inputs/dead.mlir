// RUN: echo a1 | FileCheck %s
// CHECK: a
// CHEK: b
// CHECK-NXT: c
// CHECK-NEXT d
// CHECK : e
// CHECK-NOT: {{\d}}
// OTHER-LABEL: f
"tf.A"() {device = "CPU:0"} : () -> () // expected-error {{g}}
