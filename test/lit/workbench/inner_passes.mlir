// The passes that -inline runs are watched like any other.
// RUN: tfopt %s -inline -diff -o /dev/null 2>&1 | FileCheck %s --check-prefix=DIFF
// RUN: tfopt %s -inline -mlir-print-ir-after-change -o /dev/null 2>&1 | FileCheck %s --check-prefix=DUMP
// RUN: tfopt %s -inline -mlir-print-ir-after-all -mlir-print-ir-module-scope -o /dev/null 2>&1 | FileCheck %s --check-prefix=DUMP
// RUN: tfopt %s -inline=default-pipeline=cse -mlir-timing -o /dev/null 2>&1 | FileCheck %s --check-prefix=TIME
// RUN: rm -rf %t && tfopt %s -inline -mlir-print-ir-after-change -mlir-print-ir-tree-dir=%t -o /dev/null
// RUN: ls %t | FileCheck %s --check-prefix=FILES

// DIFF:      === inline > canonicalize
// DIFF-NEXT: @@ @callee
// DIFF-NEXT: - {{.*}}"tf.Neg"
// DIFF-NOT:  no change
// DIFF:      === inline{{$}}

// DUMP: IR Dump After Canonicalize (canonicalize)
// DUMP: func.func private @callee
// DUMP: IR Dump After Inline (inline)

// TIME:      ) inline
// TIME-NEXT: ) cse

// FILES:      000_input.mlir
// FILES-NEXT: 001_canonicalize.mlir
// FILES-NEXT: 002_inline.mlir

func.func private @callee(%x: tensor<f32>) -> tensor<f32> {
  %unused = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %0 = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = call @callee(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
