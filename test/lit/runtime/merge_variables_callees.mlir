// RUN: tfopt %s -tf-tpu-merge-variables-with-execute | FileCheck %s

!v = tensor<!tf_type.resource<tensor<f32>>>
!key = tensor<3x!tf_type.string>

// CHECK-LABEL: func @reads_before_a_callee_that_opens_the_variable
// CHECK: tf.ReadVariableOp
// CHECK-NEXT: call @leads_there
// CHECK: "tf.TPUExecute"
func.func @reads_before_a_callee_that_opens_the_variable(%x: tensor<f32>, %key: !key) -> tensor<f32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v", device = "D"} : () -> !v
  %old = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
  call @leads_there(%x) : (tensor<f32>) -> ()
  %r = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%old, %key) : (tensor<f32>, !key) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @passes_another_callee
// CHECK: "tf.TPUExecuteAndUpdateVariables"
func.func @passes_another_callee(%x: tensor<f32>, %key: !key) -> tensor<f32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v", device = "D"} : () -> !v
  %old = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
  call @idle(%x) : (tensor<f32>) -> ()
  %r = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%old, %key) : (tensor<f32>, !key) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func private @gets_one_variable_twice
// CHECK: "tf.TPUExecute"
func.func private @gets_one_variable_twice(%v: !v {tf.device = "D"}, %w: !v, %x: tensor<f32>, %key: !key) -> tensor<f32> {
  %old = "tf.ReadVariableOp"(%v) : (!v) -> tensor<f32>
  "tf.AssignVariableOp"(%w, %x) : (!v, tensor<f32>) -> ()
  %r = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%old, %key) : (tensor<f32>, !key) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "D"} : () -> tensor<f32>
  return %r : tensor<f32>
}

func.func @passes_it_twice(%v: !v, %x: tensor<f32>, %key: !key) -> tensor<f32> {
  %r = call @gets_one_variable_twice(%v, %v, %x, %key) : (!v, !v, tensor<f32>, !key) -> tensor<f32>
  return %r : tensor<f32>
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
