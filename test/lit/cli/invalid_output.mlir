// RUN: not tfopt %s -tf-strip-tf-attributes 2>&1 | FileCheck %s

// CHECK: error: 'tf_saved_model.session_initializer' op the initializer function should be exported
// CHECK: note: that is in the output of the pass 'tf-strip-tf-attributes', which cannot take this input
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  func.func @init() attributes {tf_saved_model.exported_names = ["init"]} {
    return
  }
}
