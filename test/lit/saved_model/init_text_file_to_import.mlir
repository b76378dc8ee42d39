// RUN: mkdir -p %t/assets
// RUN: printf 'ant\r\nbee\r\n\ncat' > %t/assets/words
// RUN: tfopt %s -verify-diagnostics -tf-init-text-file-to-import=tf-saved-model-dir=%t | FileCheck %s

// CHECK-LABEL: func @strips_line_ends_and_adds_the_offset
// CHECK-DAG: %[[KEYS:.*]] = arith.constant dense<["ant", "bee"]>
// CHECK-DAG: %[[VALUES:.*]] = arith.constant dense<[5, 6]>
// CHECK: "tf.LookupTableImportV2"(%arg0, %[[KEYS]], %[[VALUES]])
func.func @strips_line_ends_and_adds_the_offset(%table: tensor<!tf_type.resource>) {
  %path = "tf.Const"() {value = dense<"any/words"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = -2, value_index = -1, vocab_size = 2, offset = 5} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
  return
}

// CHECK-LABEL: func @leaves_an_empty_line
// CHECK: tf.InitializeTableFromTextFileV2
func.func @leaves_an_empty_line(%table: tensor<!tf_type.resource>) {
  %path = "tf.Const"() {value = dense<"any/words"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = -2, value_index = -1} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
  return
}

// CHECK-LABEL: func @leaves_columns
// CHECK: tf.InitializeTableFromTextFileV2
func.func @leaves_columns(%table: tensor<!tf_type.resource>) {
  %path = "tf.Const"() {value = dense<"any/words"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = 0, value_index = -1, vocab_size = 2} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
  return
}

// CHECK-LABEL: func @reports_a_missing_file
// CHECK: tf.InitializeTableFromTextFileV2
func.func @reports_a_missing_file(%table: tensor<!tf_type.resource>) {
  %path = "tf.Const"() {value = dense<"any/absent"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  // expected-error @+1 {{failed to open vocabulary file}}
  "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = -2, value_index = -1} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
  return
}
