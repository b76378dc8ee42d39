// RUN: tfopt %s -tf-tpu-resource-read-for-write | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<!t>>

// Another op calls the function too, so this one gets a copy.
// CHECK-LABEL: func @written_only
// CHECK-NEXT: %[[OLD:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: "tf_device.cluster_func"(%arg1, %[[OLD]]) <{func = @f_0}>
func.func @written_only(%v: !v, %x: !t) {
  %0 = "tf_device.cluster_func"(%x) {func = @f} : (!t) -> !t
  "tf.AssignVariableOp"(%v, %0) : (!v, !t) -> ()
  return
}

// CHECK-LABEL: func @read_already
// CHECK: "tf_device.cluster_func"(%0) <{func = @f}>
func.func @read_already(%v: !v) {
  %x = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %0 = "tf_device.cluster_func"(%x) {func = @f} : (!t) -> !t
  "tf.AssignVariableOp"(%v, %0) : (!v, !t) -> ()
  return
}

// CHECK-LABEL: func @handle_comes_later
// CHECK-NEXT: "tf_device.cluster_func"(%arg0) <{func = @f}>
func.func @handle_comes_later(%x: !t) {
  %0 = "tf_device.cluster_func"(%x) {func = @f} : (!t) -> !t
  %v = "tf.VarHandleOp"() {shared_name = "v"} : () -> !v
  "tf.AssignVariableOp"(%v, %0) : (!v, !t) -> ()
  return
}

// CHECK: func private @f(%arg0: tensor<f32>) ->
// CHECK: func private @f_0(%arg0: tensor<f32>, %arg1: tensor<f32>) ->
func.func private @f(%x: !t) -> !t {
  return %x : !t
}
