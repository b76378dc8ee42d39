// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-promote-var-handles-to-args | FileCheck %s

func.func private @declared()

// CHECK-LABEL: func @one_argument_for_each_variable
// CHECK-NEXT: "tf.Use"(%arg0, %arg0, %arg1, %arg2, %arg3)
func.func @one_argument_for_each_variable() {
  %0 = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %1 = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %2 = "tf.VarHandleOp"() {container = "other", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %3 = "tf.VarHandleOp"() {container = "", shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %4 = "tf.VarHandleOp"() {container = "", shared_name = "cd2c89b7-88b7-44c8-ad83-06c2a9158347"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.Use"(%0, %1, %2, %3, %4) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>, tensor<!tf_type.resource<tensor<f32>>>) -> ()
  return
}

// -----

func.func @callee() {
  %0 = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  return
}

func.func @caller() {
  // expected-error @below {{uses function 'callee', whose variables cannot become arguments}}
  call @callee() : () -> ()
  return
}
