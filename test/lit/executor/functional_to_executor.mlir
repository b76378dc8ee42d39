// RUN: tfopt %s -tf-functional-to-executor-conversion | FileCheck %s

// CHECK-LABEL: func @fetches_the_results
// CHECK-NEXT: %[[GRAPH:.*]] = tf_executor.graph
// CHECK-NEXT: %[[OUT:.*]], %{{.*}} = tf_executor.island {
// CHECK-NEXT: %[[NEG:.*]] = "tf.Neg"
// CHECK-NEXT: %[[ABS:.*]] = "tf.Abs"(%[[NEG]])
// CHECK-NEXT: tf_executor.yield %[[ABS]]
// CHECK: tf_executor.fetch %[[OUT]] : tensor<f32>{{$}}
// CHECK: return %[[GRAPH]]
func.func @fetches_the_results(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Abs"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

// CHECK-LABEL: func @fetches_the_control_without_results
// CHECK: %[[CONTROL:.*]] = tf_executor.island {
// CHECK: tf_executor.fetch %[[CONTROL]] : !tf_executor.control
func.func @fetches_the_control_without_results() {
  return
}

// CHECK-LABEL: func @skips_a_graph
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: tf_executor.fetch
func.func @skips_a_graph() {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @skips_several_blocks
// CHECK-NOT: tf_executor
func.func @skips_several_blocks() {
  cf.br ^next
^next:
  return
}

// CHECK-LABEL: func private @skips_a_declaration(){{$}}
func.func private @skips_a_declaration()
