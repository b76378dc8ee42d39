// RUN: tfopt %s -split-input-file -tf-saved-model-add-functions-for-exported-names | FileCheck %s
// RUN: sed '/^.. -----/q' %s | tfopt -tf-strip-saved-module-metadata | FileCheck %s --check-prefix=BARE

// CHECK: func @a(%arg0: tensor<f32> {tf.note, tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["a"]}
// CHECK-NEXT: call @f_internal(%arg0)
// CHECK: func @b(
// CHECK: func private @f_internal(%arg0: tensor<f32> {tf.note}) {
// CHECK: func @same()
// BARE: module {
// BARE-NEXT: func @f(%arg0: tensor<f32> {tf.note}) {
module attributes {tf_saved_model.semantics} {
  func.func @f(%x: tensor<f32> {tf.note, tf_saved_model.index_path = [0]}) attributes {tf_saved_model.exported_names = ["a", "b"]} {
    return
  }
  func.func @same() attributes {tf_saved_model.exported_names = ["same"]} {
    return
  }
}

// -----

// CHECK: func @start()
// CHECK: initializers = [@start]
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  func.func @init() attributes {tf_saved_model.exported_names = ["start"]} {
    return
  }
}
