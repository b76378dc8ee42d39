// RUN: tfopt %s -tf-tpu-host-computation-expansion | FileCheck %s

!t = tensor<f32>

// CHECK-LABEL: func @expands_at_the_head
// CHECK: %[[A:.*]] = "tf.Identity"(%arg0) {_xla_outside_compilation = ""}
// CHECK-NEXT: "tf.Cast"(%[[A]]) {_xla_outside_compilation = ""}
// CHECK-NEXT: "tf.Identity"(%arg0) :
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"
// CHECK-NEXT: "tf.Identity"(%[[SIN]]) :
func.func @expands_at_the_head(%x: !t) {
  "tf_device.cluster"() ({
    %a = "tf.Identity"(%x) : (!t) -> !t
    %b = "tf.Cast"(%a) : (!t) -> tensor<i32>
    %shared = "tf.Identity"(%x) : (!t) -> !t
    %sin = "tf.Sin"(%shared) : (!t) -> !t
    %late = "tf.Identity"(%sin) : (!t) -> !t
    "tf.Show"(%b, %shared, %late) {_xla_outside_compilation = "0"} : (tensor<i32>, !t, !t) -> ()
    tf_device.return
  }) : () -> ()
  return
}
