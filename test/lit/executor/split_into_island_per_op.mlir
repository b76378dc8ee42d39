// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-executor-split-into-island-per-op | FileCheck %s

// CHECK-LABEL: func @adds_no_controls
// CHECK: %[[A:.*]], %{{.*}} = tf_executor.island wraps "tf.First"()
// CHECK-NEXT: tf_executor.island wraps "tf.Second"(%[[A]])
// CHECK-NEXT: tf_executor.fetch %[[A]] : tensor<f32>{{$}}
func.func @adds_no_controls() -> tensor<f32> {
  %r = tf_executor.graph {
    %out, %c = tf_executor.island {
      %0 = "tf.First"() : () -> tensor<f32>
      "tf.Second"(%0) : (tensor<f32>) -> ()
      tf_executor.yield %0 : tensor<f32>
    }
    tf_executor.fetch %out, %c : tensor<f32>, !tf_executor.control
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: func @fills_an_empty_island
// CHECK: %[[BOTH:.*]]:2 = "tf.IdentityN"
// CHECK-NEXT: tf_executor.yield %[[BOTH]]#0, %[[BOTH]]#1
func.func @fills_an_empty_island(%x: tensor<f32>) {
  tf_executor.graph {
    %out:2, %c = tf_executor.island {
      tf_executor.yield %x, %x : tensor<f32>, tensor<f32>
    }
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func private @skips_a_declaration
func.func private @skips_a_declaration()

// -----

// expected-error @+1 {{expected function to contain only a graph_op}}
func.func @rejects_plain_ops() {
  return
}

func.func @rejects_a_graph_without_an_island() {
  // expected-error @+1 {{expected graph op to contain only a single island_op and a single fetch_op}}
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}
