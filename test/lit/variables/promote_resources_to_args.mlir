// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-promote-resources-to-args | FileCheck %s

// CHECK-LABEL: func @main
// CHECK-SAME: (%[[A:.*]]: tensor<f32> {tf.aliasing_output = 0 : i64}, %[[R:.*]]: tensor<f32> {tf.resource_name = "read"})
// CHECK-SAME: -> (tensor<f32>, tensor<f32> {tf.resource_name = "written"})
// CHECK-NEXT: return %[[R]], %[[A]]
func.func @main(%a: tensor<!tf_type.resource<tensor<f32>>>) {
  %r = "tf.VarHandleOp"() {container = "", shared_name = "read"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %w = "tf.VarHandleOp"() {container = "", shared_name = "written"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %0 = "tf.ReadVariableOp"(%a) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  %1 = "tf.ReadVariableOp"(%r) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
  "tf.AssignVariableOp"(%a, %1) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  "tf.AssignVariableOp"(%w, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// -----

// expected-error @below {{expects function 'main' to have 1 block, got 2}}
func.func @main() {
  cf.br ^next
^next:
  return
}

// -----

// expected-error @below {{expects resource type of argument 0 to have one subtype, got '!tf_type.resource'}}
func.func @main(%v: tensor<!tf_type.resource>) {
  return
}

// -----

// expected-error @below {{expects users of resource argument 0 to be 'tf.ReadVariableOp' or 'tf.AssignVariableOp', got [func.return]}}
func.func @main(%v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>> {
  return %v : tensor<!tf_type.resource<tensor<f32>>>
}

// -----

func.func @main(%x: tensor<f32>) {
  // expected-error @below {{got [tf.AssignAddVariableOp]}}
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// -----

func.func @main(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  %u = "tf.VarHandleOp"() {container = "", shared_name = "u", _is_initialized = false} : () -> tensor<!tf_type.resource<tensor<f32>>>
  // expected-error @below {{expects resource to be a VarHandleOp or function argument}}
  "tf.AssignVariableOp"(%u, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}

// -----

func.func @main(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf_device.cluster"() ({
    // expected-error @below {{accesses a variable inside a region}}
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    tf_device.return
  }) : () -> ()
  return
}
