// RUN: tfopt %s -tf-replicate-invariant-op-hoisting | FileCheck %s

!t = tensor<?xf32>
!s = tensor<1xi32>
!v = tensor<!tf_type.resource<tensor<?xf32>>>

// CHECK-LABEL: func @chains_and_shapes_move
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"(%arg1)
// CHECK-NEXT: %[[COS:.*]] = "tf.Cos"(%[[SIN]])
// CHECK-NEXT: "tf.Shape"(%arg0)
// CHECK-NEXT: "tf.VariableShape"(%arg2)
// CHECK-NEXT: tf_device.replicate
// CHECK-NEXT: "tf.AddV2"(%{{.*}}, %[[COS]])
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: tf_device.return
func.func @chains_and_shapes_move(%a: !t, %b: !t, %v: !v) {
  tf_device.replicate([%a, %b] as %x: !t, %v as %variable: !v) {n = 2 : i32} {
    %0 = "tf.Sin"(%b) : (!t) -> !t
    %1 = "tf.Cos"(%0) : (!t) -> !t
    %2 = "tf.AddV2"(%x, %1) : (!t, !t) -> !t
    %3 = "tf.Shape"(%x) : (!t) -> !s
    %4 = "tf.ReadVariableOp"(%variable) : (!v) -> !t
    %5 = "tf.Shape"(%4) : (!t) -> !s
  }
  return
}

// CHECK-LABEL: func @what_belongs_to_a_replica_stays
// CHECK-NEXT: tf_device.replicate({{.*}} as %[[X:[a-z0-9]+]]:
// CHECK-NEXT: "tf.Sin"
// CHECK-NEXT: "tf._TPUDeviceOrdinalPlaceholder"
// CHECK-NEXT: "tf_device.launch"
// CHECK-NEXT: "tf.Shape"(%[[X]])
// CHECK: "tf_device.cluster"
// CHECK-NEXT: "tf.Cos"
func.func @what_belongs_to_a_replica_stays(%a: !t, %b: !t) {
  tf_device.replicate([%a, %b] as %x: !t) {n = 2 : i32, devices = {CORE = ["a", "b"]}} {
    %0 = "tf.Sin"(%b) {device = "CORE"} : (!t) -> !t
    %1 = "tf._TPUDeviceOrdinalPlaceholder"() {logical_core = 0 : i64} : () -> tensor<i64>
    "tf_device.launch"() ({
      %2 = "tf.Shape"(%x) : (!t) -> !s
      tf_device.return
    }) {device = "CORE"} : () -> ()
    "tf_device.cluster"() ({
      %2 = "tf.Cos"(%b) {device = "CORE"} : (!t) -> !t
      tf_device.return
    }) : () -> ()
  }
  return
}
