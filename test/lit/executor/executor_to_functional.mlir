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

// -----

// CHECK-LABEL: @takes_references_that_are_only_read
// CHECK-NEXT: tf.VariableV2
// CHECK-NEXT: tf.Identity
// CHECK-NEXT: return
func.func @takes_references_that_are_only_read() -> tensor<f32> {
  %0 = tf_executor.graph {
    %v, %c0 = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
    %y, %c1 = tf_executor.island wraps "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

// expected-error @+1 {{only its control edges order its reference variables}}
func.func @rejects_a_written_reference(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %v, %c0 = tf_executor.island wraps "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
    %w, %c1 = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    %y, %c2 = tf_executor.island(%c1) wraps "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %0 : tensor<f32>
}
