// RUN: tfopt %s -canonicalize=test-convergence | FileCheck %s

!s = tensor<f32>
!i = tensor<i32>
!column = tensor<5x1xf32>
!two = tensor<5x2xf32>

// CHECK-LABEL: func @unary_moves_after_concat_if_all_agree
// CHECK-NEXT: %[[JOINED:.*]] = "tf.ConcatV2"
// CHECK-NEXT: "tf.Neg"(%[[JOINED]])
// CHECK-NEXT: "tf.Log1p"
// CHECK-NEXT: "tf.ConcatV2"
func.func @unary_moves_after_concat_if_all_agree(%p: !column, %q: !column, %axis: !i) -> (!two, !two) {
  %a = "tf.Neg"(%p) : (!column) -> !column
  %b = "tf.Neg"(%q) : (!column) -> !column
  %0 = "tf.ConcatV2"(%a, %b, %axis) : (!column, !column, !i) -> !two
  %c = "tf.Log1p"(%p) : (!column) -> !column
  %1 = "tf.ConcatV2"(%c, %q, %axis) : (!column, !column, !i) -> !two
  return %0, %1 : !two, !two
}

// CHECK-LABEL: func @unary_moves_before_unpack_if_all_agree
// CHECK-NEXT: %[[ALL:.*]] = "tf.Neg"
// CHECK-NEXT: %[[PARTS:.*]]:2 = "tf.Unpack"(%[[ALL]]) <{axis = 0 : i64}>
// CHECK-NEXT: "tf.Unpack"
// CHECK-NEXT: "tf.Neg"
// CHECK-NEXT: return %[[PARTS]]#1, %[[PARTS]]#0,
func.func @unary_moves_before_unpack_if_all_agree(%x: tensor<2xf32>) -> (!s, !s, !s, !s) {
  %u:2 = "tf.Unpack"(%x) : (tensor<2xf32>) -> (!s, !s)
  %0 = "tf.Neg"(%u#1) : (!s) -> !s
  %1 = "tf.Neg"(%u#0) : (!s) -> !s
  %v:2 = "tf.Unpack"(%x) : (tensor<2xf32>) -> (!s, !s)
  %2 = "tf.Neg"(%v#0) : (!s) -> !s
  return %0, %1, %2, %v#1 : !s, !s, !s, !s
}

// CHECK-LABEL: func @scalars_on_the_left_are_packed
// CHECK-SAME: (%[[P:.*]]: tensor<5x1xf32>, %[[S:.*]]: tensor<f32>, %[[T:.*]]: tensor<f32>)
// CHECK: %[[PACK:.*]] = "tf.Pack"(%[[S]], %[[T]])
// CHECK-NEXT: %[[JOINED:.*]] = "tf.ConcatV2"(%[[P]], %[[P]],
// CHECK-NEXT: "tf.Sub"(%[[PACK]], %[[JOINED]])
func.func @scalars_on_the_left_are_packed(%p: !column, %s: !s, %t: !s) -> !two {
  %axis = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %a = "tf.Sub"(%s, %p) : (!s, !column) -> !column
  %b = "tf.Sub"(%t, %p) : (!s, !column) -> !column
  %0 = "tf.ConcatV2"(%a, %b, %axis) : (!column, !column, !i) -> !two
  return %0 : !two
}

// CHECK-LABEL: func @a_minority_gets_a_neutral_scalar
// CHECK: %[[ONE:.*]] = "tf.Const"() <{value = dense<1.0
// CHECK: "tf.Pack"(%[[S:.*]], %[[ONE]], %[[S]])
// CHECK-NOT: "tf.Pack"
// CHECK: return
func.func @a_minority_gets_a_neutral_scalar(%p: !column, %s: !s) -> (tensor<5x3xf32>, !two) {
  %axis = "tf.Const"() {value = dense<1> : !i} : () -> !i
  %a = "tf.RealDiv"(%p, %s) : (!column, !s) -> !column
  %0 = "tf.ConcatV2"(%a, %p, %a, %axis) : (!column, !column, !column, !i) -> tensor<5x3xf32>
  %1 = "tf.ConcatV2"(%a, %p, %axis) : (!column, !column, !i) -> !two
  return %0, %1 : tensor<5x3xf32>, !two
}

// CHECK-LABEL: func @tile_goes_where_broadcasting_does_its_work
// CHECK-SAME: (%[[P:.*]]: tensor<5x1xf32>, %[[Y:.*]]: tensor<5x2xf32>, %[[S:.*]]: tensor<f32>)
// CHECK: %[[TILE:.*]] = "tf.Tile"
// CHECK-NEXT: "tf.Mul"(%[[P]], %[[Y]])
// CHECK-NEXT: "tf.Sub"(%[[P]], %[[TILE]])
// CHECK-NEXT: "tf.Mul"(%[[TILE]], %[[S]])
func.func @tile_goes_where_broadcasting_does_its_work(%p: !column, %y: !two, %s: !s) -> (!two, !two, !two) {
  %m = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %t = "tf.Tile"(%p, %m) : (!column, tensor<2xi32>) -> !two
  %0 = "tf.Mul"(%t, %y) : (!two, !two) -> !two
  %1 = "tf.Sub"(%t, %t) : (!two, !two) -> !two
  %2 = "tf.Mul"(%t, %s) : (!two, !s) -> !two
  return %0, %1, %2 : !two, !two, !two
}
