// RUN: tfopt %s -tf-replicate-invariant-op-hoisting | FileCheck %s
// RUN: tfopt %s -tf-replicate-invariant-op-hoisting -tf-opt-quirks | FileCheck %s --check-prefix=QUIRK

// Each replica draws its own number and adds to the variable. Only the read before all that may move.

!v = tensor<!tf_type.resource<tensor<f32>>>
// CHECK-LABEL: func @effects
// CHECK-NEXT: tf.ReadVariableOp
// CHECK-NEXT: tf.Neg
// CHECK-NEXT: tf_device.replicate
// CHECK-NEXT: tf.RandomUniform
// CHECK-NEXT: tf.AssignAddVariableOp
// CHECK-NEXT: tf.ReadVariableOp
// QUIRK: tf.AssignAddVariableOp
// QUIRK: tf_device.replicate
func.func @effects(%v: !v, %shape: tensor<0xi32>) {
  %0:4 = tf_device.replicate {n = 2 : i32} {
    %1 = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
    %2 = "tf.RandomUniform"(%shape) : (tensor<0xi32>) -> tensor<f32>
    "tf.AssignAddVariableOp"(%v, %1) : (!v, tensor<f32>) -> ()
    %3 = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
    %4 = "tf.Neg"(%1) : (tensor<f32>) -> tensor<f32>
    tf_device.return %2, %4 : tensor<f32>, tensor<f32>
  }
  return
}
