// RUN: tfopt-run %s -function=blocks | FileCheck %s --check-prefix=BLOCKS
// RUN: tfopt-run %s -function=devices | FileCheck %s --check-prefix=DEVICES
// RUN: tfopt-run %s -function=dead_loop | FileCheck %s --check-prefix=DEAD
// RUN: not tfopt-run %s -function=dead_result 2>&1 | FileCheck %s --check-prefix=UNTAKEN
// RUN: not tfopt-run %s 2>&1 | FileCheck %s --check-prefix=WHICH

// WHICH: error: the module has several functions; choose one with -function: blocks, devices

// BLOCKS: result0 int32[] 8
func.func @blocks() -> tensor<i32> {
  %one = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %true = arith.constant true
  %false = arith.constant false
  cf.br ^double(%one, %true, %true : tensor<i32>, i1, i1)
^double(%n: tensor<i32>, %again: i1, %then: i1):
  %sum = "tf.AddV2"(%n, %n) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  cf.cond_br %again, ^double(%sum, %then, %false : tensor<i32>, i1, i1), ^done
^done:
  return %sum : tensor<i32>
}

// DEVICES: result0 int32[] -1
// DEVICES-NEXT: result1 int32[] 0
func.func @devices() -> (tensor<i32>, tensor<i32>) {
  %a = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %b = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %0:2 = tf_device.replicate([%a, %b] as %own: tensor<i32>, %b as %shared: tensor<i32>) {n = 2 : i32} {
    %1 = "tf_device.launch"() ({
      %2 = "tf.Sub"(%own, %shared) : (tensor<i32>, tensor<i32>) -> tensor<i32>
      tf_device.return %2 : tensor<i32>
    }) {device = "CPU:0"} : () -> tensor<i32>
    tf_device.return %1 : tensor<i32>
  }
  return %0#0, %0#1 : tensor<i32>, tensor<i32>
}

// A loop in the branch that is not taken has a dead exit, and the Merge takes its other input.
// DEAD: result0 int32[] 1
func.func @dead_loop() -> tensor<i32> {
  %0 = tf_executor.graph {
    %p, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
    %no, %yes, %c1 = tf_executor.Switch %p, %p : tensor<i1>
    %next, %token, %c2 = tf_executor.NextIteration.Source : tensor<i1>
    %in, %c3 = tf_executor.Enter %yes frame "loop" : tensor<i1>
    %now, %index, %c4 = tf_executor.Merge %in, %next : tensor<i1>
    %out, %on, %c5 = tf_executor.Switch %now, %now : tensor<i1>
    tf_executor.NextIteration.Sink [%token] %on : tensor<i1>
    %exit, %c6 = tf_executor.Exit %out : tensor<i1>
    %value, %which, %c7 = tf_executor.Merge %exit, %no : tensor<i1>
    tf_executor.fetch %which : tensor<i32>
  }
  return %0 : tensor<i32>
}

func.func @dead_result() -> tensor<i1> {
  %0 = tf_executor.graph {
    %p, %c0 = tf_executor.island wraps "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
    // UNTAKEN: control_flow.mlir:[[@LINE+1]]:{{.*}} is dead: its branch was not taken
    %no, %yes, %c1 = tf_executor.Switch %p, %p : tensor<i1>
    tf_executor.fetch %yes : tensor<i1>
  }
  return %0 : tensor<i1>
}
