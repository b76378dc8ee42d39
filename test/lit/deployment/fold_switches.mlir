// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-fold-switches | FileCheck %s

// CHECK-LABEL: func @takes_one_side
// CHECK-NOT: {{Switch|Merge|tf.Neg}}
// CHECK: "tf.Abs"
// CHECK-NOT: {{Switch|Merge|tf.Neg}}
// CHECK: return
func.func @takes_one_side(%x: tensor<f32>) -> (tensor<f32>, tensor<i32>) {
  %0:2 = tf_executor.graph {
    %p:2 = tf_executor.island wraps "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
    %s:3 = tf_executor.Switch %x, %p#0 : tensor<f32>
    %t:2 = tf_executor.island wraps "tf.Neg"(%s#1) : (tensor<f32>) -> tensor<f32>
    %f:2 = tf_executor.island wraps "tf.Abs"(%s#0) : (tensor<f32>) -> tensor<f32>
    %m:3 = tf_executor.Merge %t#0, %f#0 : tensor<f32>
    tf_executor.fetch %m#0, %m#1 : tensor<f32>, tensor<i32>
  }
  return %0#0, %0#1 : tensor<f32>, tensor<i32>
}

// CHECK-LABEL: func @keeps_an_open_choice
// CHECK: tf_executor.Switch
// CHECK: tf_executor.Merge
func.func @keeps_an_open_choice(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    %m:3 = tf_executor.Merge %s#0, %s#1 : tensor<f32>
    tf_executor.fetch %m#0 : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

func.func @a_dead_output(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    %p:2 = tf_executor.island wraps "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
    // expected-error @below {{this output is in a branch that is never taken}}
    %s:3 = tf_executor.Switch %x, %p#0 : tensor<f32>
    tf_executor.fetch %s#1 : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

func.func @the_index_of_a_wide_merge(%x: tensor<f32>, %q: tensor<i1>) -> tensor<i32> {
  %0 = tf_executor.graph {
    %p:2 = tf_executor.island wraps "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
    %s:3 = tf_executor.Switch %x, %p#0 : tensor<f32>
    %t:3 = tf_executor.Switch %s#0, %q : tensor<f32>
    // expected-error @below {{cannot remove a branch of a Merge whose index is used}}
    %m:3 = "tf_executor.Merge"(%s#1, %t#0, %t#1) : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
    tf_executor.fetch %m#1 : tensor<i32>
  }
  return %0 : tensor<i32>
}
