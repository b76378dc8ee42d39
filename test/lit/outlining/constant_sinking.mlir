// RUN: tfopt %s -tf-device-constant-sinking | FileCheck %s

!t = tensor<i32>

// CHECK-LABEL: func @sinks
// CHECK-NEXT: %[[KEPT:.*]] = "tf.Const"() <{value = dense<2>
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: %[[TWO:.*]] = "tf.Const"() <{value = dense<2>
// CHECK-NEXT: %[[ONE:.*]] = "tf.Const"() <{value = dense<1>
// CHECK-NEXT: "tf.Sub"(%[[ONE]], %[[TWO]])
// CHECK: "tf_device.launch"
// CHECK-NEXT: "tf.Neg"(%[[KEPT]])
func.func @sinks() {
  %one = "tf.Const"() {value = dense<1> : !t} : () -> !t
  %two = "tf.Const"() {value = dense<2> : !t} : () -> !t
  "tf_device.cluster"() ({
    %0 = "tf.Sub"(%one, %two) : (!t, !t) -> !t
    tf_device.return
  }) : () -> ()
  "tf_device.launch"() ({
    %0 = "tf.Neg"(%two) : (!t) -> !t
    tf_device.return
  }) {device = "d"} : () -> ()
  return
}
