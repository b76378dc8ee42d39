// RUN: tfopt %s -tf-hoist-broadcast-read -split-input-file -verify-diagnostics

!t = tensor<4xf32>
!v = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @odd_device(%v: !v {tf.device = "junk"}) {
  tf_device.replicate {n = 2 : i32} {
    // expected-error @below {{invalid device 'junk'}}
    %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  }
  return
}
