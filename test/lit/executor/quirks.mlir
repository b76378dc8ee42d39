// RUN: tfopt %s -tf-opt-quirks -verify-diagnostics -tf-executor-break-up-islands
// RUN: tfopt %s -tf-executor-break-up-islands | FileCheck %s

// TensorFlow's way of breaking up islands cannot pass a Switch's result through one. Ours can.
// CHECK-LABEL: func @passes_a_switch_through
// CHECK: %[[NO:.*]], %{{.*}}, %{{.*}} = tf_executor.Switch
// CHECK-NEXT: tf_executor.fetch %[[NO]]
func.func @passes_a_switch_through(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %r = tf_executor.graph {
    // expected-error @+1 {{fetching non-island as dependency}}
    %no, %yes, %c0 = tf_executor.Switch %x, %p : tensor<f32>
    %out, %c1 = tf_executor.island {
      "tf.NoOp"() : () -> ()
      tf_executor.yield %no : tensor<f32>
    }
    tf_executor.fetch %out : tensor<f32>
  }
  return %r : tensor<f32>
}
