// RUN: tfopt %s -tf-executor-island-coarsening | FileCheck %s

// CHECK-LABEL: func @merges_all_that_is_fetched
// CHECK: %[[OUT:.*]], %[[CONTROL:.*]] = tf_executor.island {
// CHECK-NEXT: %[[A:.*]] = "tf.First"
// CHECK-NEXT: "tf.Apart"
// CHECK-NEXT: %[[B:.*]] = "tf.Second"(%[[A]])
// CHECK-NEXT: tf_executor.yield %[[B]] :
// CHECK-NEXT: }
// CHECK-NEXT: tf_executor.fetch %[[OUT]], %[[CONTROL]]
func.func @merges_all_that_is_fetched() -> tensor<f32> {
  %r = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.First"() : () -> tensor<f32>
    %c1 = tf_executor.island wraps "tf.Apart"() : () -> ()
    %b, %c2 = tf_executor.island wraps "tf.Second"(%a) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %b, %c1 : tensor<f32>, !tf_executor.control
  }
  return %r : tensor<f32>
}

// Merging First and Last would put the Switch both before and after the new island.
// CHECK-LABEL: func @stops_at_a_switch
// CHECK: %[[A:.*]], %{{.*}} = tf_executor.island wraps "tf.First"
// CHECK-NEXT: %[[NO:.*]], %{{.*}}, %{{.*}} = tf_executor.Switch %[[A]]
// CHECK-NEXT: tf_executor.island wraps "tf.Last"(%[[A]], %[[NO]])
func.func @stops_at_a_switch(%p: tensor<i1>) -> tensor<f32> {
  %r = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.First"() : () -> tensor<f32>
    %no, %yes, %c1 = tf_executor.Switch %a, %p : tensor<f32>
    %b, %c2 = tf_executor.island wraps "tf.Last"(%a, %no) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.fetch %b : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: func @joins_a_producer
// CHECK: tf_executor.island {
// CHECK-NEXT: %[[A:.*]] = "tf.Neg"
// CHECK-NEXT: "tf.Abs"(%[[A]])
// CHECK: tf_executor.Switch
// CHECK-NEXT: tf_executor.island wraps "tf.Unconnected"
func.func @joins_a_producer(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %no, %yes, %c1 = tf_executor.Switch %a, %p : tensor<f32>
    %b, %c2 = tf_executor.island wraps "tf.Abs"(%a) : (tensor<f32>) -> tensor<f32>
    %c3 = tf_executor.island wraps "tf.Unconnected"() : () -> ()
    tf_executor.fetch
  }
  return
}
