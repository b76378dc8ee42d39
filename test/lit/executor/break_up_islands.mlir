// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-executor-break-up-islands | FileCheck %s

!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @orders_each_variable
// CHECK: %[[READ:.*]], %[[READ_DONE:.*]] = tf_executor.island wraps "tf.ReadVariableOp"
// CHECK-NEXT: %[[OTHER:.*]] = tf_executor.island wraps "tf.AssignVariableOp"({{.*}}, %[[READ]])
// CHECK-NEXT: %[[SAME:.*]] = tf_executor.island(%[[READ_DONE]]) wraps "tf.AssignVariableOp"
// CHECK-NEXT: %[[EXIT:.*]] = tf_executor.island(%[[OTHER]], %[[SAME]]) wraps "tf.NoOp"
// CHECK-NEXT: tf_executor.fetch %[[READ]], %[[EXIT]] :
func.func @orders_each_variable(%a: !var, %b: !var, %x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %old, %c = tf_executor.island {
      %0 = "tf.ReadVariableOp"(%a) : (!var) -> tensor<f32>
      "tf.AssignVariableOp"(%b, %0) : (!var, tensor<f32>) -> ()
      "tf.AssignVariableOp"(%a, %x) : (!var, tensor<f32>) -> ()
      tf_executor.yield %0 : tensor<f32>
    }
    tf_executor.fetch %old : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: func @gathers_entry_controls
// CHECK: %[[EMPTY:.*]] = tf_executor.island {
// CHECK-NEXT: "tf.NoOp"
// CHECK: %[[WHOLE:.*]] = tf_executor.island wraps "tf.Whole"
// CHECK-NEXT: %[[ENTRY:.*]] = tf_executor.island(%[[EMPTY]], %[[WHOLE]]) wraps "tf.NoOp"
// CHECK-NEXT: tf_executor.island(%[[ENTRY]]) wraps "tf.Neg"
// CHECK-NEXT: tf_executor.island wraps "tf.Abs"
func.func @gathers_entry_controls(%x: tensor<f32>) {
  tf_executor.graph {
    %c0 = tf_executor.island {
      tf_executor.yield
    }
    %c1 = tf_executor.island wraps "tf.Whole"() : () -> ()
    %c2 = tf_executor.island(%c0, %c1) {
      %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      %1 = "tf.Abs"(%0) : (tensor<f32>) -> tensor<f32>
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @fetches_stateful_flow
// CHECK: %[[STATEFUL:.*]] = tf_executor.island wraps "tf.If"{{.*}}is_stateless = false
// CHECK: tf_executor.fetch %[[STATEFUL]] : !tf_executor.control{{$}}
func.func @fetches_stateful_flow(%p: tensor<i1>) {
  tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.If"(%p) {then_branch = @f, else_branch = @f, is_stateless = false} : (tensor<i1>) -> ()
    %c1 = tf_executor.island wraps "tf.If"(%p) {then_branch = @f, else_branch = @f, is_stateless = true} : (tensor<i1>) -> ()
    tf_executor.fetch
  }
  return
}

func.func private @f()

// -----

// expected-error @+1 {{expected function to contain only a graph_op}}
func.func @rejects_plain_ops() {
  return
}
