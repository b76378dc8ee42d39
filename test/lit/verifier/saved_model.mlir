// The ops and attributes of tf_saved_model.
// RUN: tfopt %s -split-input-file -verify-diagnostics -allow-unregistered-dialect

// expected-error @below {{'type' and 'value' attributes should have compatible tensor types}}
"tf_saved_model.global_tensor"() {sym_name = "w", type = tensor<2xf32>, value = dense<1.0> : tensor<f32>} : () -> ()

// -----

// expected-error @below {{'type' attribute for immutable 'tf_saved_model.global_tensor' should have a static shape}}
"tf_saved_model.global_tensor"() {sym_name = "w", type = tensor<?xf32>, value = dense<1.0> : tensor<2xf32>} : () -> ()

// -----

// expected-error @below {{'tf_saved_model.session_initializer' op the initializer function does not exist}}
"tf_saved_model.session_initializer"() {initializers = [@missing]} : () -> ()

// -----

// expected-error @below {{'tf_saved_model.session_initializer' op the initializer function should have no output}}
"tf_saved_model.session_initializer"() {initializers = [@start]} : () -> ()
func.func private @start() -> tensor<f32>

// -----

// expected-error @below {{'tf_saved_model.session_initializer' op the initializer function should be exported}}
"tf_saved_model.session_initializer"() {initializers = [@start]} : () -> ()
func.func private @start()

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{'tf_saved_model.session_initializer' op the initializer function should have only one exported names}}
  "tf_saved_model.session_initializer"() {initializers = [@start]} : () -> ()
  func.func @start() attributes {tf_saved_model.exported_names = ["a", "b"]} {
    return
  }
}

// -----

// expected-error @below {{unknown tf_saved_model dialect arg attribute 'tf_saved_model.colour'}}
func.func private @f(tensor<f32> {tf_saved_model.colour})

// -----

// expected-error @below {{unknown tf_saved_model dialect result attribute 'tf_saved_model.bound_input'}}
func.func private @f() -> (tensor<f32> {tf_saved_model.bound_input = @w})

// -----

// expected-error @below {{'tf_saved_model.index_path' attribute should be an ArrayAttr}}
func.func private @f(tensor<f32> {tf_saved_model.index_path = 0})

// -----

// expected-error @below {{'tf_saved_model.index_path' elements should be strings or 64-bit integers}}
func.func private @f() -> (tensor<f32> {tf_saved_model.index_path = [0 : i32]})

// -----

// expected-error @below {{'tf_saved_model.bound_input' attribute should be a FlatSymbolRefAttr}}
func.func private @f(tensor<f32> {tf_saved_model.bound_input = "w"})

// -----

// expected-error @below {{'tf_saved_model.bound_input' attribute must reference a valid symbol, got invalid symbol 'missing'}}
func.func private @f(tensor<f32> {tf_saved_model.bound_input = @missing})

// -----

// expected-error @below {{unknown symbol operation}}
func.func private @f(tensor<f32> {tf_saved_model.bound_input = @f})

// -----

"tf_saved_model.asset"() {sym_name = "words", filename = "words.txt"} : () -> ()
// expected-error @below {{bound input with type 'tensor<f32>' expected to have type 'tensor<!tf_type.string>'}}
func.func private @f(tensor<f32> {tf_saved_model.bound_input = @words})

// -----

// expected-error @below {{unknown tf_saved_model dialect attribute 'tf_saved_model.colour'}}
"tf.NoOp"() {tf_saved_model.colour} : () -> ()

// -----

// expected-error @below {{'tf_saved_model.semantics' must be on a module op}}
"tf.NoOp"() {tf_saved_model.semantics} : () -> ()

// -----

// expected-error @below {{Attribute tf_saved_model.initializer_type should be on a func::FuncOp.}}
"tf.NoOp"() {tf_saved_model.initializer_type = "init_op"} : () -> ()

// -----

// expected-error @below {{Attribute tf_saved_model.initializer_type should be a StringAttr.}}
func.func private @f() attributes {tf_saved_model.initializer_type = 1}

// -----

// expected-error @below {{tf_saved_model.initializer_type should be one of 'restore_op' or 'init_op'. Got: warm_up}}
func.func private @f() attributes {tf_saved_model.initializer_type = "warm_up"}

// -----

// expected-error @below {{'tf_saved_model.exported_names' must be on a 'func' or 'tf_saved_model.global_tensor' op}}
"tf.NoOp"() {tf_saved_model.exported_names = ["a"]} : () -> ()

// -----

// expected-error @below {{'tf_saved_model.exported_names' must be an array of strings}}
func.func private @f() attributes {tf_saved_model.exported_names = "a"}

// -----

// expected-error @below {{'tf_saved_model.exported_names' must be on an op whose immediate parent has attribute 'tf_saved_model.semantics'}}
func.func private @f() attributes {tf_saved_model.exported_names = ["a"]}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{all 'tf_saved_model.index_path' arg attributes should precede all 'tf_saved_model.bound_input' arg attributes}}
  func.func private @f(tensor<f32> {tf_saved_model.bound_input = @w}, tensor<f32> {tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["serve"]}
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{all arguments should have 'tf_saved_model.index_path', 'tf_saved_model.bound_input' or 'tf.resource_name' attributes}}
  func.func private @f(tensor<f32>) attributes {tf_saved_model.exported_names = ["serve"]}
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{'tf.resource_name' attribute is not allowed unless it is being under construction}}
  func.func private @f(tensor<f32> {tf.resource_name = "w"}) attributes {tf_saved_model.exported_names = ["serve"]}
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{duplicate 'tf_saved_model.bound_input' binding}}
  func.func private @f(tensor<f32> {tf_saved_model.bound_input = @w}, tensor<f32> {tf_saved_model.bound_input = @w}) attributes {tf_saved_model.exported_names = ["serve"]}
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{all results should have 'tf_saved_model.index_path' attributes}}
  func.func private @f() -> tensor<f32> attributes {tf_saved_model.exported_names = ["serve"]}
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-note @below {{previously seen here}}
  func.func private @f() attributes {tf_saved_model.exported_names = ["serve"]}
  // expected-error @below {{duplicate exported name 'serve'}}
  func.func private @g() attributes {tf_saved_model.exported_names = ["serve"]}
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{exported function @f should be public}}
  func.func private @f() attributes {tf_saved_model.exported_names = ["serve"]}
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{non-exported function @f should be private}}
  func.func @f() {
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{can only apply 'tf_saved_model' argument attributes to exported functions}}
  func.func private @f(tensor<f32> {tf_saved_model.index_path = [0]})
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = []} : () -> ()
  // expected-error @below {{there must be no more than one session_initializer op}}
  "tf_saved_model.session_initializer"() {initializers = []} : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@f, @g]} : () -> ()
  func.func private @f() attributes {tf_saved_model.initializer_type = "init_op"}
  // expected-error @below {{Attribute tf_saved_model.initializer_type should not have duplicate values. Found duplicate: "init_op"}}
  func.func private @g() attributes {tf_saved_model.initializer_type = "init_op"}
}

// -----

// expected-error @below {{modules with 'tf_saved_model.semantics' must have analyzable symbol uses}}
module attributes {tf_saved_model.semantics} {
  "other.scope"() ({
  }) : () -> ()
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-note @below {{references this exported function}}
  func.func @f() attributes {tf_saved_model.exported_names = ["serve"]} {
    // expected-error @below {{exported function cannot be internally referenced}}
    "tf.Later"() {then = [@f]} : () -> ()
    return
  }
}
