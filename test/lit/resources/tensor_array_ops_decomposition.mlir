// RUN: tfopt %s -tf-tensor-array-ops-decomposition -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<f32>
!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>
!u = tensor<*xf32>

// CHECK-LABEL: func @main
// CHECK: "tf.MlirLocalVarOp"() : () -> tensor<!tf_type.resource<tensor<3x2xf32>>>
// CHECK: "tf.XlaDynamicUpdateSlice"
// CHECK: %[[CAST:.*]] = tensor.cast
// CHECK-NEXT: return %[[CAST]]
func.func @main(%x: !e, %i: !i, %p: !p) -> !u {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<*>} : (!i) -> (!h, !t)
  %0 = "tf.TensorArrayWriteV3"(%a#0, %i, %x, %a#1) : (!h, !i, !e, !t) -> !t
  %1 = "tf.TensorArrayReadV3"(%a#0, %i, %0) : (!h, !i, !t) -> !u
  return %1 : !u
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

// The gradient joins the loop, and the counter is still the loop's result.
// CHECK-LABEL: func @main
// CHECK: %[[LOOP:.*]]:3 = "tf.While"
// CHECK-NEXT: return %[[LOOP]]#1
// CHECK: func @body
// CHECK: "tf.AddV2"{{.*}} -> tensor<1x2xf32>
func.func @main(%x: !e, %i: !i, %p: !p) -> !i {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<2>} : (!i) -> (!h, !t)
  %r:2 = "tf.While"(%a#0, %i) {cond = @cond, body = @body, is_stateless = false} : (!h, !i) -> (!h, !i)
  return %r#1 : !i
}

func.func @cond(%a: !h, %i: !i) -> !i {
  return %i : !i
}

func.func @body(%a: !h, %i: !i) -> (!h, !i) {
  %flow = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  %x = "tf.Const"() {value = dense<1.0> : !e} : () -> !e
  %g:2 = "tf.TensorArrayGradV3"(%a, %flow) {source = "s"} : (!h, !t) -> (!h, !t)
  %0 = "tf.TensorArrayWriteV3"(%g#0, %i, %x, %g#1) : (!h, !i, !e, !t) -> !t
  %next = "tf.Neg"(%i) : (!i) -> !i
  return %a, %next : !h, !i
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  // expected-error @below {{unknown element shape}}
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<*>} : (!i) -> (!h, !t)
  return
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  // expected-error @below {{dynamic tensor array size is unsupported}}
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<2>, dynamic_size = true} : (!i) -> (!h, !t)
  return
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  // expected-error @below {{unknown max element count}}
  %a:2 = "tf.TensorArrayV3"(%i) {dtype = f32, element_shape = #tf_type.shape<2>} : (!i) -> (!h, !t)
  return
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!h = tensor<!tf_type.resource>

func.func @main(%a: !h, %flow: !t) {
  // expected-error @below {{unknown tensor array}}
  %0 = "tf.TensorArraySizeV3"(%a, %flow) : (!h, !t) -> !i
  return
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>
!u = tensor<*xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<>} : (!i) -> (!h, !t)
  // expected-error @below {{cannot concat on scalar-element tensor array}}
  %0:2 = "tf.TensorArrayConcatV3"(%a#0, %a#1) : (!h, !t) -> (!u, tensor<*xi64>)
  return
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %lengths: tensor<3xi64>) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<2>} : (!i) -> (!h, !t)
  // expected-error @below {{non-constant split lengths}}
  %0 = "tf.TensorArraySplitV3"(%a#0, %x, %lengths, %a#1) : (!h, !e, tensor<3xi64>, !t) -> !t
  return
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<2>} : (!i) -> (!h, !t)
  %lengths = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
  // expected-error @below {{non-positive split count}}
  %0 = "tf.TensorArraySplitV3"(%a#0, %x, %lengths, %a#1) : (!h, !e, tensor<0xi64>, !t) -> !t
  return
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!h = tensor<!tf_type.resource>
!u = tensor<*xf32>

func.func @main(%x: !u) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<2>} : (!i) -> (!h, !t)
  %lengths = "tf.Const"() {value = dense<2> : tensor<3xi64>} : () -> tensor<3xi64>
  // expected-error @below {{unknown or invalid split tensor shape}}
  %0 = "tf.TensorArraySplitV3"(%a#0, %x, %lengths, %a#1) : (!h, !u, tensor<3xi64>, !t) -> !t
  return
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<2>} : (!i) -> (!h, !t)
  %lengths = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi64>} : () -> tensor<2xi64>
  // expected-error @below {{different split lengths are not supported}}
  %0 = "tf.TensorArraySplitV3"(%a#0, %x, %lengths, %a#1) : (!h, !e, tensor<2xi64>, !t) -> !t
  return
}

// -----

!t = tensor<f32>
!i = tensor<i32>
!h = tensor<!tf_type.resource>
!s = tensor<1xi32>
!u = tensor<*xf32>

func.func @main(%x: !u, %at: !s) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %a:2 = "tf.TensorArrayV3"(%n) {dtype = f32, element_shape = #tf_type.shape<2>} : (!i) -> (!h, !t)
  // expected-error @below {{needs a known number of rows, within the limit of 10,000}}
  %0 = "tf.TensorArrayScatterV3"(%a#0, %at, %x, %a#1) : (!h, !s, !u, !t) -> !t
  return
}
