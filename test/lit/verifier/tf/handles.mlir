// Variables, tensor lists, and TPU programs that update variables.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @variable_without_subtype() {
  // expected-error @below {{must have exactly one subtype in the result resource type}}
  %0 = "tf.VarHandleOp"() : () -> tensor<!tf_type.resource>
  return
}

// -----

func.func @list_without_subtype(%a: tensor<1xi32>, %b: tensor<i32>) {
  // expected-error @below {{must have exactly one subtype in the result variant type}}
  %0 = "tf.TensorListReserve"(%a, %b) : (tensor<1xi32>, tensor<i32>) -> tensor<!tf_type.variant>
  return
}

// -----

func.func @list_element_shape(%a: tensor<1x1xi32>, %b: tensor<i32>) {
  // expected-error @below {{requires element_shape operand to be 0D/1D tensor}}
  %0 = "tf.EmptyTensorList"(%a, %b)
    : (tensor<1x1xi32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  return
}

// -----

func.func @list_limit(%a: tensor<1xi32>, %b: tensor<1xi32>) {
  // expected-error @below {{requires max_num_elements operand to be 0D tensor}}
  %0 = "tf.EmptyTensorList"(%a, %b)
    : (tensor<1xi32>, tensor<1xi32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  return
}

// -----

func.func @list_length(%a: tensor<1xi32>, %b: tensor<1xi32>) {
  // expected-error @below {{requires num_elements operand to be 0D tensor}}
  %0 = "tf.TensorListReserve"(%a, %b)
    : (tensor<1xi32>, tensor<1xi32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  return
}

// -----

func.func @stack_element_shape(%a: tensor<!tf_type.variant<tensor<*xf32>>>, %b: tensor<1x1xi32>) {
  // expected-error @below {{requires element_shape operand to be 0D/1D tensor}}
  %0 = "tf.TensorListStack"(%a, %b)
    : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<1x1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @reads_count(%a: tensor<!tf_type.resource>, %b: tensor<f32>, %c: tensor<3x!tf_type.string>) {
  // expected-error @below {{requires 'device_var_reads_indices' to be the same size as number of resource handles in 'args' (1), but got 2}}
  "tf.TPUExecuteAndUpdateVariables"(%a, %b, %c) {device_var_reads_indices = [0, 1], device_var_updates_indices = [0]}
    : (tensor<!tf_type.resource>, tensor<f32>, tensor<3x!tf_type.string>) -> ()
  return
}

// -----

func.func @negative_read(%a: tensor<!tf_type.resource>, %b: tensor<f32>, %c: tensor<3x!tf_type.string>) {
  // expected-error @below {{requires 'device_var_reads_indices' to contain values of at least 0, but got -1 at index 0}}
  "tf.TPUExecuteAndUpdateVariables"(%a, %b, %c) {device_var_reads_indices = [-1], device_var_updates_indices = [0]}
    : (tensor<!tf_type.resource>, tensor<f32>, tensor<3x!tf_type.string>) -> ()
  return
}

// -----

func.func @updates_count(%a: tensor<!tf_type.resource>, %b: tensor<f32>, %c: tensor<3x!tf_type.string>) {
  // expected-error @below {{requires 'device_var_updates_indices' to be the same size as number of resource handles in 'args' (1), but got 0}}
  "tf.TPUExecuteAndUpdateVariables"(%a, %b, %c) {device_var_reads_indices = [0], device_var_updates_indices = []}
    : (tensor<!tf_type.resource>, tensor<f32>, tensor<3x!tf_type.string>) -> ()
  return
}

// -----

func.func @negative_update(%a: tensor<!tf_type.resource>, %b: tensor<f32>, %c: tensor<3x!tf_type.string>) {
  // expected-error @below {{requires 'device_var_updates_indices' to contain values of at least -1, but got -2 at index 0}}
  "tf.TPUExecuteAndUpdateVariables"(%a, %b, %c) {device_var_reads_indices = [0], device_var_updates_indices = [-2]}
    : (tensor<!tf_type.resource>, tensor<f32>, tensor<3x!tf_type.string>) -> ()
  return
}

// -----

// These are valid.

func.func @variable() {
  %0 = "tf.VarHandleOp"() : () -> tensor<!tf_type.resource<tensor<*xf32>>>
  return
}

func.func @list(%a: tensor<i32>, %b: tensor<i32>) {
  %0 = "tf.TensorListReserve"(%a, %b) : (tensor<i32>, tensor<i32>) -> tensor<!tf_type.variant<tensor<*xf32>>>
  return
}

func.func @stack(%a: tensor<!tf_type.variant<tensor<*xf32>>>, %b: tensor<1xi32>) {
  %0 = "tf.TensorListStack"(%a, %b)
    : (tensor<!tf_type.variant<tensor<*xf32>>>, tensor<1xi32>) -> tensor<*xf32>
  return
}

func.func @read_only(%a: tensor<!tf_type.resource>, %b: tensor<f32>, %c: tensor<3x!tf_type.string>) {
  "tf.TPUExecuteAndUpdateVariables"(%a, %b, %c) {device_var_reads_indices = [0], device_var_updates_indices = [-1]}
    : (tensor<!tf_type.resource>, tensor<f32>, tensor<3x!tf_type.string>) -> ()
  return
}
