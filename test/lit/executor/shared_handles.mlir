// RUN: tfopt %s -split-input-file -tf-executor-break-up-islands | FileCheck %s

// One variable is passed twice, and passed on. The third stays apart.
!v = tensor<!tf_type.resource<tensor<f32>>>
func.func @main(%v: !v, %w: !v, %x: tensor<f32>) {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.LegacyCall"(%v, %v, %w, %x) {f = @middle} : (!v, !v, !v, tensor<f32>) -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
func.func private @middle(%a: !v, %b: !v, %c: !v, %x: tensor<f32>) {
  tf_executor.graph {
    %done = tf_executor.island wraps "tf.LegacyCall"(%a, %b, %c, %x) {f = @passed_twice} : (!v, !v, !v, tensor<f32>) -> ()
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
// CHECK-LABEL: func private @passed_twice
// CHECK: %[[FIRST:.*]] = tf_executor.island wraps "tf.AssignVariableOp"(%arg0
// CHECK-NEXT: tf_executor.island(%[[FIRST]]) wraps "tf.AssignVariableOp"(%arg1
// CHECK-NEXT: tf_executor.island wraps "tf.AssignVariableOp"(%arg2
func.func private @passed_twice(%a: !v, %b: !v, %c: !v, %x: tensor<f32>) {
  tf_executor.graph {
    %done = tf_executor.island {
      "tf.AssignVariableOp"(%a, %x) : (!v, tensor<f32>) -> ()
      "tf.AssignVariableOp"(%b, %x) : (!v, tensor<f32>) -> ()
      "tf.AssignVariableOp"(%c, %x) : (!v, tensor<f32>) -> ()
      tf_executor.yield
    }
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK-LABEL: func @calls_one_that_opens_by_name
// CHECK: %[[WRITE:.*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK-NEXT: tf_executor.island(%[[WRITE]]) wraps "tf.StatefulPartitionedCall"
func.func @calls_one_that_opens_by_name(%w: !v, %x: tensor<f32>) {
  tf_executor.graph {
    %done = tf_executor.island {
      %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
      "tf.AssignVariableOp"(%v, %x) : (!v, tensor<f32>) -> ()
      "tf.StatefulPartitionedCall"(%w, %x) {f = @opens, config = "", config_proto = "", executor_type = ""} : (!v, tensor<f32>) -> ()
      tf_executor.yield
    }
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
// CHECK-LABEL: func private @opens
// CHECK: %[[FIRST:.*]] = tf_executor.island wraps "tf.AssignVariableOp"(%arg0
// CHECK: tf_executor.island({{.*}}) wraps "tf.AssignVariableOp"
func.func private @opens(%a: !v, %x: tensor<f32>) {
  tf_executor.graph {
    %done = tf_executor.island {
      %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
      "tf.AssignVariableOp"(%a, %x) : (!v, tensor<f32>) -> ()
      "tf.AssignVariableOp"(%v, %x) : (!v, tensor<f32>) -> ()
      tf_executor.yield
    }
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK-LABEL: func @loop_variable
// CHECK: %[[WRITE:.*]] = tf_executor.island wraps "tf.AssignVariableOp"
// CHECK-NEXT: tf_executor.island(%[[WRITE]]) wraps "tf.WhileRegion"
func.func @loop_variable(%v: !v, %x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    %done = tf_executor.island {
      "tf.AssignVariableOp"(%v, %x) : (!v, tensor<f32>) -> ()
      %0 = "tf.WhileRegion"(%v) ({
      ^bb0(%a: !v):
        "tf.Yield"(%p) : (tensor<i1>) -> ()
      }, {
      ^bb0(%a: !v):
        "tf.AssignAddVariableOp"(%a, %x) : (!v, tensor<f32>) -> ()
        "tf.Yield"(%a) : (!v) -> ()
      }) {is_stateless = false} : (!v) -> !v
      tf_executor.yield
    }
    tf_executor.fetch %done : !tf_executor.control
  }
  return
}
