// RUN: tfopt %s -tf-extract-head-tail-outside-compilation | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<!t>>

module attributes {tf.devices = ["/job:a/replica:0/task:0/device:CPU:0"]} {
  // CHECK-LABEL: func @head_middle_and_tail
  // CHECK-NEXT: %[[HEAD:.*]] = "tf_device.launch"() <{device = "/job:a/replica:0/task:0/device:CPU:0"}>
  // CHECK-NEXT: "tf.Sin"(%arg0) :
  // CHECK: %[[CLUSTER:.*]] = "tf_device.cluster"
  // CHECK-NEXT: "tf.Neg"(%[[HEAD]])
  // CHECK-NEXT: "tf.Exp"({{.*}}) {_xla_outside_compilation = "0"}
  // CHECK: %[[TAIL:.*]] = "tf_device.launch"
  // CHECK-NEXT: "tf.Cos"(%[[CLUSTER]]) :
  // CHECK: return %[[HEAD]], %[[TAIL]]
  func.func @head_middle_and_tail(%x: !t) -> (!t, !t) {
    %0:2 = "tf_device.cluster"() ({
      %a = "tf.Sin"(%x) {_xla_outside_compilation = "0"} : (!t) -> !t
      %b = "tf.Neg"(%a) : (!t) -> !t
      %c = "tf.Exp"(%b) {_xla_outside_compilation = "0"} : (!t) -> !t
      %d = "tf.Neg"(%c) : (!t) -> !t
      %e = "tf.Cos"(%d) {_xla_outside_compilation = "0"} : (!t) -> !t
      tf_device.return %a, %e : !t, !t
    }) : () -> (!t, !t)
    return %0#0, %0#1 : !t, !t
  }

  // The write must wait for both reads, though only the later one moves.
  // CHECK-LABEL: func @effects_keep_their_order
  // CHECK: "tf_device.cluster"
  // CHECK-NEXT: "tf.ReadVariableOp"
  // CHECK: "tf.AssignVariableOp"
  func.func @effects_keep_their_order(%x: !t, %v: !v) -> !t {
    %0 = "tf_device.cluster"() ({
      %a = "tf.ReadVariableOp"(%v) : (!v) -> !t
      %b = "tf.ReadVariableOp"(%v) {_xla_outside_compilation = "0"} : (!v) -> !t
      "tf.AssignVariableOp"(%v, %x) {_xla_outside_compilation = "0"} : (!v, !t) -> ()
      tf_device.return %a : !t
    }) : () -> !t
    return %0 : !t
  }
}
