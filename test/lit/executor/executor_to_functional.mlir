// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-executor-to-functional-conversion | FileCheck %s

// CHECK-LABEL: func @dissolves_nested_graphs
// CHECK-SAME: (%[[X:.*]]: tensor<f32>)
// CHECK-NEXT: "tf.Log1"()
// CHECK-NEXT: %[[NEG:.*]] = "tf.Neg"(%[[X]])
// CHECK-NEXT: return %[[NEG]], %[[X]]
func.func @dissolves_nested_graphs(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %r:2 = tf_executor.graph {
    %log = tf_executor.island wraps "tf.Log1"() : () -> ()
    %outer:2, %done = tf_executor.island(%log) {
      %inner = tf_executor.graph {
        %neg, %c = tf_executor.island(%log) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
        tf_executor.fetch %neg : tensor<f32>
      }
      tf_executor.yield %inner, %x : tensor<f32>, tensor<f32>
    }
    tf_executor.fetch %outer#0, %outer#1, %done : tensor<f32>, tensor<f32>, !tf_executor.control
  }
  return %r#0, %r#1 : tensor<f32>, tensor<f32>
}

// -----

func.func @rejects_a_switch(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @+1 {{'tf_executor.Switch' op is not supported for lifting out of tf_executor.graph, expected tf_executor.island}}
    %no, %yes, %c = tf_executor.Switch %x, %p : tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

func.func @rejects_a_control_used_as_data() {
  tf_executor.graph {
    %a = tf_executor.island wraps "tf.NoOp"() : () -> ()
    // expected-error @+1 {{'tf.Odd' op uses a control value, so it cannot be lifted out of tf_executor.graph}}
    %b = tf_executor.island wraps "tf.Odd"(%a) : (!tf_executor.control) -> ()
    tf_executor.fetch
  }
  return
}
