// RUN: tfopt %s -verify-clustering-pass -split-input-file -verify-diagnostics

!t = tensor<4xf32>

func.func @functional(%x: !t) {
  %y = "tf.Sin"(%x) : (!t) -> !t
  return
}

// -----

func.func @other_dialect() {
  // expected-error @below {{op is in dialect arith not in tf functional dialect}}
  %0 = arith.constant 1 : i32
  return
}

// -----

!t = tensor<4xf32>

func.func @marked(%x: !t) {
  // expected-error @below {{which is not allowed after clustering}}
  %y = "tf.Sin"(%x) {_xla_outside_compilation = "0"} : (!t) -> !t
  return
}
