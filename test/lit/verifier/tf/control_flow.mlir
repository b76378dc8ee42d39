// Conditionals and loops.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @undefined_branch(%p: tensor<i1>) {
  // expected-error @below {{'tf.If' op expects 'then_branch' (@missing) to point to a defined function}}
  "tf.If"(%p) {then_branch = @missing, else_branch = @missing, is_stateless = true} : (tensor<i1>) -> ()
  return
}

// -----

func.func @branch_inputs(%i: tensor<i32>) {
  // expected-error @below {{'tf.Case' op branch #0 inputs (size = 1) should have the same number of values as inputs (size = 0)}}
  "tf.Case"(%i) {branches = [@branch_inputs], is_stateless = true} : (tensor<i32>) -> ()
  return
}

// -----

func.func private @branch() -> tensor<f32>
func.func @branch_result(%i: tensor<i32>) {
  // expected-error @below {{'tf.Case' op branch #0 result type tensor<f32> is incompatible with result type tensor<2xf32> at index 0}}
  %0 = "tf.Case"(%i) {branches = [@branch], is_stateless = true} : (tensor<i32>) -> tensor<2xf32>
  return
}

// -----

func.func private @scalar(tensor<f32>)
func.func private @vector(tensor<2xf32>)
func.func @branches_disagree(%p: tensor<i1>, %x: tensor<*xf32>) {
  // expected-error @below {{'tf.If' op expects all branch input type(s) (tensor<f32>, tensor<2xf32>) at index 0 to be cast compatible}}
  "tf.If"(%p, %x) {then_branch = @scalar, else_branch = @vector, is_stateless = true} : (tensor<i1>, tensor<*xf32>) -> ()
  return
}

// -----

func.func @index_is_a_vector(%i: tensor<1xi32>) {
  // expected-error @below {{'tf.Case' op expects 'branch_index' to be a scalar, but got 'tensor<1xi32>'}}
  "tf.Case"(%i) {branches = [@f], is_stateless = true} : (tensor<1xi32>) -> ()
  return
}

// -----

func.func @no_branches(%i: tensor<i32>) {
  // expected-error @below {{'tf.CaseRegion' op expects to have at least 1 region}}
  "tf.CaseRegion"(%i) {is_stateless = true} : (tensor<i32>) -> ()
  return
}

// -----

func.func @yield_count(%p: tensor<i1>) {
  // expected-error @below {{'tf.IfRegion' op region control flow edge from Region #1 to parent results: source has 1 operands, but target successor needs 0}}
  "tf.IfRegion"(%p) ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> ()
  return
}

// -----

func.func @yield_type(%p: tensor<i1>) {
  // expected-error @below {{'tf.IfRegion' op then result type tensor<i1> is incompatible with result type tensor<f32> at index 0}}
  %0 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }, {
    "tf.Yield"(%p) : (tensor<i1>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<f32>
  return
}

// -----

func.func @undefined_body() {
  // expected-error @below {{'tf.While' op body refers to an undefined function : missing}}
  "tf.While"() {cond = @undefined_body, body = @missing, is_stateless = true} : () -> ()
  return
}

// -----

func.func @no_condition() {
  // expected-error @below {{'tf.While' op requires cond function to have exactly one result}}
  "tf.While"() {cond = @no_condition, body = @no_condition, is_stateless = true} : () -> ()
  return
}

// -----

func.func private @more(tensor<f32>) -> tensor<i1>
func.func private @step(tensor<f32>) -> tensor<f32>
func.func @loop_result(%x: tensor<f32>) {
  // expected-error @below {{'tf.While' op input type tensor<f32> is incompatible with result type tensor<2xf32> at index 0}}
  %0 = "tf.While"(%x) {cond = @more, body = @step, is_stateless = true} : (tensor<f32>) -> tensor<2xf32>
  return
}

// -----

func.func @condition_yields_nothing() {
  // expected-error @below {{'tf.WhileRegion' op condition should yield a tensor<i1> and forward the arguments}}
  "tf.WhileRegion"() ({
    "tf.Yield"() : () -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : () -> ()
  return
}

// -----

func.func @condition_yields_a_float(%x: tensor<f32>) {
  // expected-error @below {{'tf.WhileRegion' op condition should have a single tensor<i1> result}}
  "tf.WhileRegion"() ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : () -> ()
  return
}

// -----

func.func @condition_forwards_another(%p: tensor<i1>) {
  // expected-error @below {{'tf.WhileRegion' op arguments on condition block aren't forwarded to yield}}
  %0 = "tf.WhileRegion"(%p) ({
  ^more(%a: tensor<i1>):
    "tf.Yield"(%a, %p) : (tensor<i1>, tensor<i1>) -> ()
  }, {
  ^step(%a: tensor<i1>):
    "tf.Yield"(%a) : (tensor<i1>) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> tensor<i1>
  return
}
