// RUN: tfopt %s -tf-order-by-dialect | FileCheck %s --check-prefix=ORDER
// RUN: tfopt %s -tf-group-by-dialect | FileCheck %s --check-prefix=GROUP

// ORDER-LABEL: func @unknown_op_ends_the_block(
// ORDER: arith.negf
// ORDER-NEXT: "tf.End"
// GROUP-LABEL: func @unknown_op_ends_the_block(
// GROUP: call @arith
// GROUP-NEXT: "tf.End"
func.func @unknown_op_ends_the_block(%x: tensor<f32>) {
  %0 = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = arith.negf %x : tensor<f32>
  "tf.End"() : () -> ()
}

// GROUP-LABEL: func @holds_a_module(
// GROUP-NEXT: call @[[OUTLINED:builtin[0-9]+]]()
// GROUP: func @[[OUTLINED]]()
// GROUP-NEXT: module
func.func @holds_a_module() {
  builtin.module {
  }
  return
}
