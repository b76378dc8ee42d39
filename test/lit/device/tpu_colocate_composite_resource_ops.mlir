// RUN: tfopt %s -tf-tpu-colocate-composite-resource-ops | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!key = tensor<3x!tf_type.string>

// CHECK-LABEL: func @packed_accesses_are_pinned
// CHECK: as %[[EACH:[a-z0-9]+]]: {{.*}} as %[[PACKED:[a-z0-9]+]]:
// CHECK-NEXT: %[[ALIAS:.*]] = "tf.Identity"(%[[PACKED]])
// CHECK-NEXT: %[[READ:.*]] = "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}>
// CHECK-NEXT: "tf.ReadVariableOp"(%[[ALIAS]])
// CHECK: })
// CHECK-NEXT: "tf.ReadVariableOp"(%[[EACH]])
// CHECK-NEXT: "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}>
// CHECK-NEXT: "tf.AssignVariableOp"(%[[PACKED]],
// CHECK: "tf.TPUExecute"(%[[READ]],
func.func @packed_accesses_are_pinned(%v: !v, %w: !v, %key: !key) {
  tf_device.replicate([%v, %w] as %each: !v, %v as %packed: !v)
      {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["a", "b"]}} {
    %alias = "tf.Identity"(%packed) : (!v) -> !v
    %0 = "tf.ReadVariableOp"(%alias) : (!v) -> !t
    %1 = "tf.ReadVariableOp"(%each) : (!v) -> !t
    "tf.AssignVariableOp"(%packed, %1) : (!v, !t) -> ()
    "tf_device.launch"() ({
      "tf.TPUExecute"(%0, %key) : (!t, !key) -> ()
      tf_device.return
    }) {device = "d"} : () -> ()
  }
  return
}

// CHECK-LABEL: func @no_execute
// CHECK-NEXT: tf_device.replicate
// CHECK-NEXT: "tf.ReadVariableOp"
func.func @no_execute(%v: !v) {
  tf_device.replicate(%v as %packed: !v) {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["a", "b"]}} {
    %0 = "tf.ReadVariableOp"(%packed) : (!v) -> !t
  }
  return
}

// CHECK-LABEL: func @no_first_core
// CHECK-NEXT: tf_device.replicate
// CHECK-NEXT: "tf.ReadVariableOp"
func.func @no_first_core(%v: !v, %key: !key) {
  tf_device.replicate(%v as %packed: !v) {n = 2 : i32, devices = {HOST = ["a", "b"]}} {
    %0 = "tf.ReadVariableOp"(%packed) : (!v) -> !t
    "tf_device.launch"() ({
      "tf.TPUExecute"(%0, %key) : (!t, !key) -> ()
      tf_device.return
    }) {device = "d"} : () -> ()
  }
  return
}
