// RUN: tfopt %s -split-input-file -tfl-lower-static-tensor-list -verify-diagnostics
// RUN: tfopt %s -split-input-file -tfl-lower-static-tensor-list=allow-tensorlist-pass-through | FileCheck %s --check-prefix=KEPT
// RUN: not tfopt %s -split-input-file -tfl-lower-static-tensor-list=default-to-single-batch 2>/dev/null | FileCheck %s --check-prefix=BATCH

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// KEPT: "tf.TensorListReserve"
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  func.func @f(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
    // expected-error @below {{requires element_dtype to be 1-bit/8-bit}}
    // expected-error @below {{failed to legalize operation 'tf.TensorListReserve' that was explicitly marked illegal}}
    %l = "tf.TensorListReserve"(%shape, %i) : (!s, !i) -> tensor<!tf_type.variant<tensor<2xbf16>>>
    return
  }
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// KEPT: "tf.TensorListReserve"
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  func.func @f(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
    // expected-error @below {{requires element_shape to be 1D tensor}}
    // expected-error @below {{failed to legalize operation 'tf.TensorListReserve' that was explicitly marked illegal}}
    %l = "tf.TensorListReserve"(%i, %i) : (!i, !i) -> !l
    return
  }
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// BATCH: arith.constant dense<[1, -1]> : tensor<2xi32>
// KEPT: "tf.TensorListReserve"
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  func.func @f(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
    %open = "tf.Const"() {value = dense<-1> : tensor<2xi32>} : () -> tensor<2xi32>
    // expected-error @below {{requires element_shape to be static}}
    // expected-error @below {{failed to legalize operation 'tf.TensorListReserve' that was explicitly marked illegal}}
    %l = "tf.TensorListReserve"(%open, %i) : (tensor<2xi32>, !i) -> tensor<!tf_type.variant<tensor<?x?xf32>>>
    return
  }
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// KEPT: "tf.TensorListConcatV2"
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  func.func @f(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
    %dims = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
    %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
    // expected-error @below {{requires element_shape to be a constant}}
    // expected-error @below {{failed to legalize operation 'tf.TensorListConcatV2' that was explicitly marked illegal}}
    %0:2 = "tf.TensorListConcatV2"(%l, %shape, %dims) : (!l, !s, tensor<0xi64>) -> (tensor<?xf32>, tensor<0xi64>)
    return
  }
}

// -----

!i = tensor<i32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>

// KEPT: "tf.TensorListConcatV2"
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  func.func @f(%i: !i) {
    %dims = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
    %shape = "tf.Const"() {value = dense<2> : !s} : () -> !s
    %l = "tf.TensorListReserve"(%shape, %i) : (!s, !i) -> !l
    // expected-error @below {{requires the first dimension of input tensor to have > 0 dimension}}
    // expected-error @below {{failed to legalize operation 'tf.TensorListConcatV2' that was explicitly marked illegal}}
    %0:2 = "tf.TensorListConcatV2"(%l, %shape, %dims) : (!l, !s, tensor<0xi64>) -> (tensor<?xf32>, tensor<0xi64>)
    return
  }
}

// -----

!i = tensor<i32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>

// KEPT: "tf.TensorListConcatV2"
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  func.func @f() {
    %dims = "tf.Const"() {value = dense<> : tensor<0xi64>} : () -> tensor<0xi64>
    %shape = "tf.Const"() {value = dense<2> : !s} : () -> !s
    %n = "tf.Const"() {value = dense<200000> : !i} : () -> !i
    %l = "tf.TensorListReserve"(%shape, %n) : (!s, !i) -> !l
    // expected-error @below {{has more elements than the limit of 100,000}}
    // expected-error @below {{failed to legalize operation 'tf.TensorListConcatV2' that was explicitly marked illegal}}
    %0:2 = "tf.TensorListConcatV2"(%l, %shape, %dims) : (!l, !s, tensor<0xi64>) -> (tensor<?xf32>, tensor<0xi64>)
    return
  }
}

// -----

!i = tensor<i32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>

// KEPT: "tf.TensorListLength"
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  func.func @f(%l: !l) {
    // expected-error @below {{failed to legalize operation 'tf.TensorListLength' that was explicitly marked illegal}}
    %length = "tf.TensorListLength"(%l) : (!l) -> !i
    return
  }
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// KEPT: "tf.TensorListPopBack"
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  func.func @f(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
    %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
    // expected-error @below {{failed to legalize operation 'tf.TensorListPopBack' that was explicitly marked illegal}}
    %o:2 = "tf.TensorListPopBack"(%l, %shape) : (!l, !s) -> (!l, !e)
    return
  }
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// KEPT: "tf.Const"
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  func.func @f(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
    %m = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
    %length = "tf.TensorListLength"(%m) : (!l) -> !i
    // expected-error @below {{failed to legalize operation 'tf.Const' that was explicitly marked illegal}}
    %l = "tf.Const"() {value = #tf_type<tensor_proto : "0x746674656E736F722464747970653A2044545F56415249414E542074656E736F725F7368617065207B207D2074656E736F725F636F6E74656E743A2022325C6E5C30323674656E736F72666C6F773A3A54656E736F724C6973745C3032325C3030345C3030315C3030305C3030315C3030305C3033325C3032325C3031305C3030315C3032325C3030345C3032325C3030325C3031305C3030322A5C3031305C3030305C3030305C3230303F5C3030305C3030305C3030304022"> : tensor<!tf_type.variant>} : () -> !l
    return
  }
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!r = tensor<3x2xf32>

// KEPT: %[[CAST:.*]] = builtin.unrealized_conversion_cast %arg0
// KEPT-NEXT: "tf.TensorListSetItem"(%[[CAST]],
// expected-error @below {{Lowering tensor list ops is failed.}}
module {
  // expected-error @below {{failed to legalize unresolved materialization from ('tensor<3x2xf32>') to ('tensor<!tf_type.variant<tensor<2xf32>>>')}}
  func.func @f(%rows: !r, %shape: !s, %i: !i, %x: !e, %p: !p) {
    %l = "tf.TensorListFromTensor"(%rows, %shape) : (!r, !s) -> !l
    // expected-note @below {{see existing live user here}}
    %m = "tf.TensorListSetItem"(%l, %i, %x) {resize_if_index_out_of_bounds = true} : (!l, !i, !e) -> !l
    return
  }
}
