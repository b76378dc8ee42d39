// RUN: tfopt %s -print-op-stats -o %t 2>&1 | FileCheck %s --strict-whitespace
// RUN: tfopt %s -print-op-stats=json -o %t 2>&1 | FileCheck %s --check-prefix=JSON

// CHECK: Operations encountered:
// CHECK: {{^}}  builtin.module , 1
// CHECK-NEXT: {{^}}       tf.NoOp   , 2
// JSON: "tf.NoOp" : 2
"tf.NoOp"() : () -> ()
"tf.NoOp"() : () -> ()
