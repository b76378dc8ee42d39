// RUN: printf 'a\t7\nb\t9\n' > %t.txt
// RUN: sed 's|VOCABULARY|%t.txt|' %s | tfopt -tf-embed-assets 2> %t.err | FileCheck %s
// RUN: FileCheck %s --check-prefix=SAID < %t.err
// RUN: sed 's|VOCABULARY|%t.missing|' %s | not tfopt -tf-embed-assets 2>&1 | FileCheck %s --check-prefix=MISSING

// MISSING: error: cannot use the asset '{{.*}}.missing'

module attributes {tfopt.assets = ["VOCABULARY"]} {
  // CHECK-LABEL: func @a_table
  // CHECK: %[[KEYS:.*]] = "tf.Const"() <{value = dense<["a", "b"]>
  // CHECK: %[[VALUES:.*]] = "tf.Const"() <{value = dense<[7, 9]>
  // CHECK: "tf.LookupTableImportV2"(%{{.*}}, %[[KEYS]], %[[VALUES]])
  func.func @a_table() {
    %path = "tf.Const"() {value = dense<"VOCABULARY"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
    %table = "tf.HashTableV2"() {key_dtype = !tf_type.string, value_dtype = i64, shared_name = "t"} : () -> tensor<!tf_type.resource>
    "tf.InitializeTableFromTextFileV2"(%table, %path) {key_index = 0, value_index = 1} : (tensor<!tf_type.resource>, tensor<!tf_type.string>) -> ()
    return
  }

  // CHECK-LABEL: func @only_assets_are_read
  // CHECK: dense<"a\097\0Ab\099\0A">
  // CHECK: "tf.ReadFile"
  func.func @only_assets_are_read() -> (tensor<!tf_type.string>, tensor<!tf_type.string>) {
    %path = "tf.Const"() {value = dense<"VOCABULARY"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
    %0 = "tf.ReadFile"(%path) : (tensor<!tf_type.string>) -> tensor<!tf_type.string>
    %other = "tf.Const"() {value = dense<"other.txt"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
    %1 = "tf.ReadFile"(%other) : (tensor<!tf_type.string>) -> tensor<!tf_type.string>
    return %0, %1 : tensor<!tf_type.string>, tensor<!tf_type.string>
  }

  // SAID: warning: the graph reads the asset '{{.*}}.txt' when it runs, so that must stay there
  // SAID-NOT: warning
  func.func @a_path_that_stays() {
    %path = "tf.Const"() {value = dense<"VOCABULARY"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
    "tf.SomeTokenizer"(%path) : (tensor<!tf_type.string>) -> ()
    return
  }
}
