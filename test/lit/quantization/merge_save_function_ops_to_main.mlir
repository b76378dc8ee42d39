// RUN: tfopt %s -quant-merge-save-function-ops-to-main -split-input-file -verify-diagnostics | FileCheck %s

!text = tensor<!tf_type.string>

// CHECK: func @main(%arg0: {{.*}}index_path = ["__tf_file_prefix"]}) {{.*}}inputs = "__tf_file_prefix:0"
// CHECK: %[[SAVED:.*]] = tf_executor.island wraps "tf.Store"(%arg0)
// CHECK-NEXT: %{{.*}}, %[[DONE:.*]] = tf_executor.island(%[[SAVED]]) wraps "tf.Identity"(%arg0)
// CHECK-NEXT: tf_executor.fetch %[[DONE]]
// CHECK-NOT: tf_quant__save
func.func @main() attributes {tf.entry_function = {inputs = ""}} {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}

func.func private @tf_quant__save(%prefix: !text) {
  tf_executor.graph {
    %saved = tf_executor.island wraps "tf.Store"(%prefix) : (!text) -> ()
    tf_executor.fetch %saved : !tf_executor.control
  }
  return
}

// -----

!text = tensor<!tf_type.string>

// CHECK: func @main()
// CHECK-NOT: tf_quant__save
func.func @main() attributes {tf.entry_function = {inputs = ""}} {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}

func.func private @tf_quant__save(!text)

// -----

// expected-error @below {{Main function op not found.}}
module {}
