// RUN: tfopt %s -split-input-file -tf-to-stablehlo -verify-diagnostics

func.func @reports_all_at_once(%x: tensor<3xf32>, %axis: tensor<i32>) -> (tensor<3xf32>, tensor<3xf32>) {
  // expected-error @+1 {{cannot lower 'tf.MyOp': it has no lowering}}
  %0 = "tf.MyOp"(%x) : (tensor<3xf32>) -> tensor<3xf32>
  %1 = "tf.Relu"(%0) : (tensor<3xf32>) -> tensor<3xf32>
  // expected-error-re @+1 {{cannot lower 'tf.Cumsum': it requires {{.*}}constant}}
  %2 = "tf.Cumsum"(%x, %axis) : (tensor<3xf32>, tensor<i32>) -> tensor<3xf32>
  return %1, %2 : tensor<3xf32>, tensor<3xf32>
}

// -----

func.func @knows_the_size_of_a_cast_that_is_returned(%x: tensor<3xf32>) -> tensor<*xi32> {
  %0 = "tf.Cast"(%x) : (tensor<3xf32>) -> tensor<*xi32>
  return %0 : tensor<*xi32>
}

// -----

func.func @ignores_what_nothing_needs(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Where"(%x) : (tensor<3xf32>) -> tensor<?x1xi64>
  return %x : tensor<3xf32>
}

// -----

// expected-error @+1 {{the input 'arg0' has the type 'tensor<?x3xf32>', whose sizes are not all known; give them, as in -tf-input-arrays=arg0,arg1 -tf-input-shapes=1,3:2}}
func.func @names_the_flags_and_no_consequence(%x: tensor<?x3xf32>, %y: tensor<2xi32>) -> tensor<*xf32> {
  %0 = "tf.Softmax"(%x) : (tensor<?x3xf32>) -> tensor<?x3xf32>
  %1 = "tf.Reshape"(%0, %y) : (tensor<?x3xf32>, tensor<2xi32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

func.func @has_a_size_that_depends_on_values(%x: tensor<f32>, %size: tensor<1xi32>) -> tensor<*xf32> {
  // expected-error @+1 {{cannot lower 'tf.Fill': the size of its result, 'tensor<?xf32>', depends on values; pin the input that decides it with -tf-input-values}}
  %0 = "tf.Fill"(%size, %x) : (tensor<1xi32>, tensor<f32>) -> tensor<*xf32>
  %1 = "tf.Softmax"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}

// -----

func.func @has_branches_of_two_sizes(%p: tensor<i1>, %x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  // expected-error @+1 {{the size of its result, 'tensor<?xf32>', changes from one trip or branch to another}}
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%x) : (tensor<2xf32>) -> ()
  }, {
    "tf.Yield"(%y) : (tensor<3xf32>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @has_a_variable_of_unknown_size() -> tensor<?xf32> {
  // expected-error @+1 {{the variable 'rows' has the type 'tensor<?xf32>', whose sizes are not all known}}
  %v = "tf.VarHandleOp"() {container = "", shared_name = "rows"} : () -> tensor<!tf_type.resource<tensor<?xf32>>>
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<?xf32>>>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// -----

func.func @blames_only_the_op_that_needs_a_handle(%x: tensor<f32>) {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
  "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
  // expected-error @+1 {{cannot lower 'tf.MyOp': it has no lowering}}
  "tf.MyOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> ()
  return
}

// -----

// expected-error @+1 {{the input 'arg0' has the type 'tensor<2x!tf_type.string>', which StableHLO lacks}}
func.func @hands_on_strings(%x: tensor<2x!tf_type.string>) -> tensor<2x!tf_type.string> {
  return %x : tensor<2x!tf_type.string>
}

// -----

func.func @returns_a_string() -> tensor<!tf_type.string> {
  // expected-error @+1 {{cannot lower 'tf.Const'}}
  %0 = "tf.Const"() {value = dense<"a"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  return %0 : tensor<!tf_type.string>
}

// -----

func.func @returns_one_side_of_a_switch(%p: tensor<i1>, %x: tensor<f32>) -> tensor<f32> {
  // expected-error @+1 {{cannot lower TensorFlow 1 control flow that has no functional form}}
  %0 = tf_executor.graph {
    %false, %true, %c = tf_executor.Switch %x, %p : tensor<f32>
    tf_executor.fetch %true : tensor<f32>
  }
  return %0 : tensor<f32>
}

// -----

func.func @has_an_op_of_another_dialect(%x: tensor<2xf32>) -> tensor<2xf32> {
  // expected-warning @+1 {{'arith.mulf' stays, since it has no form in plain StableHLO}}
  %0 = arith.mulf %x, %x : tensor<2xf32>
  return %0 : tensor<2xf32>
}

// -----

func.func @has_shapes_that_do_not_fit(%x: tensor<1x3xf32>, %w: tensor<4x2xf32>) -> tensor<*xf32> {
  // expected-error @+1 {{cannot lower 'tf.MatMul': it cannot take 'tensor<1x3xf32>', 'tensor<4x2xf32>'}}
  %0 = "tf.MatMul"(%x, %w) : (tensor<1x3xf32>, tensor<4x2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
