// RUN: tfopt %s -tf-readonly-references-to-resources -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<2xf32>
!ref = tensor<2x!tf_type.f32ref>

// CHECK-LABEL: func @names
// CHECK-NEXT: %[[A:.*]] = "tf.VarHandleOp"() <{container = "c", shared_name = "a"}> {device = "d"} : () -> tensor<!tf_type.resource<tensor<2xf32>>>
// CHECK-NEXT: "tf.ReadVariableOp"(%[[A]]) : ({{.*}}) -> tensor<2xf32>
// CHECK-NEXT: "tf.VarHandleOp"() <{container = "", shared_name = "b"}> {device = ""}
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: "tf.VarHandleOp"() <{container = "", shared_name = "last"}>
// CHECK-COUNT-2: "tf.ReadVariableOp"
// CHECK-NEXT: "tf.Identity"(%arg0)
// CHECK-NEXT: return
func.func @names(%x: !t) {
  %a = "tf.VariableV2"() {container = "c", shared_name = "a", device = "d", shape = #tf_type.shape<2>} : () -> !ref
  %0 = "tf.Identity"(%a) : (!ref) -> !t
  %b = "tf.VariableV2"() {container = "", _class = ["other", "loc:@b"], shape = #tf_type.shape<2>} : () -> !ref
  %1 = "tf.Identity"(%b) : (!ref) -> !t
  %c = "tf.VariableV2"() {container = "", shape = #tf_type.shape<2>} : () -> !ref
  %2 = "tf.Identity"(%c) {_class = ["loc:@first"]} : (!ref) -> !t
  %3 = "tf.Identity"(%c) {_class = ["loc:@last"]} : (!ref) -> !t
  %unused = "tf.VariableV2"() {container = "", shape = #tf_type.shape<2>} : () -> !ref
  %4 = "tf.Identity"(%x) : (!t) -> !t
  return
}

// -----

func.func @written() {
  // expected-error @below {{'tf.VariableV2' op expects all users to be 'tf.Identity', but got user tf.Write}}
  %v = "tf.VariableV2"() {shared_name = "v", shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %0 = "tf.Write"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  return
}

// -----

func.func @nameless() {
  // expected-error @below {{'tf.VariableV2' op has no '_class' and 'shared_name' attributes}}
  %v = "tf.VariableV2"() {shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %0 = "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  return
}

// -----

func.func @two_names() {
  // expected-error @below {{'tf.VariableV2' op expects only one named location in '_class' attribute, but got ["loc:@a", "loc:@b"]}}
  %v = "tf.VariableV2"() {_class = ["loc:@a", "loc:@b"], shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %0 = "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  return
}

// -----

func.func @empty_name() {
  // expected-error @below {{'tf.VariableV2' op expects variable name in '_class' attribute, but got ["loc:@"]}}
  %v = "tf.VariableV2"() {_class = ["loc:@"], shape = #tf_type.shape<>} : () -> tensor<!tf_type.f32ref>
  %0 = "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  return
}
