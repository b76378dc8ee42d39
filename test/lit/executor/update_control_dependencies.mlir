// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-executor-update-control-dependencies | FileCheck %s

!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @replaces_the_edges
// CHECK: %[[WRITE:.*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK-NEXT: tf_executor.island wraps "tf.Neg"
// CHECK-NEXT: %{{.*}}, %[[READ:.*]] = tf_executor.island(%[[WRITE]]) wraps "tf.ReadVariableOp"
// CHECK-NEXT: tf_executor.fetch %[[READ]] :
func.func @replaces_the_edges(%a: !var, %x: tensor<f32>) {
  tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) : (!var, tensor<f32>) -> ()
    %neg, %c1 = tf_executor.island(%c0) wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %read, %c2 = tf_executor.island wraps "tf.ReadVariableOp"(%a) : (!var) -> tensor<f32>
    tf_executor.fetch %c1 : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func @keeps_branches_apart
// CHECK: %[[BEFORE:.*]] = tf_executor.island wraps "tf.Before"
// CHECK-NEXT: %[[LEFT:.*]] = tf_executor.island(%[[BEFORE]]) wraps "tf.Left"
// CHECK-NEXT: %[[INNER0:.*]] = tf_executor.island(%[[LEFT]]) wraps "tf.Inner"
// CHECK-NEXT: %[[INNER1:.*]] = tf_executor.island(%[[LEFT]]) wraps "tf.Inner"
// CHECK-NEXT: %[[RIGHT:.*]] = tf_executor.island(%[[BEFORE]]) wraps "tf.Right"
// CHECK-NEXT: tf_executor.island(%[[INNER0]], %[[INNER1]], %[[RIGHT]]) wraps "tf.After"
func.func @keeps_branches_apart() {
  tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.Before"() : () -> ()
    %c1 = tf_executor.island wraps "tf.Left"() {_parallel_execution_ids = "p0:0"} : () -> ()
    %c2 = tf_executor.island wraps "tf.Inner"() {_parallel_execution_ids = "p0:0,r1:0"} : () -> ()
    %c3 = tf_executor.island wraps "tf.Inner"() {_parallel_execution_ids = "p0:0, ,r1:1"} : () -> ()
    %c4 = tf_executor.island wraps "tf.Right"() {_parallel_execution_ids = "p0:1"} : () -> ()
    %c5 = tf_executor.island wraps "tf.After"() : () -> ()
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @never_waits_for_itself
// CHECK: %[[BOTH:.*]] = tf_executor.island wraps "tf_device.cluster"
// CHECK: tf_executor.fetch %[[BOTH]] :
func.func @never_waits_for_itself(%a: !var) {
  tf_executor.graph {
    %any, %c0 = tf_executor.island wraps "tf.Find"() {is_stateless = true} : () -> !var
    %c1 = tf_executor.island wraps "tf_device.cluster"() ({
      %0 = "tf.ReadVariableOp"(%any) : (!var) -> tensor<f32>
      "tf.AssignVariableOp"(%a, %0) : (!var, tensor<f32>) -> ()
      tf_device.return
    }) : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

func.func @rejects_malformed_ids() {
  tf_executor.graph {
    // expected-error @+1 {{Malformed _parallel_execution_ids attribute}}
    %c = tf_executor.island wraps "tf.NoOp"() {_parallel_execution_ids = "p0:0, r1:0"} : () -> ()
    tf_executor.fetch
  }
  return
}

// -----

// expected-error @+1 {{functions must be of a single Graph with single op Islands: only single block functions are supported}}
func.func private @rejects_a_declaration()

// -----

func.func @rejects_plain_ops() {
  // expected-error @+1 {{first op in function is not a tf_executor.graph}}
  return
}

// -----

// expected-error @+1 {{function does not only contain a single tf_executor.graph}}
func.func @rejects_an_op_after_the_graph() {
  tf_executor.graph {
    tf_executor.fetch
  }
  "tf.NoOp"() : () -> ()
  return
}

// -----

func.func @rejects_an_empty_island() {
  tf_executor.graph {
    // expected-error @+1 {{tf_executor.island must perfectly wrap a single op}}
    %c = tf_executor.island {
      tf_executor.yield
    }
    tf_executor.fetch
  }
  return
}
