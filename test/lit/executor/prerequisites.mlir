// RUN: tfopt %s -tf-standard-pipeline -tf-executor-break-up-islands | FileCheck %s
// RUN: tfopt %s -canonicalize | FileCheck %s --check-prefix=FOLD
// RUN: tfopt %s -tf-executor-update-control-dependencies | FileCheck %s --check-prefix=UPDATE

// CHECK-LABEL: func @constants_stay_in_their_branches
// CHECK: %[[NO:.*]], %[[YES:.*]], %{{.*}} = tf_executor.Switch
// CHECK-DAG: %[[IF_NO:[a-z_0-9]*]] = tf_executor.island wraps "tf.Identity"(%[[NO]])
// CHECK-DAG: %[[IF_YES:[a-z_0-9]*]] = tf_executor.island wraps "tf.Identity"(%[[YES]])
// CHECK-DAG: island(%[[IF_NO]]) wraps "tf.Const"() <{value = dense<1>
// CHECK-DAG: island(%[[IF_YES]]) wraps "tf.Const"() <{value = dense<-2>
// CHECK-NOT: tf.Neg
// UPDATE-LABEL: func @constants_stay_in_their_branches
// UPDATE-COUNT-2: island(%{{.*}}) wraps "tf.Const"
func.func @constants_stay_in_their_branches(%p: tensor<i1>) -> tensor<i32> {
  %r = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %p, %p : tensor<i1>
    %f, %if_no = tf_executor.island wraps "tf.Identity"(%no) : (tensor<i1>) -> tensor<i1>
    %t, %if_yes = tf_executor.island wraps "tf.Identity"(%yes) : (tensor<i1>) -> tensor<i1>
    %one, %c1 = tf_executor.island(%if_no) wraps "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %two, %c2 = tf_executor.island(%if_yes) wraps "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
    %neg, %c3 = tf_executor.island wraps "tf.Neg"(%two) : (tensor<i32>) -> tensor<i32>
    %y, %index, %c4 = tf_executor.Merge %one, %neg : tensor<i32>
    tf_executor.fetch %y : tensor<i32>
  }
  return %r : tensor<i32>
}

// CHECK-LABEL: func @a_fold_keeps_its_branch
// FOLD-LABEL: func @a_fold_keeps_its_branch
// FOLD: %{{.*}}, %[[YES:.*]], %{{.*}} = tf_executor.Switch
// FOLD-NEXT: %[[ANCHOR:[a-z_0-9]*]] = tf_executor.island wraps "tf.Identity"(%[[YES]])
// FOLD-NEXT: island(%[[ANCHOR]]) wraps "tf.Const"
func.func @a_fold_keeps_its_branch(%x: tensor<1xi32>, %p: tensor<i1>) -> tensor<1xi32> {
  %r = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %x, %p : tensor<1xi32>
    %shape, %c1 = tf_executor.island wraps "tf.Shape"(%yes) : (tensor<1xi32>) -> tensor<1xi32>
    %y, %index, %c2 = tf_executor.Merge %no, %shape : tensor<1xi32>
    tf_executor.fetch %y : tensor<1xi32>
  }
  return %r : tensor<1xi32>
}

// CHECK-LABEL: func @simplifies_around_and_inside_a_branch
// CHECK: %[[NO:.*]], %[[YES:.*]], %{{.*}} = tf_executor.Switch %arg0, %arg1
// CHECK-NEXT: %[[Y:.*]], %{{.*}}, %{{.*}} = tf_executor.Merge %[[NO]], %[[YES]]
// CHECK-NEXT: tf_executor.fetch %[[Y]]
func.func @simplifies_around_and_inside_a_branch(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %r = tf_executor.graph {
    %a, %c0 = tf_executor.island wraps "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %b, %c1 = tf_executor.island wraps "tf.Neg"(%a) : (tensor<f32>) -> tensor<f32>
    %no, %yes, %c2 = tf_executor.Switch %b, %p : tensor<f32>
    %c, %c3 = tf_executor.island wraps "tf.Neg"(%yes) : (tensor<f32>) -> tensor<f32>
    %d, %c4 = tf_executor.island wraps "tf.Neg"(%c) : (tensor<f32>) -> tensor<f32>
    %m, %index, %c5 = tf_executor.Merge %no, %d : tensor<f32>
    %one, %c6 = tf_executor.island wraps "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
    %y, %c7 = tf_executor.island wraps "tf.Mul"(%m, %one) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.fetch %y : tensor<f32>
  }
  return %r : tensor<f32>
}

// CHECK-LABEL: func @a_constant_stays_in_its_frame
// CHECK: %[[STEP:.*]], %{{.*}} = tf_executor.island(%{{.*}}) wraps "tf.Const"() <{value = dense<-1>
// CHECK-NEXT: "tf.AddV2"(%{{.*}}, %[[STEP]])
func.func @a_constant_stays_in_its_frame(%n: tensor<i32>) -> tensor<i32> {
  %r = tf_executor.graph {
    %next, %token, %c0 = tf_executor.NextIteration.Source : tensor<i32>
    %first, %c1 = tf_executor.Enter %n frame "loop" : tensor<i32>
    %i, %index, %c2 = tf_executor.Merge %first, %next : tensor<i32>
    %more, %c3 = tf_executor.island wraps "tf.Cast"(%i) : (tensor<i32>) -> tensor<i1>
    %go, %c4 = tf_executor.LoopCond %more : tensor<i1>
    %done, %again, %c5 = tf_executor.Switch %i, %go : tensor<i32>
    %body, %in_body = tf_executor.island wraps "tf.Identity"(%again) : (tensor<i32>) -> tensor<i32>
    %one, %c6 = tf_executor.island(%in_body) wraps "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    %step, %c7 = tf_executor.island wraps "tf.Neg"(%one) : (tensor<i32>) -> tensor<i32>
    %less, %c8 = tf_executor.island wraps "tf.AddV2"(%body, %step) : (tensor<i32>, tensor<i32>) -> tensor<i32>
    tf_executor.NextIteration.Sink [%token] %less : tensor<i32>
    %last, %c9 = tf_executor.Exit %done : tensor<i32>
    tf_executor.fetch %last : tensor<i32>
  }
  return %r : tensor<i32>
}

// CHECK-LABEL: func @an_assert_stays_guarded
// CHECK: %[[PIVOT:[a-z_0-9]*]] = tf_executor.island wraps "tf.Identity"
// CHECK-NEXT: %[[CHECKED:.*]] = tf_executor.island(%[[PIVOT]]) wraps "tf.Assert"
// CHECK-NEXT: island(%[[CHECKED]]) wraps "tf.Identity"
func.func @an_assert_stays_guarded(%p: tensor<i1>) -> tensor<i1> {
  %r = tf_executor.graph {
    %no, %yes, %c0 = tf_executor.Switch %p, %p : tensor<i1>
    %f, %if_no = tf_executor.island wraps "tf.Identity"(%no) : (tensor<i1>) -> tensor<i1>
    %checked = tf_executor.island(%if_no) wraps "tf.Assert"(%p, %p) : (tensor<i1>, tensor<i1>) -> ()
    %after, %c1 = tf_executor.island(%checked) wraps "tf.Identity"(%p) : (tensor<i1>) -> tensor<i1>
    %y, %index, %c2 = tf_executor.Merge %after, %yes : tensor<i1>
    tf_executor.fetch %y : tensor<i1>
  }
  return %r : tensor<i1>
}
