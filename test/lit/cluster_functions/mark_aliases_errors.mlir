// RUN: tfopt %s -tf-device-mark-input-output-aliases -verify-diagnostics

!t = tensor<4xf32>
!v = tensor<!tf_type.resource<!t>>

func.func @too_few_arguments(%x: !t, %v: !v) {
  %old = "tf.ReadVariableOp"(%v) : (!v) -> !t
  // expected-error @below {{has 2 operands, but its function takes 1}}
  %new = "tf_device.cluster_func"(%x, %old) {func = @f} : (!t, !t) -> !t
  "tf.AssignVariableOp"(%v, %new) : (!v, !t) -> ()
  return
}

func.func private @f(!t) -> !t
