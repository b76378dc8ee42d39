// RUN: tfopt %s | tfopt | FileCheck %s

// TensorFlow prints these two forms, but cannot read them again.

// CHECK: %[[FIRST:.*]] = tf_executor.ControlTrigger {{$}}
// CHECK-NEXT: tf_executor._SwitchN %arg0, %arg0 of 2 (%[[FIRST]])
func.func @f(%index: tensor<*xi32>) {
  tf_executor.graph {
    %first = "tf_executor.ControlTrigger"() : () -> !tf_executor.control
    %0:3 = "tf_executor._SwitchN"(%index, %index, %first) {num_outs = 2}
        : (tensor<*xi32>, tensor<*xi32>, !tf_executor.control) -> (tensor<*xi32>, tensor<*xi32>, !tf_executor.control)
    tf_executor.fetch
  }
  return
}
