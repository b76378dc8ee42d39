// RUN: tfopt %s -tf-device-mark-input-output-aliases | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<!t>>

func.func @main(%a: !v, %b: !v) -> !t {
  %x = "tf.ReadVariableOp"(%a) : (!v) -> !t
  %y = "tf.ReadVariableOp"(%b) : (!v) -> !t
  %0:2 = "tf_device.cluster_func"(%x, %y) {func = @swap} : (!t, !t) -> (!t, !t)
  "tf.AssignVariableOp"(%b, %0#0) : (!v, !t) -> ()
  "tf.AssignVariableOp"(%a, %0#1) : (!v, !t) -> ()
  return %y : !t
}

// The old value of the second variable is still needed.
// CHECK: func private @swap(%arg0: tensor<f32> {tf.aliasing_output = 1 : i64}, %arg1: tensor<f32>) ->
func.func private @swap(%x: !t, %y: !t) -> (!t, !t) {
  return %x, %y : !t, !t
}
