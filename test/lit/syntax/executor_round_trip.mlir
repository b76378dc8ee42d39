// RUN: tfopt %s | tfopt | FileCheck %s

// TensorFlow prints these forms, but cannot read them again.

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

// CHECK-LABEL: func @hidden_types
// CHECK: tf_executor.Switch %arg0, %arg1 : tensor<1xf32>
// CHECK-NEXT: tf_executor._SwitchN %arg0, %arg2 of 1 : tensor<4xf32>
// CHECK-NEXT: tf_executor.Exit %arg0 : tensor<4xf32>
// CHECK-NEXT: tf_executor.Exit %arg3 : tensor<f32>
!c = !tf_executor.control
func.func @hidden_types(%x: tensor<1xf32>, %p: tensor<2xi1>, %i: tensor<3xi32>, %ref: tensor<!tf_type.f32ref>) {
  tf_executor.graph {
    %0:3 = "tf_executor.Switch"(%x, %p) : (tensor<1xf32>, tensor<2xi1>) -> (tensor<1xf32>, tensor<1xf32>, !c)
    %1:2 = "tf_executor._SwitchN"(%x, %i) {num_outs = 1} : (tensor<1xf32>, tensor<3xi32>) -> (tensor<4xf32>, !c)
    %2:2 = "tf_executor.Exit"(%x) : (tensor<1xf32>) -> (tensor<4xf32>, !c)
    %3:2 = "tf_executor.Exit"(%ref) : (tensor<!tf_type.f32ref>) -> (tensor<f32>, !c)
    tf_executor.fetch
  }
  return
}
