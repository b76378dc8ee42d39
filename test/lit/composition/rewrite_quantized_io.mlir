// RUN: tfopt %s -tfr-rewrite-quantized-io -verify-diagnostics | FileCheck %s

!quantized = tensor<3x!quant.uniform<i16:f32, 0.5:4>>

// CHECK-LABEL: func @stores_both_ends(%arg0: tensor<3xi16>) -> tensor<3xi16>
// CHECK-NOT: quant
// CHECK: return
func.func @stores_both_ends(%x: !quantized) -> !quantized {
  %0 = "tfr.cast"(%x) : (!quantized) -> !tfr.tensor
  %1 = "tfr.cast"(%0) : (!tfr.tensor) -> !quantized
  return %1 : !quantized
}

// CHECK-LABEL: func private @declaration(tensor<3x!quant
func.func private @declaration(!quantized)

// CHECK-LABEL: func @other_user(%arg0: tensor<3x!quant
// expected-error @below {{should have one user, which should be tfr.cast.}}
func.func @other_user(%x: !quantized) {
  "tf.Use"(%x) : (!quantized) -> ()
  return
}

// CHECK-LABEL: func @other_producer() -> tensor<3x!quant
func.func @other_producer() -> !quantized {
  // expected-error @below {{The producer of quantized type result should be a tfr.cast op.}}
  %0 = "tf.Make"() : () -> !quantized
  return %0 : !quantized
}
