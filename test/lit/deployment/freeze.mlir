// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-freeze | FileCheck %s
// RUN: tfopt %s -split-input-file -tf-freeze=keep-written | FileCheck %s --check-prefix=KEPT

!handle = tensor<!tf_type.resource<tensor<2xf32>>>

// CHECK-LABEL: func @through_a_call
// CHECK-NEXT: %[[W:.*]] = "tf.Const"() <{value = dense<[1.000000e+00, 2.000000e+00]>
// CHECK-NEXT: call @look_up(%[[W]], %arg0)
// CHECK: func private @look_up(%[[ROWS:.*]]: tensor<*xf32>, %[[I:.*]]: tensor<i32>)
// CHECK: "tf.GatherV2"(%[[ROWS]], %[[I]],
func.func @through_a_call(%i: tensor<i32>) -> tensor<f32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "w", tfopt.value = dense<[1.0, 2.0]> : tensor<2xf32>} : () -> !handle
  %0 = call @look_up(%v, %i) : (!handle, tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}

func.func private @look_up(%v: !handle, %i: tensor<i32>) -> tensor<f32> {
  %0 = "tf.ResourceGather"(%v, %i) : (!handle, tensor<i32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @a_reference
// CHECK-NEXT: %[[W:.*]] = "tf.Const"() <{value = dense<3.000000e+00>
// CHECK-NEXT: "tf.Identity"(%[[W]])
func.func @a_reference() -> tensor<f32> {
  %v = "tf.VariableV2"() {container = "", shared_name = "r", shape = #tf_type.shape<>, tfopt.value = dense<3.0> : tensor<f32>} : () -> tensor<!tf_type.f32ref>
  %0 = "tf.Identity"(%v) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

!handle = tensor<!tf_type.resource<tensor<f32>>>

// KEPT-LABEL: func @written_through_another_handle
// KEPT-COUNT-2: "tf.VarHandleOp"
func.func @written_through_another_handle(%x: tensor<f32>) -> tensor<f32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "count", tfopt.value = dense<0.0> : tensor<f32>} : () -> !handle
  %w = "tf.VarHandleOp"() {container = "", shared_name = "count", tfopt.value = dense<0.0> : tensor<f32>} : () -> !handle
  // expected-error @below {{cannot freeze the variable 'count': the outputs write it}}
  "tf.AssignAddVariableOp"(%w, %x) : (!handle, tensor<f32>) -> ()
  %0 = "tf.ReadVariableOp"(%v) : (!handle) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

!handle = tensor<!tf_type.resource<tensor<f32>>>

func.func @a_random_layer(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "flip/seed_generator_state"} : () -> !handle
  // expected-error @below {{a random layer of Keras is active}}
  "tf.AssignVariableOp"(%v, %x) : (!handle, tensor<f32>) -> ()
  return
}

// -----

!handle = tensor<!tf_type.resource<tensor<f32>>>

func.func @no_value() -> tensor<f32> {
  // expected-error @below {{cannot freeze the variable 'w': it has no value; -tf-checkpoint}}
  %v = "tf.VarHandleOp"() {container = "", shared_name = "w"} : () -> !handle
  %0 = "tf.ReadVariableOp"(%v) : (!handle) -> tensor<f32>
  return %0 : tensor<f32>
}

// -----

!handle = tensor<!tf_type.resource<tensor<f32>>>

func.func @needed_as_a_handle() {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "w", tfopt.value = dense<0.0> : tensor<f32>} : () -> !handle
  // expected-error @below {{(SomeCustomOp) needs it as a variable}}
  "tf.SomeCustomOp"(%v) : (!handle) -> ()
  return
}

// -----

!handle = tensor<!tf_type.resource<tensor<f32>>>

func.func @mixed(%other: !handle) {
  // expected-error @below {{cannot freeze the variable 'w': it is mixed with other resources}}
  %v = "tf.VarHandleOp"() {container = "", shared_name = "w", tfopt.value = dense<0.0> : tensor<f32>} : () -> !handle
  call @take(%v) : (!handle) -> ()
  call @take(%other) : (!handle) -> ()
  return
}

func.func private @take(%v: !handle) {
  return
}

// -----

func.func @two_types() {
  // expected-error @below {{one function takes several types}}
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v", tfopt.value = dense<0.0> : tensor<f32>} : () -> tensor<!tf_type.resource<tensor<f32>>>
  %w = "tf.VarHandleOp"() {container = "", shared_name = "w", tfopt.value = dense<0> : tensor<i32>} : () -> tensor<!tf_type.resource<tensor<i32>>>
  "tf.PartitionedCall"(%v) {f = @take} : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
  "tf.PartitionedCall"(%w) {f = @take} : (tensor<!tf_type.resource<tensor<i32>>>) -> ()
  return
}

func.func private @take(%v: tensor<!tf_type.resource>) {
  return
}

// -----

// CHECK-LABEL: func @unused_variables_of_any_type
// CHECK-NOT: VarHandleOp
func.func @unused_variables_of_any_type() {
  %s = "tf.VarHandleOp"() {container = "", shared_name = "s"} : () -> tensor<!tf_type.resource<tensor<!tf_type.string>>>
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<!tf_type.variant>>>
  return
}
