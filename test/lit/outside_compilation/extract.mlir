// RUN: tfopt %s -tf-extract-outside-compilation | FileCheck %s

!t = tensor<4xf32>
!d = tensor<?xf32>
!b = tensor<i1>

module attributes {tf.devices = ["/job:a/replica:0/task:0/device:CPU:0"]} {
  // A static value is sent once, and one from outside the cluster not at all.
  // CHECK-LABEL: func @exchange
  // CHECK-NEXT: %[[ALL:.*]]:2 = "tf_device.parallel_execute"
  // CHECK-NEXT: "tf_device.launch"() <{device = "/job:a/replica:0/task:0/device:CPU:0"}>
  // CHECK-NEXT: %[[KEY:.*]] = "tf._XlaCompileMlirPlaceholderProgramKey"
  // CHECK-NEXT: %[[A:.*]] = "tf._XlaRecvAtHost"(%[[KEY]]) <{device_ordinal = 0 : i64, key = "host_compute_channel_0_args"}>
  // CHECK-NEXT: %[[B:.*]] = "tf.Sub"(%[[A]], %arg0) :
  // CHECK-NEXT: "tf._XlaSendFromHost"(%[[B]], %[[KEY]]) {{.*}}"host_compute_channel_0_retvals"
  // CHECK-NEXT: %[[C:.*]] = "tf.Mul"(%[[A]], %[[B]]) :
  // CHECK-NEXT: tf_device.return %[[C]]
  // CHECK: %[[SIN:.*]] = "tf.Sin"
  // CHECK-NEXT: %[[BACK:.*]] = "tf._XlaHostComputeMlir"(%[[SIN]]) <{host_mlir_module = ""
  // CHECK-NEXT: "tf.Cos"(%[[BACK]])
  // CHECK: return %[[ALL]]#1, %[[ALL]]#0
  func.func @exchange(%x: !t) -> (!t, !t) {
    %0:2 = "tf_device.cluster"() ({
      %a = "tf.Sin"(%x) : (!t) -> !t
      %b = "tf.Sub"(%a, %x) {_xla_outside_compilation = "0", device = "d"} : (!t, !t) -> !t
      %c = "tf.Mul"(%a, %b) {_xla_outside_compilation = "0"} : (!t, !t) -> !t
      %d = "tf.Cos"(%b) : (!t) -> !t
      tf_device.return %d, %c : !t, !t
    }) : () -> (!t, !t)
    return %0#0, %0#1 : !t, !t
  }

  // CHECK-LABEL: func @dynamic_ops_move_together
  // CHECK: "tf._XlaRecvAtHost"
  // CHECK-NEXT: "tf.Sin"
  // CHECK-NEXT: "tf.Cos"
  // CHECK-NEXT: "tf._XlaSendFromHost"
  // CHECK: "tf._XlaHostComputeMlir"(%arg0) {{.*}}@host_func(%arg0: tensor<?xf32> loc({{.*}}tf.Sin{{.*}}tf.Cos
  func.func @dynamic_ops_move_together(%x: !d) {
    "tf_device.cluster"() ({
      %a = "tf.Sin"(%x) {_xla_outside_compilation = "0"} : (!d) -> !d
      %b = "tf.Cos"(%a) {_xla_outside_compilation = "0"} : (!d) -> !d
      %c = "tf.Neg"(%b) : (!d) -> !d
      tf_device.return
    }) : () -> ()
    return
  }

  // CHECK-LABEL: func @conditional
  // CHECK: %[[P:.*]] = "tf._XlaRecvAtHost"{{.*}}"if_predicate_channel_0"
  // CHECK-NEXT: "tf.IfRegion"(%[[P]]) <{is_stateless = false}>
  // CHECK-NEXT: "tf.Log"
  // CHECK: "tf_device.cluster"
  // CHECK-NOT: "tf.Log"
  // CHECK: "tf.IfRegion"({{.*}}) <{is_stateless = false}>
  // CHECK-NEXT: "tf.Yield"
  func.func @conditional(%x: !t, %q: !b) {
    "tf_device.cluster"() ({
      %p = "tf.LogicalNot"(%q) : (!b) -> !b
      "tf.IfRegion"(%p) ({
        %0 = "tf.Log"(%x) {_xla_outside_compilation = "0"} : (!t) -> !t
        "tf.Yield"() : () -> ()
      }, {
        "tf.Yield"() : () -> ()
      }) {is_stateless = true} : (!b) -> ()
      tf_device.return
    }) : () -> ()
    return
  }

  // CHECK-LABEL: func @case
  // CHECK: "tf.CaseRegion"(%arg1)
  // CHECK-NEXT: "tf.Log"
  // CHECK: "tf_device.cluster"
  // CHECK-NOT: "tf.Log"
  func.func @case(%x: !t, %index: tensor<i32>) {
    "tf_device.cluster"() ({
      "tf.CaseRegion"(%index) ({
        %0 = "tf.Log"(%x) {_xla_outside_compilation = "0"} : (!t) -> !t
        "tf.Yield"() : () -> ()
      }, {
        "tf.Yield"() : () -> ()
      }) {is_stateless = true} : (tensor<i32>) -> ()
      tf_device.return
    }) : () -> ()
    return
  }

  // CHECK-LABEL: func @loop
  // CHECK: "tf.WhileRegion"() <{is_stateless = false, parallel_iterations = 10 : i64}>
  // CHECK-NEXT: %[[GO:.*]] = "tf._XlaRecvAtHost"{{.*}}"while_condition_channel_0"
  // CHECK-NEXT: "tf.Yield"(%[[GO]])
  // CHECK: "tf._XlaRecvAtHost"{{.*}}"host_compute_channel_1_args"
  // CHECK-NEXT: "tf.LogicalNot"
  // CHECK: "tf.XlaSendToHost"({{.*}}) <{key = "while_condition_channel_0"}>
  func.func @loop(%p: !b) {
    "tf_device.cluster"() ({
      %0 = "tf.WhileRegion"(%p) ({
      ^bb0(%go: !b):
        "tf.Yield"(%go) : (!b) -> ()
      }, {
      ^bb0(%go: !b):
        %next = "tf.LogicalNot"(%go) {_xla_outside_compilation = "0"} : (!b) -> !b
        "tf.Yield"(%next) : (!b) -> ()
      }) {is_stateless = true} : (!b) -> !b
      tf_device.return
    }) : () -> ()
    return
  }

  // CHECK-LABEL: func @nothing_marked
  // CHECK-NEXT: "tf_device.cluster"
  func.func @nothing_marked() {
    "tf_device.cluster"() ({
      tf_device.return
    }) : () -> ()
    return
  }
}
