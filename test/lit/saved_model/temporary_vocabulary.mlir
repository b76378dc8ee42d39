// RUN: tfopt %s -tf-init-text-file-to-import-test | FileCheck %s
// RUN: sed 's/%%FILE_[A-Z]*/tokens.txt/' %s | tfopt -tf-init-text-file-to-import-saved-model-test | FileCheck %s

// CHECK: dense<["apple", "banana", "grape"]>
// CHECK: tf.LookupTableImportV2
func.func @f(%table: tensor<!tf_type.resource>) {
  %path = arith.constant dense<"%FILE_PLACEHOLDER"> : tensor<!tf_type.string>
  "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = -2, value_index = -1} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
  return
}
