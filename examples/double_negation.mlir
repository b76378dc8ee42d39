// RUN: tfopt %s -load-pass-plugin=%S/double_negation.py -drop-double-negation=verbose -verify-diagnostics \
// RUN:   | FileCheck %s

// CHECK-LABEL: func @cancels
// CHECK-NEXT: return %arg0
func.func @cancels(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  // expected-remark@below {{dropped a double negation}}
  %1 = "tf.Neg"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return %1 : tensor<2xf32>
}

// CHECK-LABEL: func @keeps_a_change_of_type
// CHECK-COUNT-2: "tf.Neg"
func.func @keeps_a_change_of_type(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Neg"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Neg"(%0) : (tensor<2xf32>) -> tensor<*xf32>
  return %1 : tensor<*xf32>
}
