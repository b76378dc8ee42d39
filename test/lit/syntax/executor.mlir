// RUN: tfopt %s | FileCheck %s --strict-whitespace
// RUN: tfopt %s -mlir-print-op-generic -mlir-print-debuginfo | tfopt | FileCheck %s --strict-whitespace

// CHECK-LABEL: func @islands
func.func @islands(%x: tensor<f32>) -> tensor<f32> {
  %0 = tf_executor.graph {
    // CHECK: %outputs:2, %control = tf_executor.island wraps "tf.Two"(%arg0)
    %a:3 = tf_executor.island wraps "tf.Two"(%x) : (tensor<f32>) -> (tensor<f32>, tensor<f32>)
    // CHECK-NEXT: %control_0 = tf_executor.island(%control) {
    // CHECK-NEXT: "tf.NoOp"
    // CHECK-NEXT: tf_executor.yield
    %b = tf_executor.island(%a#2) { "tf.NoOp"() : () -> () }
    // CHECK: %control_1 = tf_executor.island {
    // CHECK: } {tf.mark}
    %c = tf_executor.island wraps "tf.NoOp"() : () -> () {tf.mark}
    // CHECK-NEXT: %control_2 = tf_executor.island wraps "tf_device.cluster"() ({
    // CHECK-NEXT: tf_device.return
    %d = tf_executor.island wraps "tf_device.cluster"() ({ tf_device.return }) : () -> ()
    // CHECK: %1 = tf_executor.ControlTrigger %control_0, %control_1
    %e = tf_executor.ControlTrigger %b, %c
    // CHECK-NEXT: tf_executor.fetch %outputs#1, %1 : tensor<f32>, !tf_executor.control
    tf_executor.fetch %a#1, %e : tensor<f32>, !tf_executor.control
  }
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @control_flow
func.func @control_flow(%x: tensor<f32>, %p: tensor<i1>, %i: tensor<i32>) {
  tf_executor.graph {
    // CHECK: %output, %token, %control = tf_executor.NextIteration.Source : tensor<f32>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    // CHECK-NEXT: Enter %arg0 frame "a\22" parallel_iterations 3 constant  : tensor<f32>
    %enter:2 = tf_executor.Enter %x frame "a\"" parallel_iterations 3 constant : tensor<f32>
    // CHECK-NEXT: Enter %arg0, %control frame "b" : (tensor<f32>, !tf_executor.control) -> (tensor<*xf32>, !tf_executor.control)
    %wide:2 = tf_executor.Enter %x, %next#2 frame "b" parallel_iterations 10 : (tensor<f32>) -> (tensor<*xf32>, !tf_executor.control)
    // CHECK-NEXT: %value_index, {{.*}} = tf_executor.Merge %output, %output_0, %control : tensor<f32>
    %merge:3 = tf_executor.Merge %next#0, %enter#0, %next#2 : tensor<f32>
    // CHECK-NEXT: LoopCond %arg1 : tensor<i1>
    %cond:2 = tf_executor.LoopCond %p : (tensor<i1>) -> (tensor<i1>, !tf_executor.control)
    // CHECK-NEXT: %falseOutput, %trueOutput, {{.*}} = tf_executor.Switch %output_4, %output_6 : tensor<f32> {tf.mark}
    %switch:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32> {tf.mark}
    // CHECK-NEXT: %outputs:3, {{.*}} = tf_executor._SwitchN %arg0, %arg2 of 3 (%control) : tensor<f32>
    %many:4 = tf_executor._SwitchN %x, %i of 3 (%next#2) : tensor<f32>
    // CHECK-NEXT: Exit %falseOutput : tensor<f32>
    %exit:2 = tf_executor.Exit %switch#0 : tensor<f32>
    // CHECK-NEXT: Sink[%token] %trueOutput, %control : tensor<f32>
    tf_executor.NextIteration.Sink [%next#1] %switch#1, %next#2 : tensor<f32>
    // CHECK-NEXT: tf_executor.fetch{{$}}
  }
  return
}
