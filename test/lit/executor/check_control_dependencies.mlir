// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-executor-check-control-dependencies | FileCheck %s

!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @accepts_conflicts(%a: !var, %x: tensor<f32>) {
  tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) : (!var, tensor<f32>) -> ()
    %c1 = tf_executor.island(%c0) wraps "tf.NoOp"() : () -> ()
    %read, %c2 = tf_executor.island(%c1) wraps "tf.ReadVariableOp"(%a) : (!var) -> tensor<f32>
    %c3 = tf_executor.island(%c2) wraps "tf.Anything"() : () -> ()
    tf_executor.fetch %c3 : !tf_executor.control
  }
  return
}

func.func @warns_of_two_reads(%a: !var) {
  tf_executor.graph {
    // expected-warning @+1 {{unexpected control dependency path: path 0, node 0 (source)}}
    %first, %c0 = tf_executor.island wraps "tf.ReadVariableOp"(%a) : (!var) -> tensor<f32>
    // expected-warning @+1 {{path 0, node 1 (intermediate)}}
    %c1 = tf_executor.island(%c0) wraps "tf.NoOp"() : () -> ()
    // expected-warning @+1 {{path 0, node 2 (target)}}
    %second, %c2 = tf_executor.island(%c1) wraps "tf.ReadVariableOp"(%a) : (!var) -> tensor<f32>
    tf_executor.fetch
  }
  return
}

// The origin arrives twice, and the shortest path is shown both times.
func.func @warns_once_for_each_way(%a: !var, %b: !var, %x: tensor<f32>) {
  tf_executor.graph {
    // expected-warning @+2 {{path 1, node 0 (source)}}
    // expected-warning @+1 {{path 2, node 0 (source)}}
    %c0 = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) : (!var, tensor<f32>) -> ()
    %c1 = tf_executor.island(%c0) wraps "tf.NoOp"() : () -> ()
    // expected-warning @+2 {{path 1, node 1 (target)}}
    // expected-warning @+1 {{path 2, node 1 (target)}}
    %c2 = tf_executor.island(%c0, %c1) wraps "tf.AssignVariableOp"(%b, %x) : (!var, tensor<f32>) -> ()
    tf_executor.fetch
  }
  return
}

// -----

// CHECK: func @is_printed_though_unsuitable
// expected-error @+1 {{'builtin.module' op not suitable for checking control dependencies}}
module {
  func.func @is_printed_though_unsuitable() {
    // expected-error @+1 {{first op in function is not a tf_executor.graph}}
    return
  }
}
