// RUN: tfopt %s -split-input-file -tf-executor-graph-pruning | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: tfopt %s -split-input-file -tf-executor-graph-pruning=ops-to-preserve=tf.Other,tf.Precious \
// RUN:   | FileCheck %s --check-prefixes=CHECK,PRESERVE

// CHECK-LABEL: func @keeps_what_is_needed
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: "tf.ByControl"
// CHECK-NEXT: "tf.ByData"
// CHECK-NEXT: "tf.Fetched"
// CHECK-NEXT: "tf.CheckNumerics"
// PRESERVE-NEXT: "tf.Precious"
// PLAIN-NOT: "tf.Precious"
// CHECK-NEXT: tf_executor.fetch
func.func @keeps_what_is_needed(%x: tensor<f32>) {
  tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.ByControl"() : () -> ()
    %data, %c1 = tf_executor.island(%c0) wraps "tf.ByData"() : () -> tensor<f32>
    %dead, %c2 = tf_executor.island wraps "tf.Dead"(%data) : (tensor<f32>) -> tensor<f32>
    %c3 = tf_executor.island wraps "tf.UsesDead"(%dead) : (tensor<f32>) -> ()
    %c4 = tf_executor.island wraps "tf.Fetched"(%data) : (tensor<f32>) -> ()
    %checked, %c5 = tf_executor.island wraps "tf.CheckNumerics"(%x) {message = ""} : (tensor<f32>) -> tensor<f32>
    %c6 = tf_executor.island wraps "tf.Precious"() : () -> ()
    tf_executor.fetch %c4 : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func @keeps_the_sink_of_a_live_source
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: NextIteration.Source : tensor<f32>
// CHECK-NEXT: "tf.Step"
// CHECK-NEXT: NextIteration.Sink
// CHECK-NEXT: tf_executor.fetch
func.func @keeps_the_sink_of_a_live_source(%n: tensor<i32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %dead, %dead_token, %c0 = tf_executor.NextIteration.Source : tensor<i32>
    %live, %token, %c1 = tf_executor.NextIteration.Source : tensor<f32>
    %next, %c2 = tf_executor.island wraps "tf.Step"(%live) : (tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink[%token] %next : tensor<f32>
    tf_executor.NextIteration.Sink[%dead_token] %n : tensor<i32>
    tf_executor.fetch %live : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: func @main
// CHECK: "tf.NotChosenYet"
func.func @main() {
  tf_executor.graph {
    %c = tf_executor.island wraps "tf.NotChosenYet"() : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

// CHECK-LABEL: func @main() attributes
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: tf_executor.fetch
func.func @main() attributes {tf.entry_function = {}} {
  tf_executor.graph {
    %c = tf_executor.island wraps "tf.Dead"() : () -> ()
    tf_executor.fetch
  }
  return
}
