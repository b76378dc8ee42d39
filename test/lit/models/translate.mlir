// RUN: tfopt-translate -mlir-to-graphdef %s | FileCheck %s --check-prefix=PROTO
// RUN: tfopt-translate -mlir-to-graphdef -tf-export-binary %s -o %t.pb
// RUN: tfopt-translate -graphdef-to-mlir %t.pb -tf-graph-as-function | FileCheck %s
// RUN: not tfopt-translate -graphdef-to-mlir %s 2>&1 | FileCheck %s --check-prefix=TEXT
// RUN: not tfopt-translate -savedmodel-objectgraph-to-mlir %S 2>&1 | FileCheck %s --check-prefix=OBJECTS
// RUN: not tfopt-translate -savedmodel-signaturedefs-to-mlir %S 2>&1 | FileCheck %s --check-prefix=FOLDER

// PROTO: name: "negated"
// PROTO-NEXT: op: "Neg"
// PROTO-NEXT: input: "x"
// CHECK: func @main(%arg0: tensor<2xf32>)
// CHECK: wraps "tf.Neg"(%arg0)
// TEXT: it is MLIR text
// OBJECTS: Failed to load saved model '{{.*}}': NOT_FOUND: {{.*}} is not a SavedModel
// FOLDER: is not a SavedModel: it has no saved_model.pb

func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> attributes {tf.entry_function = {inputs = "x", outputs = "y"}} {
  %0 = tf_executor.graph {
    %1, %done = tf_executor.island wraps "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32> loc("negated")
    tf_executor.fetch %1 : tensor<2xf32>
  }
  return %0 : tensor<2xf32>
}
