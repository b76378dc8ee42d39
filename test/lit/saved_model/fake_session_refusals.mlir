// RUN: not tfopt %s -tf-freeze-variables-test-pass 2>&1 | FileCheck %s --check-prefix=FROZEN
// RUN: not tfopt %s -tf-saved-model-initialize-variables-in-session-init 2>&1 | FileCheck %s --check-prefix=ASSIGNED

// FROZEN: error: 'tf.VarHandleOp' op holds a 'tensor<7xi32>', but its value is a
// ASSIGNED: error: only a module with 'tf_saved_model.semantics' can have an initializer
func.func @f() -> tensor<7xi32> {
  %v = "tf.VarHandleOp"() {container = "", shared_name = "var1"} : () -> tensor<!tf_type.resource<tensor<7xi32>>>
  %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<7xi32>>>) -> tensor<7xi32>
  return %0 : tensor<7xi32>
}
