// RUN: tfopt %s -verify-diagnostics -tf-promote-var-handles-to-args
// RUN: tfopt %s -verify-diagnostics -tf-promote-resources-to-args
// RUN: tfopt %s -verify-diagnostics -tf-variables-to-arguments
// RUN: tfopt %s -tf-prepare-entries -tf-variables-to-arguments | FileCheck %s

// CHECK: func @main(%arg0: tensor<f32> {{.*}}tfopt.variable = "v"
module attributes {tf_saved_model.semantics} {
  // expected-error @below {{function 'main' is a signature of a SavedModel, so its variables cannot become arguments}}
  func.func @main() -> (tensor<f32> {tf_saved_model.index_path = []}) attributes {tf_saved_model.exported_names = ["main"]} {
    %v = "tf.VarHandleOp"() {container = "", shared_name = "v"} : () -> tensor<!tf_type.resource<tensor<f32>>>
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    return %0 : tensor<f32>
  }
}
