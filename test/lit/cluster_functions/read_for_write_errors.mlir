// RUN: tfopt %s -tf-tpu-resource-read-for-write -split-input-file -verify-diagnostics

!t = tensor<4xf32>
!v = tensor<!tf_type.resource<tensor<4xf32>>>

func.func @declared_only(%p: !v, %x: !t) {
  // expected-error @below {{needs its function 'f' to have a body}}
  %y = "tf_device.cluster_func"(%x) {func = @f, use_spmd_for_xla_partitioning = true} : (!t) -> !t
  "tf.AssignVariableOp"(%p, %y) : (!v, !t) -> ()
  return
}
func.func private @f(!t) -> !t
