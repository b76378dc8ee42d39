// RUN: tfopt %s | tfopt | FileCheck %s

// The short forms hide these operands' shapes, and must be read again all the same.

// CHECK-LABEL: func @hidden_shapes
// CHECK: tf_executor.Switch %arg0, %arg1 : tensor<1xf32>
// CHECK-NEXT: tf_executor._SwitchN %arg0, %arg2 of 1 : tensor<4xf32>
// CHECK-NEXT: tf_executor.Exit %arg0 : tensor<4xf32>
!c = !tf_executor.control
func.func @hidden_shapes(%x: tensor<1xf32>, %p: tensor<2xi1>, %i: tensor<3xi32>) {
  tf_executor.graph {
    %0:3 = "tf_executor.Switch"(%x, %p) : (tensor<1xf32>, tensor<2xi1>) -> (tensor<1xf32>, tensor<1xf32>, !c)
    %1:2 = "tf_executor._SwitchN"(%x, %i) {num_outs = 1} : (tensor<1xf32>, tensor<3xi32>) -> (tensor<4xf32>, !c)
    %2:2 = "tf_executor.Exit"(%x) : (tensor<1xf32>) -> (tensor<4xf32>, !c)
    tf_executor.fetch
  }
  return
}
