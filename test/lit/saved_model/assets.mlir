// RUN: tfopt %s -tf-saved-model-freeze-assets | FileCheck %s --check-prefix=FROZEN
// RUN: tfopt %s -tf-saved-model-asset-sinking=saved-model-dir=model/ | FileCheck %s --check-prefix=SUNK

// SUNK-NOT: "assets/words"
// SUNK: "assets/shared"
module attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@init]} : () -> ()
  "tf_saved_model.asset"() {sym_name = "words", filename = "assets/words"} : () -> ()
  "tf_saved_model.asset"() {sym_name = "shared", filename = "assets/shared"} : () -> ()

  // FROZEN-LABEL: func @init()
  // FROZEN: %[[PATH:.*]] = "tf.Const"() <{value = dense<"assets/words"> : tensor<!tf_type.string>}>
  // FROZEN: "tf.InitializeTableFromTextFileV2"(%{{.*}}, %[[PATH]]) <{delimiter = "\09", key_index = -2 : i64, offset = 3 : i64
  // SUNK-LABEL: func @init()
  // SUNK-NEXT: dense<"model/assets/words">
  // SUNK-NEXT: dense<"model/assets/shared">
  func.func @init(%words: tensor<!tf_type.string> {tf_saved_model.bound_input = @words}, %shared: tensor<!tf_type.string> {tf_saved_model.bound_input = @shared})
      attributes {tf_saved_model.exported_names = ["init"]} {
    %table = "tf.HashTableV2"() {shared_name = "t", key_dtype = !tf_type.string, value_dtype = i64} : () -> tensor<!tf_type.resource>
    "tf.InitializeTableFromTextFileV2"(%table, %words) {key_index = -2, value_index = -1, offset = 3} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
    return
  }

  // FROZEN: func @other_users_keep_it(%arg0
  // SUNK: func @other_users_keep_it(%arg0
  func.func @other_users_keep_it(%shared: tensor<!tf_type.string> {tf_saved_model.bound_input = @shared}) attributes {tf_saved_model.exported_names = ["f"]} {
    %0 = "tf.ReadFile"(%shared) : (tensor<!tf_type.string>) -> tensor<!tf_type.string>
    return
  }
}
