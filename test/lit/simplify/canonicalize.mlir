// What the greedy driver does whatever the rules.
// RUN: tfopt %s -canonicalize | FileCheck %s
// RUN: tfopt %s -pass-pipeline='builtin.module(func.func(canonicalize{top-down=false}))' | FileCheck %s

!i = tensor<i32>
!v = tensor<!tf_type.resource<!i>>

// CHECK-LABEL: func @later_constants_pile_up_in_front
// CHECK-NEXT: dense<4>
// CHECK-NEXT: dense<3>
// CHECK-NEXT: dense<1>
// CHECK-NEXT: dense<2>
// CHECK-NEXT: "tf.Use"
func.func @later_constants_pile_up_in_front() {
  %1 = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %2 = "tf.Const"() {value = dense<2> : !i} : () -> !i
  "tf.Use"(%1, %2) : (!i, !i) -> ()
  %3 = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %4 = "tf.Const"() {value = dense<4> : !i} : () -> !i
  "tf.Use"(%3, %4) : (!i, !i) -> ()
  return
}

// CHECK-LABEL: func @equal_constants_merge_within_a_dialect
// CHECK-NEXT: %[[TF:.*]] = "tf.Const"{{.*}} {device = "first"}
// CHECK-NEXT: %[[ARITH:.*]] = arith.constant
// CHECK-NEXT: return %[[TF]], %[[TF]], %[[ARITH]]
func.func @equal_constants_merge_within_a_dialect() -> (!i, !i, !i) {
  %0 = "tf.Const"() {value = dense<1> : !i, device = "first"} : () -> !i
  %1 = "tf.Const"() {value = dense<1> : !i, device = "second"} : () -> !i
  %2 = arith.constant dense<1> : !i
  return %0, %1, %2 : !i, !i, !i
}

// CHECK-LABEL: func @constants_leave_a_launch_but_not_an_island
// CHECK-NEXT: tf_executor.graph
// CHECK-NEXT: tf_executor.island
// CHECK-NEXT: "tf.Const"
// CHECK-NEXT: "tf_device.launch"
// CHECK-NEXT: "tf.Use"
func.func @constants_leave_a_launch_but_not_an_island() {
  tf_executor.graph {
    %a = tf_executor.island {
      "tf_device.launch"() ({
        %0 = "tf.Const"() {value = dense<1> : !i} : () -> !i
        "tf.Use"(%0) : (!i) -> ()
        tf_device.return
      }) {device = "d"} : () -> ()
      tf_executor.yield
    }
    %b = tf_executor.island wraps "tf.Work"() : () -> ()
    tf_executor.fetch
  }
  return
}

func.func private @callee()

// CHECK-LABEL: func @unused_ops_go_unless_they_may_write
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.StatefulPartitionedCall"
// CHECK-NEXT: "tf.BesselJ0"
// CHECK-NEXT: return
func.func @unused_ops_go_unless_they_may_write(%v: !v, %x: !i, %f: tensor<f32>) {
  %0 = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !v
  %1 = "tf.ReadVariableOp"(%0) : (!v) -> !i
  %2 = "tf.Identity"(%1) : (!i) -> !i
  "tf.PartitionedCall"() {f = @callee} : () -> ()
  "tf.AssignVariableOp"(%v, %x) : (!v, !i) -> ()
  "tf.StatefulPartitionedCall"() {f = @callee, config = "", config_proto = "", executor_type = ""} : () -> ()
  %3 = "tf.BesselJ0"(%f) : (tensor<f32>) -> tensor<f32>
  return
}

// CHECK-LABEL: func @folded_constant_keeps_the_result_type
// CHECK-NEXT: "tf.Const"() <{value = dense<0> : tensor<i32>}> : () -> tensor<*xi32>
func.func @folded_constant_keeps_the_result_type() -> tensor<*xi32> {
  %c = arith.constant dense<7> : !i
  %0 = "tf.Sub"(%c, %c) {device = "d"} : (!i, !i) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}
