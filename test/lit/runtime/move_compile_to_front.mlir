// RUN: tfopt %s -tf-move-tpu-compile-to-front | FileCheck %s

// CHECK-LABEL: func.func @moves_a_launch_up(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:    %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = ""}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[ARG_0]], %[[ARG_1]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @moves_a_launch_up(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  return
}

// CHECK-LABEL: func.func @waits_for_its_operands(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[ARG_0]], %[[ARG_1]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  %[[SHAPE_0:[^ ]+]] = "tf.Shape"(%[[ARG_1]]) : (tensor<f32>) -> tensor<?xi64>
// CHECK-NEXT:  %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"(%[[SHAPE_0]]) <{metadata = ""}> : (tensor<?xi64>) -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:  %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[ARG_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @waits_for_its_operands(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  %s = "tf.Shape"(%x) : (tensor<f32>) -> tensor<?xi64>
  %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %c:2 = "tf._TPUCompileMlir"(%s) {metadata = ""} : (tensor<?xi64>) -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  return
}

// CHECK-LABEL: func.func @keeps_a_launch_with_other_effects(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<!tf_type.resource<tensor<f32>>>, %[[ARG_1:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  "tf.AssignVariableOp"(%[[ARG_0]], %[[ARG_1]]) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:    %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = ""}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    %[[READ_VARIABLE_OP_0:[^ ]+]] = "tf.ReadVariableOp"(%[[ARG_0]]) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_a_launch_with_other_effects(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  %k:2 = "tf_device.launch"() ({
    %a = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  return
}
