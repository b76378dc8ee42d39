// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-saved-model-lower-variable-ops-to-mlprogram | FileCheck %s

// CHECK: ml_program.global public mutable @vars.c.v(dense<0.000000e+00> : tensor<f32>) : tensor<f32>
// CHECK-NEXT: func @written_before_it_is_read
// CHECK: ml_program.global_store @vars.c.v = %arg0
// CHECK-NEXT: ml_program.global_load @vars.c.v
// CHECK-NOT: ml_program
func.func @written_before_it_is_read(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {container = "c", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return
}

func.func @restored_from_outside() {
  %v = "tf.VarHandleOp"() {shared_name = "restored"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

func.func @updated_by_another_op(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {shared_name = "updated"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

func.func @mixed_with_an_unknown_resource(%c: i1, %other: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {shared_name = "mixed"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  cf.cond_br %c, ^join(%v : tensor<!tf_type.resource<tensor<f32>>>), ^join(%other : tensor<!tf_type.resource<tensor<f32>>>)
^join(%either: tensor<!tf_type.resource<tensor<f32>>>):
  %0 = "tf.ReadVariableOp"(%either) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  return
}

// -----

!handle = tensor<!tf_type.resource<tensor<1xf32>>>

func.func @writes_another_shape(%x: tensor<2xf32>) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !handle
  // expected-error @below {{takes a variable of type 'tensor<1xf32>' for one of type 'tensor<2xf32>'}}
  "tf.AssignVariableOp"(%v, %x) : (!handle, tensor<2xf32>) -> ()
  return
}
