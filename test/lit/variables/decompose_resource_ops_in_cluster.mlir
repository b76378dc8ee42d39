// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-device-decompose-resource-ops-in-cluster | FileCheck %s

// CHECK-LABEL: func @only_the_cluster
// CHECK-NEXT: "tf.AssignAddVariableOp"
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: "tf.AddV2"
// CHECK-NEXT: "tf.AssignVariableOp"
func.func @only_the_cluster(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  "tf_device.cluster"() ({
    "tf.AssignAddVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    func.call @reached(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    tf_device.return
  }) : () -> ()
  return
}

// CHECK-LABEL: func @reached
// CHECK-NEXT: "tf.ReadVariableOp"
func.func @reached(%v: tensor<!tf_type.resource<tensor<f32>>>, %x: tensor<f32>) {
  "tf.AssignSubVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  return
}
