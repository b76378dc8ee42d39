// RUN: tfopt %s -tf-hoist-replicate-invariant-resource-writes | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<!t>>

// CHECK-LABEL: func @hoists
// CHECK-NEXT: %[[R:.*]]:4 = tf_device.replicate([%arg2, %arg3] as %[[X:[a-z0-9]+]]
// CHECK-NEXT: tf_device.return %arg3, %[[X]]
// CHECK-NEXT: }
// CHECK-NEXT: "tf.AssignVariableOp"(%arg0, %[[R]]#2)
// CHECK-NEXT: "tf.AssignVariableOp"(%arg1, %[[R]]#0)
func.func @hoists(%a: !v, %b: !v, %x: !t, %y: !t) {
  tf_device.replicate([%x, %y] as %in: !t) {n = 2 : i32} {
    "tf.AssignVariableOp"(%a, %in) : (!v, !t) -> ()
    "tf.AssignVariableOp"(%b, %y) : (!v, !t) -> ()
  }
  return
}

// CHECK-LABEL: func @read_later_in_a_region
// CHECK: tf_device.replicate
// CHECK-NEXT: "tf.AssignVariableOp"
func.func @read_later_in_a_region(%v: !v, %x: !t) {
  %alias = "tf.Identity"(%v) : (!v) -> !v
  tf_device.replicate {n = 2 : i32} {
    "tf.AssignVariableOp"(%v, %x) : (!v, !t) -> ()
    "tf_device.launch"() ({
      %0 = "tf.ReadVariableOp"(%alias) : (!v) -> !t
      tf_device.return
    }) {device = "d"} : () -> ()
  }
  return
}
