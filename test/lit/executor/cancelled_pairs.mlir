// RUN: tfopt %s -tf-executor-break-up-islands | FileCheck %s

// Grappler removes -(-x) with its control edges, so the op after the pair carries the assertion.
// CHECK-LABEL: func @pair
// CHECK: %[[CHECKED:[a-z_0-9]*]] = tf_executor.island wraps "tf.Assert"
// CHECK: island wraps "tf.Neg"
// CHECK-NEXT: island wraps "tf.Neg"
// CHECK-NEXT: island(%[[CHECKED]]) wraps "tf.Abs"
func.func @pair(%p: tensor<i1>, %x: tensor<f32>) -> (tensor<f32>, tensor<i1>) {
  %r:2 = tf_executor.graph {
    %checked = tf_executor.island wraps "tf.Assert"(%p, %p) : (tensor<i1>, tensor<i1>) -> ()
    %y, %c0 = tf_executor.island(%checked) {
      %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
      %2 = "tf.Abs"(%1) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %2 : tensor<f32>
    }
    %q, %other, %c1 = tf_executor.Switch %p, %p : tensor<i1>
    tf_executor.fetch %y, %q : tensor<f32>, tensor<i1>
  }
  return %r#0, %r#1 : tensor<f32>, tensor<i1>
}

// CHECK-LABEL: func @no_pair
// CHECK: %[[CHECKED:[a-z_0-9]*]] = tf_executor.island wraps "tf.Assert"
// CHECK: island(%[[CHECKED]]) wraps "tf.Neg"
// CHECK-NEXT: island wraps "tf.Abs"
func.func @no_pair(%p: tensor<i1>, %x: tensor<f32>) -> (tensor<f32>, tensor<i1>) {
  %r:2 = tf_executor.graph {
    %checked = tf_executor.island wraps "tf.Assert"(%p, %p) : (tensor<i1>, tensor<i1>) -> ()
    %y, %c0 = tf_executor.island(%checked) {
      %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %1 = "tf.Abs"(%0) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield %1 : tensor<f32>
    }
    %q, %other, %c1 = tf_executor.Switch %p, %p : tensor<i1>
    tf_executor.fetch %y, %q : tensor<f32>, tensor<i1>
  }
  return %r#0, %r#1 : tensor<f32>, tensor<i1>
}
