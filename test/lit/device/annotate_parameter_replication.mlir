// RUN: tfopt %s -tf-annotate-parameter-replication | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>

func.func @main(%a: !t, %b: !t, %v: !v, %w: !v) {
  tf_device.replicate([%a, %b] as %x: !t, [%v, %w] as %mirrored: !v, %a as %packed: !t)
      {n = 2 : i32, _mirrored_variable_indices = [1]} {
    %alias = "tf.Identity"(%mirrored) : (!v) -> !v
    %read = "tf.ReadVariableOp"(%alias) : (!v) -> !t
    %outer = "tf.Identity"(%b) : (!t) -> !t
    "tf_device.cluster_func"(%read, %outer) {func = @same} : (!t, !t) -> ()

    %constant = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
    %hidden = "tf.IdentityN"(%b) : (!t) -> !t
    "tf_device.cluster_func"(%x, %packed, %constant, %hidden) {func = @different} : (!t, !t, !t, !t) -> ()

    "tf_device.cluster_func"(%a, %x, %x) {func = @shared} : (!t, !t, !t) -> ()
    "tf_device.cluster_func"(%x, %a, %x) {func = @shared} : (!t, !t, !t) -> ()
  }
  "tf_device.cluster_func"(%a) {func = @not_replicated} : (!t) -> ()
  return
}

// CHECK: @same(tensor<f32> [[SAME:{mhlo.is_same_data_across_replicas = true}]], tensor<f32> [[SAME]])
func.func private @same(!t, !t)
// CHECK-NEXT: @different(tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>)
func.func private @different(!t, !t, !t, !t)
// CHECK-NEXT: @shared(tensor<f32> [[SAME]], tensor<f32> [[SAME]], tensor<f32>)
func.func private @shared(!t, !t, !t)
// CHECK-NEXT: @not_replicated(tensor<f32>)
func.func private @not_replicated(!t)
