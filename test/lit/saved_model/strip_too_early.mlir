// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-strip-saved-module-metadata | FileCheck %s
// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-strip-tf-attributes | FileCheck %s

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{needs the attributes that would be stripped}}
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  func.func @init() attributes {tf_saved_model.exported_names = ["init"]} {
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{is exported, so it needs the attributes that would be stripped}}
  "tf_saved_model.global_tensor"() {sym_name = "v", type = tensor<f32>, value = dense<1.0> : tensor<f32>, tf_saved_model.exported_names = ["v"]} : () -> ()
}

// -----

// CHECK: module {
// CHECK-NEXT: initializers = []
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = []} : () -> ()
}
