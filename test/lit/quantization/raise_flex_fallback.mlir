// RUN: tfopt %s -split-input-file -verify-diagnostics -quant-raise-flex-fallback | FileCheck %s --check-prefixes=CHECK,DEFAULT
// RUN: tfopt %s -split-input-file -verify-diagnostics -quant-raise-flex-fallback=mode=LEGACY_INTEGER | FileCheck %s --check-prefixes=CHECK,LEGACY
// RUN: not tfopt %s -split-input-file -quant-raise-flex-fallback=mode=OTHER 2>&1 | FileCheck %s --check-prefix=OTHER

!t = tensor<2xf32>

// OTHER: Unregconized mode: OTHER
// CHECK-LABEL: func @wrapped(
// DEFAULT-NEXT: "tfl.custom"(%arg0) <{custom_code = "FlexAbs", custom_option = #tfl<const_bytes : "0x03416273001212034162731A002A070A0154120230013200000219151414042801">}>
// LEGACY-NEXT: "tf.Abs"
// CHECK-NEXT: "tf.Relu"
func.func @wrapped(%x: !t) -> !t {
  %0 = "tf.Abs"(%x) {_dropped} : (!t) -> !t
  %1 = "tf.Relu"(%0) : (!t) -> !t
  return %1 : !t
}

// -----

!t = tensor<2xf32>

// CHECK-LABEL: func @clamp(
// DEFAULT: "tf.Maximum"(%arg0, %{{[a-z_0-9]+}}) :
// LEGACY: "tf.Maximum"(%arg0, %{{.*}}) {no_fallback}
// CHECK-NEXT: "tf.Minimum"
func.func @clamp(%x: !t) -> !t {
  %low = "tf.Const"() {value = dense<-1.0> : !t} : () -> !t
  %top = "tf.Const"() {value = dense<1.0> : !t} : () -> !t
  %high = "tf.Identity"(%top) : (!t) -> !t
  %0 = "tf.Maximum"(%low, %x) : (!t, !t) -> !t
  %1 = "tf.Minimum"(%0, %high) : (!t, !t) -> !t
  return %1 : !t
}

// -----

!t = tensor<2xf32>
!m = tensor<2x2xf32>

// CHECK-LABEL: func @bias(
// CHECK: "tf.MatMul"
// CHECK-NEXT: "tf.Sub"
func.func @bias(%x: !m, %w: !m) -> !m {
  %c = "tf.Const"() {value = dense<3.0> : !t} : () -> !t
  %0 = "tf.MatMul"(%x, %w) : (!m, !m) -> !m
  %1 = "tf.Sub"(%0, %c) : (!m, !t) -> !m
  return %1 : !m
}

// -----

!t = tensor<2xf32>

func.func @not_encodable(%x: !t) -> !t {
  // expected-error @below {{Failed to obtain TensorFlow NodeDef: UNIMPLEMENTED: Unhandled attribute kind for attribute 'odd'}}
  %0 = "tf.Custom"(%x) {odd = {}} : (!t) -> !t
  return %0 : !t
}
