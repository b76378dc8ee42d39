// RUN: not tfopt %s -split-input-file 2> %t | FileCheck %s
// RUN: FileCheck %s --check-prefix=ERROR --strict-whitespace < %t

// CHECK: "tf.First"
// CHECK-NEXT: }
// CHECK-EMPTY:
// CHECK-NEXT: {{^// -{5}$}}
// CHECK-NEXT: {{^// -{5}$}}
// CHECK-NEXT: module {
// CHECK-NEXT: "tf.Third"
"tf.First"() : () -> ()

// -----

// ERROR: split_input.mlir:[[@LINE+3]]:13: error: use of undeclared SSA value name '%x'
// ERROR-NEXT: {{^}}"tf.Second"(%x)
// ERROR-NEXT: {{^}}            ^{{$}}
"tf.Second"(%x) : (i1) -> ()

// -----

// ----
"tf.Third"() : () -> ()
