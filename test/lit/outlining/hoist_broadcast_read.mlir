// RUN: tfopt %s -tf-hoist-broadcast-read | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<!t>>

// CHECK-LABEL: func @only_from_a_cpu
// CHECK-NEXT: "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: tf_device.replicate
// CHECK-NEXT: "tf.ReadVariableOp"(%arg1)
func.func @only_from_a_cpu(%a: !v {tf.device = "/device:CPU:0"}, %b: !v {tf.device = "/device:TPU:0"}) {
  tf_device.replicate {n = 2 : i32} {
    %0 = "tf.ReadVariableOp"(%b) : (!v) -> !t
    %1 = "tf.ReadVariableOp"(%a) : (!v) -> !t
  }
  return
}

// CHECK-LABEL: func @written_by_another_handle
// CHECK: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.ReadVariableOp"
func.func @written_by_another_handle(%v: !v {tf.device = "/device:CPU:0"}, %x: !t) {
  tf_device.replicate(%v as %packed: !v) {n = 2 : i32} {
    "tf.AssignVariableOp"(%packed, %x) : (!v, !t) -> ()
    %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  }
  return
}
