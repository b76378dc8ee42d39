// RUN: tfopt %s -tf-tpu-parallel-execute-sink-resource-write -check-results | FileCheck %s

!v = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @stays_behind_a_callee_that_opens_the_variable
// CHECK: call @leads_there
// CHECK-NEXT: tf.AssignVariableOp
func.func @stays_behind_a_callee_that_opens_the_variable(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v", device = "D"} : () -> !v
  %r = "tf_device.parallel_execute"() ({
    tf_device.return %x : tensor<f32>
  }, {
    tf_device.return
  }) : () -> tensor<f32>
  call @leads_there(%y) : (tensor<f32>) -> ()
  "tf.AssignVariableOp"(%v, %r) : (!v, tensor<f32>) -> ()
  %last = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
  return %last : tensor<f32>
}

// CHECK-LABEL: func @passes_another_callee
// CHECK: tf.AssignVariableOp
// CHECK: call @idle
func.func @passes_another_callee(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v", device = "D"} : () -> !v
  %r = "tf_device.parallel_execute"() ({
    tf_device.return %x : tensor<f32>
  }, {
    tf_device.return
  }) : () -> tensor<f32>
  call @idle(%y) : (tensor<f32>) -> ()
  "tf.AssignVariableOp"(%v, %r) : (!v, tensor<f32>) -> ()
  %last = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
  return %last : tensor<f32>
}

func.func private @overwrites(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v", device = "D"} : () -> !v
  "tf.AssignVariableOp"(%v, %x) : (!v, tensor<f32>) -> ()
  return
}

func.func private @leads_there(%x: tensor<f32>) {
  call @overwrites(%x) : (tensor<f32>) -> ()
  return
}

func.func private @idle(%x: tensor<f32>) {
  return
}
