// Traits that relate the types of an op.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @same_shape(%x: tensor<2xf32>) {
  // expected-error @below {{'tf.Identity' op requires the same shape for all operands and results}}
  %0 = "tf.Identity"(%x) : (tensor<2xf32>) -> tensor<3xf32>
  return
}

// -----

func.func @plain_to_ref(%x: tensor<f32>) {
  // expected-error @below {{requires all operands and results to have compatible element types}}
  %0 = "tf.Identity"(%x) : (tensor<f32>) -> tensor<!tf_type.f32ref>
  return
}

// -----

func.func @resource_subtypes(%x: tensor<!tf_type.resource<tensor<2xf32>>>) {
  // expected-error @below {{requires all operands and results to have compatible element types}}
  %0 = "tf.Identity"(%x) : (tensor<!tf_type.resource<tensor<2xf32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
  return
}

// -----

func.func @compatible_elements(%x: tensor<f32>, %i: tensor<i32>) {
  // expected-error @below {{'tf.AddV2' op requires compatible element types for all operands and results}}
  %0 = "tf.AddV2"(%x, %i) : (tensor<f32>, tensor<i32>) -> tensor<f32>
  return
}

// -----

func.func @operands_broadcast(%x: tensor<2xf32>, %y: tensor<3xf32>) {
  // expected-error @below {{'tf.Mul' op operands don't have broadcast-compatible shapes}}
  %0 = "tf.Mul"(%x, %y) : (tensor<2xf32>, tensor<3xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @result_broadcasts(%x: tensor<2xf32>) {
  // expected-error @below {{'tf.Mul' op result type '?x3' not broadcast compatible with broadcasted operands's shapes '2'}}
  %0 = "tf.Mul"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> tensor<?x3xf32>
  return
}

// -----

func.func @operand_rank(%x: tensor<2xf32>, %i: tensor<i32>) {
  // expected-error @below {{'tf.Pad' op failed to verify that operand 1 is 2-D}}
  %0 = "tf.Pad"(%x, %i) : (tensor<2xf32>, tensor<i32>) -> tensor<2xf32>
  return
}

// -----

func.func @dynamically_equal(%x: tensor<2xf32>) {
  // expected-error @below {{'tf.StopGradient' op failed to verify that all of {input, output} have dynamically equal types}}
  %0 = "tf.StopGradient"(%x) : (tensor<2xf32>) -> tensor<f32>
  return
}

// -----

func.func @slice_element(%x: tensor<2xf32>, %i: tensor<1xi32>) {
  // expected-error @below {{'tf.Slice' op failed to verify that input and output must have same element type}}
  %0 = "tf.Slice"(%x, %i, %i) : (tensor<2xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  return
}

// -----

func.func @constant_type() {
  // expected-error @below {{'tf.Const' op inferred type(s) 'tensor<i32>' are incompatible with return type(s) of operation 'tensor<f32>'}}
  // expected-error @below {{'tf.Const' op failed to infer returned types}}
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<f32>
  return
}

// -----

func.func @inferred_ref(%x: tensor<!tf_type.f32ref>) {
  // expected-error @below {{'tf.Neg' op inferred type(s) 'tensor<!tf_type.f32ref>' are incompatible with return type(s) of operation 'tensor<f32>'}}
  // expected-error @below {{'tf.Neg' op failed to infer returned types}}
  %0 = "tf.Neg"(%x) : (tensor<!tf_type.f32ref>) -> tensor<f32>
  return
}

// -----

func.func @same_type(%x: f32) {
  // expected-error @below {{'arith.negf' op requires the same type for all operands and results}}
  %0 = "arith.negf"(%x) : (f32) -> f64
  return
}

// -----

func.func @same_encoding(%x: tensor<2xf32>) {
  // expected-error @below {{'arith.negf' op requires the same encoding for all operands and results}}
  %0 = "arith.negf"(%x) : (tensor<2xf32>) -> tensor<2xf32, "sparse">
  return
}

// -----

func.func @same_operand_types(%x: i32, %y: i64) {
  // expected-error @below {{'arith.cmpi' op requires all operands to have the same type}}
  %0 = "arith.cmpi"(%x, %y) {predicate = 0} : (i32, i64) -> i1
  return
}

// -----

func.func @comparison_shape(%x: tensor<2xf32>) {
  // expected-error @below {{'arith.cmpf' op failed to verify that result type has i1 element type and same shape as operands}}
  %0 = "arith.cmpf"(%x, %x) {predicate = 0} : (tensor<2xf32>, tensor<2xf32>) -> i1
  return
}

// -----

func.func @all_types_match(%c: i1, %x: f32) {
  // expected-error @below {{'arith.select' op failed to verify that all of {true_value, false_value, result} have same type}}
  %0 = "arith.select"(%c, %x, %x) : (i1, f32, f32) -> f64
  return
}

// -----

func.func @condition_shape(%c: tensor<3xi1>, %x: tensor<2xf32>) {
  // expected-error @below {{'arith.select' op failed to verify that condition is signless i1 or has matching shape}}
  %0 = "arith.select"(%c, %x, %x) : (tensor<3xi1>, tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return
}

// -----

func.func @scalars_give_a_tensor(%x: i32) {
  // expected-error @below {{'arith.addui_extended' op if a result is non-scalar, then at least one operand must be non-scalar}}
  %0:2 = "arith.addui_extended"(%x, %x) : (i32, i32) -> (i32, tensor<i1>)
  return
}

// -----

func.func @tensor_gives_a_scalar(%x: tensor<2xf32>) {
  // expected-error @below {{'arith.scaling_extf' op if an operand is non-scalar, then there must be at least one non-scalar result}}
  %0 = "arith.scaling_extf"(%x, %x) : (tensor<2xf32>, tensor<2xf32>) -> f64
  return
}

// -----

func.func @one_result_is_scalar(%i: tensor<i32>) {
  // expected-error @below {{'arith.addui_extended' op if an operand is non-scalar, then all results must be non-scalar}}
  %0:2 = "arith.addui_extended"(%i, %i) : (tensor<i32>, tensor<i32>) -> (tensor<i32>, i1)
  return
}

// -----

func.func @tensor_gives_a_vector(%x: tensor<2xf32>) {
  // expected-error @below {{'arith.negf' op all non-scalar operands/results must have the same shape and base type}}
  %0 = "arith.negf"(%x) : (tensor<2xf32>) -> vector<2xf32>
  return
}
