// RUN: tfopt %s -tf-group-by-dialect | FileCheck %s

// CHECK: call @tf1()
// CHECK: func private @tf1()
module attributes {tf_saved_model.semantics} {
  func.func @serve() attributes {tf_saved_model.exported_names = ["serve"]} {
    "tf.NoOp"() : () -> ()
    return
  }
}
