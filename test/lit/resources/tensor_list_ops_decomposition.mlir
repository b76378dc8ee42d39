// RUN: tfopt %s -tf-tensor-list-ops-decomposition -split-input-file -verify-diagnostics | FileCheck %s

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>

// CHECK-LABEL: func @main
// CHECK: %[[SIZE:.*]] = "tf.AddV2"
// CHECK: %[[LENGTH:.*]] = "tf.Reshape"(%[[SIZE]],
// CHECK-NEXT: return %[[LENGTH]]
func.func @main(%x: !e, %i: !i, %p: !p) -> !i {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %shape = "tf.Const"() {value = dense<2> : !s} : () -> !s
  %l = "tf.EmptyTensorList"(%shape, %n) : (!s, !i) -> !l
  %m = "tf.TensorListPushBack"(%l, %x) : (!l, !e) -> !l
  %length = "tf.TensorListLength"(%m) : (!l) -> !i
  return %length : !i
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>

// CHECK-LABEL: func @main
// CHECK: %[[R:.*]]:2 = "tf.While"{{.*}} -> (tensor<3x2xf32>, tensor<1xi32>)
// CHECK: "tf.Reshape"(%[[R]]#1,
func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %shape = "tf.Const"() {value = dense<2> : !s} : () -> !s
  %l = "tf.EmptyTensorList"(%shape, %n) : (!s, !i) -> !l
  %r = "tf.While"(%l) {cond = @cond, body = @body, is_stateless = true} : (!l) -> !l
  %length = "tf.TensorListLength"(%r) : (!l) -> !i
  return
}

func.func @cond(%l: !l) -> !i {
  %length = "tf.TensorListLength"(%l) : (!l) -> !i
  return %length : !i
}

func.func @body(%l: !l) -> !l {
  %x = "tf.Const"() {value = dense<1.0> : !e} : () -> !e
  %m = "tf.TensorListPushBack"(%l, %x) : (!l, !e) -> !l
  return %m : !l
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %shape = "tf.Const"() {value = dense<2> : !s} : () -> !s
  %l = "tf.TensorListReserve"(%shape, %n) : (!s, !i) -> !l
  // expected-error @below {{cannot push on a fixed-size tensor list}}
  %m = "tf.TensorListPushBack"(%l, %x) : (!l, !e) -> !l
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %shape = "tf.Const"() {value = dense<2> : !s} : () -> !s
  %l = "tf.TensorListReserve"(%shape, %n) : (!s, !i) -> !l
  // expected-error @below {{cannot pop on a fixed-size tensor list}}
  %o:2 = "tf.TensorListPopBack"(%l, %shape) : (!l, !s) -> (!l, !e)
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!e = tensor<2xf32>
!s = tensor<1xi32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %shape = "tf.Const"() {value = dense<-1> : !s} : () -> !s
  // expected-error @below {{unknown tensor list element shape}}
  %l = "tf.EmptyTensorList"(%shape, %n) : (!s, !i) -> tensor<!tf_type.variant<tensor<?xf32>>>
  return
}

// -----

!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>
!u = tensor<*xf32>

func.func @main(%x: !u) {
  %shape = "tf.Const"() {value = dense<2> : !s} : () -> !s
  // expected-error @below {{TensorListFromTensorOp input has unknown shape.}}
  %l = "tf.TensorListFromTensor"(%x, %shape) : (!u, !s) -> !l
  return
}

// -----

!i = tensor<i32>
!l = tensor<!tf_type.variant<tensor<2xf32>>>

func.func @main(%l: !l) {
  // expected-error @below {{found tf.TensorListLength on unknown TensorList.}}
  %length = "tf.TensorListLength"(%l) : (!l) -> !i
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!l = tensor<!tf_type.variant<tensor<2xf32>>>
!s = tensor<1xi32>

func.func @main(%p: !p, %other: !l) {
  %n = "tf.Const"() {value = dense<3> : !i} : () -> !i
  %shape = "tf.Const"() {value = dense<2> : !s} : () -> !s
  %l = "tf.EmptyTensorList"(%shape, %n) : (!s, !i) -> !l
  // expected-error @below {{returns a tensor list from only some of its branches}}
  %r = "tf.IfRegion"(%p) ({
    "tf.Yield"(%l) : (!l) -> ()
  }, {
    "tf.Yield"(%other) : (!l) -> ()
  }) {is_stateless = true} : (!p) -> !l
  return
}
