// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-functionalize-control-flow | FileCheck %s

// CHECK-LABEL: func @conditional
// CHECK-SAME: (%[[X:.*]]: tensor<f32>, %[[P:.*]]: tensor<i1>)
// CHECK: "tf.If"(%[[P]], %[[X]]) <{else_branch = @[[ELSE:.*]], is_stateless = true, then_branch = @[[THEN:.*]]}>
// CHECK: func private @[[ELSE]](%[[A:.*]]: tensor<f32>)
// CHECK: tf_executor.fetch %[[A]]
// CHECK: func private @[[THEN]](
// CHECK: "tf.Neg"
func.func @conditional(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    %n:2 = tf_executor.island wraps "tf.Neg"(%s#1) : (tensor<f32>) -> tensor<f32>
    %m:3 = tf_executor.Merge %n#0, %s#0 : tensor<f32>
    tf_executor.fetch %m#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// CHECK-LABEL: func @effect_under_a_pivot
// CHECK: %[[DONE:.*]] = tf_executor.island wraps "tf.If"{{.*}}is_stateless = false
// CHECK: tf_executor.island(%[[DONE]]) wraps "tf.ReadVariableOp"
// CHECK: func private @If_then
// CHECK: %[[WRITTEN:.*]] = tf_executor.island(%{{.*}}) wraps "tf.AssignVariableOp"
// CHECK-NEXT: tf_executor.fetch %[[WRITTEN]]
func.func @effect_under_a_pivot(%x: tensor<f32>, %p: tensor<i1>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    %pivot:2 = tf_executor.island wraps "tf.Identity"(%s#1) : (tensor<f32>) -> tensor<f32>
    %w = tf_executor.island(%pivot#1) wraps "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    %t = tf_executor.ControlTrigger %w
    %r:2 = tf_executor.island(%t) wraps "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    tf_executor.fetch %r#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// CHECK-LABEL: func @value_used_after_its_merge
// CHECK: %[[FIRST:.*]]:2, %{{.*}} = tf_executor.island wraps "tf.If"
// CHECK: "tf.If"({{.*}}%[[FIRST]]#1
// CHECK: func private @If_else(
// CHECK: "tf.Const"() <{value = dense<0.000000e+00>
func.func @value_used_after_its_merge(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    %e:2 = tf_executor.island wraps "tf.Exp"(%s#1) : (tensor<f32>) -> tensor<f32>
    %m:3 = tf_executor.Merge %e#0, %s#0 : tensor<f32>
    %g:3 = tf_executor.Switch %m#0, %p : tensor<f32>
    %d:2 = tf_executor.island wraps "tf.Mul"(%g#1, %e#0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %n:3 = tf_executor.Merge %d#0, %g#0 : tensor<f32>
    tf_executor.fetch %n#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// CHECK-LABEL: func @index_of_a_case
// CHECK: "tf.Case"{{.*}}branches = [@Case_branch0, @Case_branch1, @Case_branch2]
// CHECK: func private @Case_branch0
// CHECK: dense<2>
// CHECK: func private @Case_branch1
// CHECK: dense<0>
func.func @index_of_a_case(%x: tensor<f32>, %i: tensor<i32>) -> tensor<i32> {
  %result = tf_executor.graph {
    %s:4 = tf_executor._SwitchN %x, %i of 3 : tensor<f32>
    %m:3 = tf_executor.Merge %s#1, %s#2, %s#0 : (tensor<f32>, tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
    tf_executor.fetch %m#1 : tensor<i32>
  }
  return %result : tensor<i32>
}

// -----

// CHECK-LABEL: func @loop
// CHECK: "tf.While"(%arg0, %arg1) <{body = @While_body, cond = @While_cond, is_stateless = true, parallel_iterations = 10 : i64}>
// CHECK: func private @While_cond
// CHECK: "tf.Less"(%arg0, %arg1)
// CHECK: func private @While_body
// CHECK: %[[SUM:.*]], %{{.*}} = tf_executor.island wraps "tf.AddV2"(%arg0, %arg1)
// CHECK-NEXT: tf_executor.fetch %[[SUM]], %arg1
func.func @loop(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %limit:2 = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<f32>
    %less:2 = tf_executor.island wraps "tf.Less"(%merge#0, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cond:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %s:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32>
    %new:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next#1] %new#0 : tensor<f32>
    %exit:2 = tf_executor.Exit %s#0 : tensor<f32>
    tf_executor.fetch %exit#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// The body uses a read of the header, which must not be repeated.
// CHECK-LABEL: func @rotated_loop
// CHECK: "tf.ReadVariableOp"
// CHECK: "tf.While"
// CHECK: func private @While_cond
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: tf_executor.fetch
// CHECK: "tf.AddV2"
// CHECK-NEXT: "tf.ReadVariableOp"
func.func @rotated_loop(%x: tensor<f32>, %y: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32> {
  %result = tf_executor.graph {
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %limit:2 = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %handle:2 = tf_executor.Enter %v frame "loop" constant : tensor<!tf_type.resource<tensor<f32>>>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<f32>
    %r:2 = tf_executor.island(%merge#2) wraps "tf.ReadVariableOp"(%handle#0) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %less:2 = tf_executor.island wraps "tf.Less"(%merge#0, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cond:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %s:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32>
    %new:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %r#0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next#1] %new#0 : tensor<f32>
    %exit:2 = tf_executor.Exit %s#0 : tensor<f32>
    tf_executor.fetch %exit#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

// The predicate follows an assignment, so the read in the branch does too.
// CHECK-LABEL: func @reference_is_read_after_the_predicate
// CHECK: %[[P:.*]], %[[KNOWN:.*]] = tf_executor.island wraps "tf.Less"
// CHECK: %[[READ:.*]], %{{.*}} = tf_executor.island(%[[KNOWN]]) wraps "tf.Identity"(%arg1)
// CHECK: "tf.If"(%[[P]], {{.*}}%[[READ]]
func.func @reference_is_read_after_the_predicate(%x: tensor<f32>, %v: tensor<!tf_type.f32ref>) -> tensor<f32> {
  %result = tf_executor.graph {
    %a:2 = tf_executor.island wraps "tf.Assign"(%v, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    %p:2 = tf_executor.island wraps "tf.Less"(%a#0, %x) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<i1>
    %s:3 = tf_executor.Switch %x, %p#0 : tensor<f32>
    %r:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %v) : (tensor<f32>, tensor<!tf_type.f32ref>) -> tensor<f32>
    %m:3 = tf_executor.Merge %r#0, %s#0 : tensor<f32>
    tf_executor.fetch %m#0 : tensor<f32>
  }
  return %result : tensor<f32>
}
