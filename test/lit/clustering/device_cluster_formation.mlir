// RUN: tfopt %s -tf-device-cluster-formation | FileCheck %s
// RUN: tfopt %s -tf-standard-pipeline=form-clusters | FileCheck %s --check-prefix=PIPELINE
// PIPELINE: "tf_device.launch"

!t = tensor<f32>
!v = tensor<!tf_type.resource<!t>>

// CHECK-LABEL: func @users_move_after
// CHECK-NEXT: %[[L:.*]]:2 = "tf_device.launch"() <{device = "a"}>
// CHECK-NEXT: "tf.Sin"(%arg0) :
// CHECK-NEXT: "tf.Cos"
// CHECK: "tf.Neg"(%[[L]]#0)
func.func @users_move_after(%x: !t) -> (!t, !t) {
  %0 = "tf.Sin"(%x) {device = "a"} : (!t) -> !t
  %1 = "tf.Neg"(%0) : (!t) -> !t
  %2 = "tf.Cos"(%0) {device = "a"} : (!t) -> !t
  return %1, %2 : !t, !t
}

// CHECK-LABEL: func @a_detour_splits_the_launch
// CHECK: device = "a"
// CHECK: device = "b"
// CHECK: device = "a"
func.func @a_detour_splits_the_launch(%x: !t) -> !t {
  %0 = "tf.Sin"(%x) {device = "a"} : (!t) -> !t
  %1 = "tf.Neg"(%0) {device = "b"} : (!t) -> !t
  %2 = "tf.Cos"(%1) {device = "a"} : (!t) -> !t
  return %2 : !t
}

// CHECK-LABEL: func @a_read_stays_after_its_write
// CHECK: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.Cos"
// CHECK: "tf.ReadVariableOp"
func.func @a_read_stays_after_its_write(%x: !t, %v: !v) -> (!t, !t) {
  "tf.AssignVariableOp"(%v, %x) {device = "a"} : (!v, !t) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %1 = "tf.Cos"(%x) {device = "a"} : (!t) -> !t
  return %0, %1 : !t, !t
}

// CHECK-LABEL: func @leaves_a_launch_alone
// CHECK-NEXT: "tf_device.launch"() <{device = "gpu"}>
// CHECK-NEXT: "tf.Neg"
func.func @leaves_a_launch_alone(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf_device.launch"() <{device = "gpu"}> ({
    %1 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %1 : tensor<f32>
  }) : () -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @a_launched_function_keeps_its_device
// CHECK-NEXT: "tf_device.launch_func"(%arg0) <{device = "gpu"
func.func @a_launched_function_keeps_its_device(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf_device.launch_func"(%x) <{device = "gpu", func = @launched}> : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @launched(tensor<f32>) -> tensor<f32>
