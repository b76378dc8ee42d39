// RUN: tfopt %s -tf-resource-analyzer-test 2>&1 | FileCheck %s --check-prefix=REMARKS
// RUN: tfopt %s -tf-saved-model-mark-initialized-variables-test | FileCheck %s --check-prefix=MARKED
// RUN: tfopt %s -tf-saved-model-mark-initialized-variables-invalid-session-test | FileCheck %s --check-prefix=UNMARKED
// RUN: tfopt %s -tf-saved-model-initialize-variables-in-session-init | FileCheck %s --check-prefix=ASSIGNED
// RUN: tfopt %s -tf-freeze-variables-test-pass | FileCheck %s --check-prefix=FROZEN
// RUN: not tfopt %s -tf-freeze-variables-test-pass -fail-to-fetch-local-device-manager 2>&1 | FileCheck %s --check-prefix=DEVICES
// RUN: sed s/var3/var9/ %s | not tfopt -tf-freeze-variables-test-pass 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: tfopt %s -tf-saved-model-lift-variables-test=import-variables-as-dense-resources | FileCheck %s --check-prefix=LIFTED
// RUN: sed s/named/var1/ %s | not tfopt -tf-saved-model-lift-variables-test 2>&1 | FileCheck %s --check-prefix=REFERENCE
// RUN: not tfopt %s -tf-saved-model-lift-variables-invalid-session-test 2>&1 | FileCheck %s --check-prefix=SESSION

// REMARKS: shared_name: "weight", is_potentially_written: false
// REMARKS: shared_name: "var3", is_potentially_written: false
// REMARKS: shared_name: "total", is_potentially_written: true

// MARKED: "weight"}> {_is_initialized = true}
// MARKED: "var3"}> {_is_initialized = false}
// UNMARKED-NOT: _is_initialized

// ASSIGNED: func @SessionInitializerFunction
// ASSIGNED-NEXT: "total"
// ASSIGNED-NOT: "var3"
// ASSIGNED: "weight"
// ASSIGNED: initializers = [@SessionInitializerFunction]

// FROZEN: func @f
// FROZEN-NEXT: "var3"
// FROZEN-NEXT: "total"
// FROZEN-NEXT: "tf.Const"() <{value = dense<1.0

// DEVICES: error: failed to fetch device manager: No Local Device Manager
// UNKNOWN: error: Can't find variable var9 in session

// LIFTED: sym_name = "named", type = tensor<f32>, value = dense_resource<dense_elements_f32>
// LIFTED: func @f(%arg0: tensor<!tf_type.resource<tensor<f32>>> {tf_saved_model.bound_input = @named})
// LIFTED: dense_elements_f32: "0x400000000000803F"
// REFERENCE: op failed to look up resource value
// SESSION: op no session provided
module attributes {tf_saved_model.semantics, tf_saved_model.under_construction} {
  func.func @f(%argument: tensor<!tf_type.resource> {tf.resource_name = "named"}) attributes {tf_saved_model.exported_names = ["f"]} {
    %weight = "tf.VarHandleOp"() {shared_name = "weight"} : () -> tensor<!tf_type.resource<tensor<f32>>>
    %unset = "tf.VarHandleOp"() {shared_name = "var3"} : () -> tensor<!tf_type.resource<tensor<f32>>>
    %total = "tf.VarHandleOp"() {shared_name = "total"} : () -> tensor<!tf_type.resource<tensor<f32>>>
    %0 = "tf.ReadVariableOp"(%weight) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %1 = "tf.ReadVariableOp"(%unset) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    "tf.AssignVariableOp"(%total, %0) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    return
  }
}
