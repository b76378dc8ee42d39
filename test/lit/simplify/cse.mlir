// RUN: tfopt %s -cse | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<!t>>

// CHECK-LABEL: func @order_matters_unless_commutative
// CHECK-NEXT: %[[MUL:.*]] = "tf.Mul"
// CHECK-NEXT: "tf.Mul"({{.*}}) {device = "d"}
// CHECK-COUNT-2: "tf.Sub"
// CHECK-NEXT: return %[[MUL]], %[[MUL]],
func.func @order_matters_unless_commutative(%x: !t, %y: !t) -> (!t, !t, !t, !t, !t) {
  %0 = "tf.Mul"(%x, %y) : (!t, !t) -> !t
  %1 = "tf.Mul"(%y, %x) : (!t, !t) -> !t
  %2 = "tf.Mul"(%x, %y) {device = "d"} : (!t, !t) -> !t
  %3 = "tf.Sub"(%x, %y) : (!t, !t) -> !t
  %4 = "tf.Sub"(%y, %x) : (!t, !t) -> !t
  return %0, %1, %2, %3, %4 : !t, !t, !t, !t, !t
}

// CHECK-LABEL: func @reads_merge_until_something_may_write
// CHECK-NEXT: %[[A:.*]] = "tf.ReadVariableOp"
// CHECK-NEXT: "tf.RandomUniform"
// CHECK-NEXT: "tf.AssignVariableOp"(%{{.*}}, %[[A]])
// CHECK-NEXT: "tf.ReadVariableOp"
// CHECK-NEXT: "tf.Unknown"
// CHECK-NEXT: "tf.ReadVariableOp"
func.func @reads_merge_until_something_may_write(%v: !v, %w: !v, %s: tensor<0xi32>) -> (!t, !t, !t) {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %r = "tf.RandomUniform"(%s) : (tensor<0xi32>) -> !t
  %1 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  "tf.AssignVariableOp"(%w, %1) : (!v, !t) -> ()
  %2 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  "tf.Unknown"() : () -> ()
  %3 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  return %0, %2, %3 : !t, !t, !t
}

// CHECK-LABEL: func @regions_reuse_outer_ops_but_not_the_reverse
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.Cos"(%[[SIN]])
// CHECK: "tf.Cos"(%[[SIN]])
func.func @regions_reuse_outer_ops_but_not_the_reverse(%x: !t) -> (!t, !t) {
  %0 = "tf.Sin"(%x) : (!t) -> !t
  %1 = "tf_device.cluster"() ({
    %a = "tf.Sin"(%x) : (!t) -> !t
    %b = "tf.Cos"(%a) : (!t) -> !t
    tf_device.return %b : !t
  }) : () -> !t
  %2 = "tf.Cos"(%0) : (!t) -> !t
  return %1, %2 : !t, !t
}

// CHECK-LABEL: func @only_dominating_blocks_count
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"
// CHECK: "tf.Cos"(%[[SIN]])
// CHECK: "tf.Cos"(%[[SIN]])
func.func @only_dominating_blocks_count(%x: !t, %p: i1) -> !t {
  %0 = "tf.Sin"(%x) : (!t) -> !t
  cf.cond_br %p, ^a, ^b
^a:
  %1 = "tf.Cos"(%0) : (!t) -> !t
  return %1 : !t
^b:
  %2 = "tf.Sin"(%x) : (!t) -> !t
  %3 = "tf.Cos"(%2) : (!t) -> !t
  return %3 : !t
}

// CHECK-LABEL: func @erases_one_layer_of_dead_ops
// CHECK-NEXT: "tf.Sin"
// CHECK-NEXT: return
func.func @erases_one_layer_of_dead_ops(%x: !t) {
  %0 = "tf.Sin"(%x) : (!t) -> !t
  %1 = "tf.Cos"(%0) : (!t) -> !t
  return
}
