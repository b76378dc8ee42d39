// RUN: tfopt %s -quant-insert-main-function -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<2xf32>

// CHECK: func private @main_0(%arg0: tensor<2xf32>)
// CHECK: func @main({{.*}}inputs = "main_0_x:0,second_x:0,third_x:0", outputs = "a:0,b:1,c:0"
// CHECK-NEXT: %[[A:.*]] = "tf.PartitionedCall"(%arg0) {{.*}}@main_0
// CHECK-NEXT: %[[B:.*]] = "tf.PartitionedCall"(%arg1) {{.*}}@second
// CHECK-NEXT: %[[C:.*]] = "tf.PartitionedCall"(%arg2) {{.*}}@third
// CHECK-NEXT: %[[FILLER:.*]] = "tf.Const"
// CHECK-NEXT: "tf.IdentityN"(%[[FILLER]], %[[B]])
// CHECK-NEXT: "tf.Identity"(%[[C]])
// CHECK-NEXT: "tf.Identity"(%[[A]])
module attributes {tf_saved_model.semantics} {
  func.func @main(%x: !t {tf_saved_model.index_path = ["x"]}) -> (!t {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "x:0", outputs = "a:0"}, tf_saved_model.exported_names = ["main"]} {
    return %x : !t
  }

  func.func @second(%x: !t {tf_saved_model.index_path = ["x"]}) -> (!t {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "x:0", outputs = "b:1"}, tf_saved_model.exported_names = ["second"]} {
    return %x : !t
  }

  func.func @third(%x: !t {tf_saved_model.index_path = ["x"]}) -> (!t {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "x:0", outputs = "c:0"}, tf_saved_model.exported_names = ["third"]} {
    return %x : !t
  }
}

// -----

!t = tensor<2xf32>

// expected-error @below {{[Input] Expected: 2, got: 1. [Output] Expected: 1, got: 1}}
module attributes {tf_saved_model.semantics} {
  func.func @f(%x: !t {tf_saved_model.index_path = ["x"]}) -> (!t {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "x,y", outputs = "z"}, tf_saved_model.exported_names = ["f"]} {
    return %x : !t
  }
}

// -----

!t = tensor<2xf32>

// expected-error @below {{the output 'z:last' must end in an index}}
module attributes {tf_saved_model.semantics} {
  func.func @f(%x: !t {tf_saved_model.index_path = ["x"]}) -> (!t {tf_saved_model.index_path = ["y"]})
      attributes {tf.entry_function = {inputs = "x", outputs = "z:last"}, tf_saved_model.exported_names = ["f"]} {
    return %x : !t
  }
}

// -----

// CHECK-LABEL: func @of_no_saved_model(
// CHECK: func @main() attributes {tf.entry_function = {inputs = "", outputs = ""}} {
func.func @of_no_saved_model() {
  return
}

// -----

module attributes {tf_saved_model.semantics} {
  // expected-error @below {{is exported as 'main', and is no signature}}
  func.func @has_no_entry_names() attributes {tf_saved_model.exported_names = ["main"]} {
    return
  }
}
