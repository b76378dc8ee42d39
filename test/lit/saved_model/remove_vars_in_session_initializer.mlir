// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-saved-model-remove-vars-in-session-initializer | FileCheck %s

// CHECK-LABEL: func @keeps_what_a_table_needs
// CHECK-NEXT: dense<"words">
// CHECK-NEXT: shared_name = "path"
// CHECK-NEXT: tf.AssignVariableOp
// CHECK-NEXT: tf.ReadVariableOp
// CHECK-NEXT: tf.HashTableV2
// CHECK-NEXT: tf.InitializeTableFromTextFileV2
// CHECK-NEXT: return
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@keeps_what_a_table_needs]} : () -> ()
  func.func @keeps_what_a_table_needs() attributes {tf_saved_model.exported_names = ["init"]} {
    %name = "tf.Const"() {value = dense<"words"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
    %longer = "tf.Add"(%name, %name) : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
    %other = "tf.VarHandleOp"() {shared_name = "other"} : () -> tensor<!tf_type.resource<tensor<!tf_type.string>>>
    "tf.AssignVariableOp"(%other, %longer) : (tensor<!tf_type.resource<tensor<!tf_type.string>>>, tensor<!tf_type.string>) -> ()
    %path = "tf.VarHandleOp"() {shared_name = "path"} : () -> tensor<!tf_type.resource<tensor<!tf_type.string>>>
    "tf.AssignVariableOp"(%path, %name) : (tensor<!tf_type.resource<tensor<!tf_type.string>>>, tensor<!tf_type.string>) -> ()
    %read = "tf.ReadVariableOp"(%path) : (tensor<!tf_type.resource<tensor<!tf_type.string>>>) -> tensor<!tf_type.string>
    %table = "tf.HashTableV2"() {shared_name = "t", key_dtype = !tf_type.string, value_dtype = i64} : () -> tensor<!tf_type.resource>
    "tf.InitializeTableFromTextFileV2"(%table, %read) {key_index = -2, value_index = -1} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
    return
  }
}

// -----

module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  // expected-error @+1 {{expects exactly one block in the MLIR function}}
  func.func @init() attributes {tf_saved_model.exported_names = ["init"]} {
    cf.br ^next
  ^next:
    return
  }
}
