// RUN: tfopt %s -tf-resource-op-lifting | FileCheck %s

!v = tensor<!tf_type.resource<tensor<f32>>>
func.func @main(%v: !v, %x: tensor<f32>) -> tensor<f32> {
  %0 = func.call @passed_twice(%v, %v, %x) : (!v, !v, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func private @passed_twice
// CHECK-NEXT: tf_device.cluster
// CHECK-NEXT: tf.AssignVariableOp
// CHECK-NEXT: tf.ReadVariableOp
func.func private @passed_twice(%a: !v, %b: !v, %x: tensor<f32>) -> tensor<f32> {
  %0 = "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%a, %x) : (!v, tensor<f32>) -> ()
    %read = "tf.ReadVariableOp"(%b) : (!v) -> tensor<f32>
    tf_device.return %read : tensor<f32>
  }) : () -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @callee_opens_by_name
// CHECK: tf_device.cluster
// CHECK-NEXT: tf.AssignVariableOp
// CHECK-NEXT: call @opens
func.func @callee_opens_by_name(%x: tensor<f32>) -> tensor<f32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
  %0 = "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%v, %x) : (!v, tensor<f32>) -> ()
    %read = func.call @opens() : () -> tensor<f32>
    tf_device.return %read : tensor<f32>
  }) : () -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @opens() -> tensor<f32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> !v
  %read = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
  return %read : tensor<f32>
}
