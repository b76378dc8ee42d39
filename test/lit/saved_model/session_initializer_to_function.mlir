// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-saved-model-convert-session-initializer-to-function | FileCheck %s

// CHECK: func @session_initializer() attributes {tf_saved_model.exported_names = ["session_initializer"]}
// CHECK-NEXT: call @second()
// CHECK-NEXT: call @first()
// CHECK: func private @first() {
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@second, @first]} : () -> ()
  func.func @first() attributes {tf_saved_model.exported_names = ["first"]} {
    return
  }
  func.func @second() attributes {tf_saved_model.exported_names = ["second"]} {
    return
  }
}

// -----

// expected-error @+1 {{session_initializer function already exists}}
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@session_initializer]} : () -> ()
  func.func @session_initializer() attributes {tf_saved_model.exported_names = ["session_initializer"]} {
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @+1 {{encountered session initializers with arguments}}
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  "tf_saved_model.asset"() {sym_name = "words", filename = "words"} : () -> ()
  func.func @init(%words: tensor<!tf_type.string> {tf_saved_model.bound_input = @words}) attributes {tf_saved_model.exported_names = ["init"]} {
    return
  }
}
