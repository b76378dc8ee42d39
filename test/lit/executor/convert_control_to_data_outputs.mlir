// RUN: tfopt %s -split-input-file -tf-executor-convert-control-to-data-outputs \
// RUN:   | FileCheck %s --check-prefixes=CHECK,SHARED
// RUN: tfopt %s -split-input-file -tf-executor-convert-control-to-data-outputs=composite-tpuexecute-side-effects \
// RUN:   | FileCheck %s --check-prefixes=CHECK,APART

!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @two_variables
// CHECK: %[[ONE:.*]], %{{.*}} = tf_executor.island wraps "tf.Const"() <{value = dense<1> : tensor<i32>}>
// CHECK-NEXT: %{{.*}}:5, %[[LOOP:.*]] = tf_executor.island wraps "tf.While"({{.*}}, %[[ONE]], %[[ONE]])
// CHECK-NEXT: tf_executor.fetch %[[LOOP]]
func.func @two_variables(%a: !var, %b: !var, %x: tensor<f32>) {
  tf_executor.graph {
    %out:3, %c = tf_executor.island wraps "tf.While"(%a, %b, %x) {body = @writes_both, cond = @test, is_stateless = false} : (!var, !var, tensor<f32>) -> (!var, !var, tensor<f32>)
    tf_executor.fetch %c : !tf_executor.control
  }
  return
}

// CHECK-LABEL: func @writes_both
// CHECK-SAME: tensor<f32>, %[[A:[^:]*]]: tensor<i32>, %[[B:[^:]*]]: tensor<i32>)
// CHECK: %{{.*}}, %[[START_A:.*]] = tf_executor.island wraps "tf.Identity"(%[[A]])
// CHECK-NEXT: %{{.*}}, %[[START_B:.*]] = tf_executor.island wraps "tf.Identity"(%[[B]])
// CHECK-NEXT: %[[WRITE_A:.*]] = tf_executor.island(%[[START_A]]) wraps "tf.AssignVariableOp"
// CHECK-NEXT: %[[WRITE_B:.*]] = tf_executor.island(%[[START_B]]) wraps "tf.AssignVariableOp"
// CHECK-NEXT: %[[END_A:.*]], %{{.*}} = tf_executor.island(%[[WRITE_A]]) wraps "tf.Identity"(%[[A]])
// CHECK-NEXT: %[[END_B:.*]], %{{.*}} = tf_executor.island(%[[WRITE_B]]) wraps "tf.Identity"(%[[B]])
// CHECK-NEXT: tf_executor.fetch {{.*}}, %[[END_A]], %[[END_B]] : {{.*}}tensor<i32>{{$}}
func.func @writes_both(%a: !var, %b: !var, %x: tensor<f32>) -> (!var, !var, tensor<f32>) {
  %r:3 = tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) : (!var, tensor<f32>) -> ()
    %c1 = tf_executor.island wraps "tf.AssignVariableOp"(%b, %x) : (!var, tensor<f32>) -> ()
    %c2 = tf_executor.island(%c0, %c1) wraps "tf.NoOp"() : () -> ()
    tf_executor.fetch %a, %b, %x, %c2 : !var, !var, tensor<f32>, !tf_executor.control
  }
  return %r#0, %r#1, %r#2 : !var, !var, tensor<f32>
}

// CHECK-LABEL: func @test
// CHECK-SAME: tensor<i32>, %{{[^:]*}}: tensor<i32>) -> tensor<f32>
func.func @test(%a: !var, %b: !var, %x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    tf_executor.fetch %x : tensor<f32>
  }
  return %r : tensor<f32>
}

// -----

!var = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @composite
// SHARED: %{{.*}}:3, %{{.*}} = tf_executor.island wraps "tf.While"
// APART: %{{.*}}:4, %{{.*}} = tf_executor.island wraps "tf.While"
func.func @composite(%a: !var {tf._composite_device = "all"}, %x: tensor<f32>) {
  tf_executor.graph {
    %out:2, %c = tf_executor.island wraps "tf.While"(%a, %x) {body = @writes_twice, cond = @test, is_stateless = false} : (!var, tensor<f32>) -> (!var, tensor<f32>)
    tf_executor.fetch
  }
  return
}

func.func private @writes_twice(%a: !var, %x: tensor<f32>) -> (!var, tensor<f32>) {
  %r:2 = tf_executor.graph {
    %c0 = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) {device = "TPU:0"} : (!var, tensor<f32>) -> ()
    %c1 = tf_executor.island wraps "tf.AssignVariableOp"(%a, %x) {device = "TPU:1"} : (!var, tensor<f32>) -> ()
    tf_executor.fetch %a, %x, %c0, %c1 : !var, tensor<f32>, !tf_executor.control, !tf_executor.control
  }
  return %r#0, %r#1 : !var, tensor<f32>
}

func.func private @test(%a: !var, %x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    tf_executor.fetch %x : tensor<f32>
  }
  return %r : tensor<f32>
}

// -----

// CHECK-LABEL: func @left_alone
// CHECK-NOT: tensor<i32>
// CHECK: func @unknown_effect
// CHECK: tf_executor.fetch {{.*}} !tf_executor.control
func.func @left_alone(%x: tensor<f32>) {
  tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.While"(%x) {body = @unknown_effect, cond = @test, is_stateless = false} : (tensor<f32>) -> tensor<f32>
    %b, %c1 = tf_executor.island wraps "tf.While"(%x) {body = @no_control, cond = @test, is_stateless = false} : (tensor<f32>) -> tensor<f32>
    %c, %c2 = tf_executor.island wraps "tf.While"(%x) {body = @test, cond = @test, is_stateless = false} : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch
  }
  return
}

func.func @unknown_effect(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %c = tf_executor.island wraps "tf.Anything"() : () -> ()
    tf_executor.fetch %x, %c : tensor<f32>, !tf_executor.control
  }
  return %r : tensor<f32>
}

func.func @no_control(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %y, %c = tf_executor.island wraps "tf.RandomShuffle"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %r : tensor<f32>
}

func.func @test(%x: tensor<f32>) -> tensor<f32> {
  %r = tf_executor.graph {
    %y, %c = tf_executor.island wraps "tf.RandomShuffle"(%x) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y, %c : tensor<f32>, !tf_executor.control
  }
  return %r : tensor<f32>
}
