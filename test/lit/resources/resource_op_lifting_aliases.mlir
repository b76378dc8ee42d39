// RUN: tfopt %s -tf-resource-op-lifting | FileCheck %s

// A write through one handle is seen through any other of the same variable.

!v = tensor<!tf_type.resource<tensor<f32>>>
!f = tensor<f32>

// CHECK-LABEL: func @handles_of_one_name
// CHECK: %[[OTHER:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: tf_device.cluster
// CHECK-NEXT: tf_device.return %arg0, %[[OTHER]], %arg0
func.func @handles_of_one_name(%x: !f) -> (!f, !f) {
  %a = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
  %b = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
  %c = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !v
  %0:2 = "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%a, %x) : (!v, !f) -> ()
    %1 = "tf.ReadVariableOp"(%b) : (!v) -> !f
    %2 = "tf.ReadVariableOp"(%c) : (!v) -> !f
    tf_device.return %1, %2 : !f, !f
  }) : () -> (!f, !f)
  return %0#0, %0#1 : !f, !f
}

// CHECK-LABEL: func @passed_twice
// CHECK-NOT: tf.ReadVariableOp
// CHECK: "tf.StatefulPartitionedCall"(%arg0, %arg0, %arg1) {{.*}}f = @write_then_read}
// CHECK: "tf.If"(%arg2, %arg0, %arg0, %arg1)
func.func @passed_twice(%v: !v, %x: !f, %p: tensor<i1>) -> (!f, !f) {
  %0:2 = "tf_device.cluster"() ({
    %1 = "tf.StatefulPartitionedCall"(%v, %v, %x) {config = "", config_proto = "", executor_type = "", f = @write_then_read} : (!v, !v, !f) -> !f
    %2 = "tf.If"(%p, %v, %v, %x) {then_branch = @write_then_read, else_branch = @write_then_read, is_stateless = false} : (tensor<i1>, !v, !v, !f) -> !f
    tf_device.return %1, %2 : !f, !f
  }) : () -> (!f, !f)
  return %0#0, %0#1 : !f, !f
}

func.func private @write_then_read(%a: !v, %b: !v, %x: !f) -> !f {
  "tf.AssignVariableOp"(%a, %x) : (!v, !f) -> ()
  %0 = "tf.ReadVariableOp"(%b) : (!v) -> !f
  return %0 : !f
}
