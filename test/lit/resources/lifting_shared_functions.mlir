// RUN: tfopt %s -tf-resource-op-lifting -check-results | FileCheck %s

// A public function, and one that another op calls, stay as they are.

// CHECK: "tf.While"{{.*}}body = @body_lifted, cond = @cond,
// CHECK: "tf.If"{{.*}}else_branch = @read_lifted,
// CHECK: func.func @body(%arg0: tensor<i1>, %arg1: tensor<!tf_type.resource
// CHECK: func.func private @cond(%arg0: tensor<i1>, %arg1: tensor<f32>)
// CHECK: func.func private @read(%arg0: tensor<!tf_type.resource
// CHECK: func.func private @body_lifted(%arg0: tensor<i1>, %arg1: tensor<f32>)
!v = tensor<!tf_type.resource<tensor<f32>>>
func.func @main(%v: !v, %p: tensor<i1>, %n: tensor<i1>) -> tensor<f32> {
  %0 = "tf_device.cluster"() ({
    %1:2 = "tf.While"(%n, %v) {body = @body, cond = @cond, is_stateless = false} : (tensor<i1>, !v) -> (tensor<i1>, !v)
    %2 = "tf.If"(%p, %v) {then_branch = @read, else_branch = @read, is_stateless = false} : (tensor<i1>, !v) -> tensor<f32>
    tf_device.return %2 : tensor<f32>
  }) : () -> tensor<f32>
  %3 = func.call @read(%v) : (!v) -> tensor<f32>
  %4 = "tf.AddV2"(%0, %3) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %4 : tensor<f32>
}
func.func @body(%n: tensor<i1>, %v: !v) -> (tensor<i1>, !v) {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
  %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  "tf.AssignVariableOp"(%v, %1) : (!v, tensor<f32>) -> ()
  %2 = "tf.LogicalNot"(%n) : (tensor<i1>) -> tensor<i1>
  return %2, %v : tensor<i1>, !v
}
func.func private @cond(%n: tensor<i1>, %v: !v) -> tensor<i1> {
  return %n : tensor<i1>
}
func.func private @read(%v: !v) -> tensor<f32> {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
  return %0 : tensor<f32>
}
