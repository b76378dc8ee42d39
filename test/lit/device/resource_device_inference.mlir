// RUN: tfopt %s -tf-resource-device-inference -split-input-file -verify-diagnostics | FileCheck %s

!v = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @caller
// CHECK: "tf.Identity"(%arg0) {device = "A"}
// CHECK-NEXT: "tf.Identity"(%arg0) {device = "own"}
// CHECK-NEXT: "tf.IdentityN"(%arg0) :
// CHECK-NEXT: "tf.Identity"(%arg1) :
// CHECK: "tf.Identity"({{.*}}) {device = "B"}
func.func @caller(%placed: !v {tf.device = "A"}, %free: !v, %index: tensor<i32>) {
  %0 = "tf.Identity"(%placed) : (!v) -> !v
  %1 = "tf.Identity"(%placed) {device = "own"} : (!v) -> !v
  %2 = "tf.IdentityN"(%placed) : (!v) -> !v
  %3 = "tf.Identity"(%free) : (!v) -> !v
  %handle = "tf.VarHandleOp"() {container = "", shared_name = "v", device = "B"} : () -> !v
  %4 = "tf.Identity"(%handle) : (!v) -> !v
  call @callee(%2, %free) : (!v, !v) -> ()
  "tf.Case"(%index, %placed) {branches = [@branch], is_stateless = false} : (tensor<i32>, !v) -> ()
  return
}

// CHECK: func @callee(%arg0: {{.*}} {tf.device = "A"}, %arg1: tensor<!tf_type.resource<tensor<f32>>>)
func.func @callee(%a: !v, %b: !v) {
  return
}

// CHECK: func @branch(%arg0: tensor<!tf_type.resource<tensor<f32>>>)
func.func @branch(%a: !v) {
  return
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>

func.func @two_devices_for_one_variable() {
  %0 = "tf.VarHandleOp"() {container = "", shared_name = "v", device = "A"} : () -> !v
  %1 = "tf.VarHandleOp"() {container = "", shared_name = "w", device = "B"} : () -> !v
  call @callee(%0) : (!v) -> ()
  // expected-error @below {{Conflicting device assignment for resource}}
  call @callee(%1) : (!v) -> ()
  return
}

func.func @callee(%a: !v) {
  return
}

// -----

func.func @unknown_callee(%f: () -> ()) {
  // expected-error @below {{Cannot propagate device attribute to callee: Unable to resolve call}}
  call_indirect %f() : () -> ()
  return
}
