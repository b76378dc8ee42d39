// RUN: tfopt %s | FileCheck %s
// RUN: tfopt %s -mlir-print-op-generic | tfopt | FileCheck %s
// RUN: tfopt %s -mlir-print-op-generic | FileCheck %s --check-prefix=GENERIC

// CHECK: module @outer attributes {tf.mark} {
module @outer attributes {tf.mark} {

// CHECK-LABEL: func @names
// GENERIC: "func.func"() <{function_type = (tensor<f32>) -> (), sym_name = "names"}> ({
// GENERIC-NEXT: ^bb0(%arg{{[0-9]+}}: tensor<f32>):
// GENERIC-NEXT: %{{[0-9]+}} = "tf.Const"
func.func @names(%x: tensor<f32>) {
  // CHECK-NEXT: %cst = "tf.Const"
  %a = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // CHECK-NEXT: %0:3 = "tf.Three"
  %b:2, %c = "tf.Three"() : () -> (i1, i8, i16)
  // CHECK-NEXT: "tf.Nest"(%0#0, %0#1, %0#2) ({
  "tf.Nest"(%b, %b#1, %c#0) ({
    // CHECK-NEXT: %cst_0 = "tf.Const"
    %d = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
    // CHECK-NEXT: %1 = "tf.First"
    %e = "tf.First"() : () -> i1
  }, {
  // CHECK: ^bb0(%arg1: i1):
  ^entry(%d: i1):
    // CHECK-NEXT: %1 = "tf.Sibling"(%2)
    %e = "tf.Sibling"(%later) : (i1) -> i1
    %later = "tf.Later"() : () -> i1
  }, {}) : (i1, i8, i16) -> ()
  // CHECK: %y, %idx = "tf.Unique"
  %u:2 = "tf.Unique"(%x) : (tensor<f32>) -> (tensor<?xf32>, tensor<?xi32>)
  return
}

// CHECK-LABEL: func @properties
func.func @properties(%x: tensor<2x2xf32>) {
  // CHECK-NEXT: <{transpose_a = true, transpose_b = false}> {device = ""}
  %0 = "tf.MatMul"(%x, %x) <{transpose_a = true}> {transpose_b = false, device = ""} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  // CHECK-NEXT: "tf.VarHandleOp"() <{container = "", shared_name = ""}>
  %1 = "tf.VarHandleOp"() : () -> tensor<!tf_type.resource<tensor<f32>>>
  // CHECK-NEXT: "tf.Unknown"() <{b = 1 : i64}> {a = 2 : i64}
  "tf.Unknown"() <{b = 1}> {a = 2} : () -> ()
  return
}

// CHECK-LABEL: func private @calls(%arg0: i32 {tf.a}) -> (i32 {tf.b = 1 : i64}) attributes {tf.c} {
func.func private @calls(%i: i32 {tf.a}) -> (i32 {tf.b = 1}) attributes {tf.c} {
  // CHECK-NEXT: %f = constant @calls : (i32) -> i32
  %f = func.constant @calls : (i32) -> i32
  // CHECK-NEXT: %0 = call_indirect %f(%arg0) : (i32) -> i32
  %0 = func.call_indirect %f(%i) : (i32) -> i32
  // CHECK-NEXT: %1 = call @calls(%0) {tf.d} : (i32) -> i32
  %1 = func.call @calls(%0) {tf.d} : (i32) -> i32
  // CHECK-NEXT: "tf.Nest"
  // CHECK-NEXT: func.call @calls
  "tf.Nest"() ({ %2 = func.call @calls(%0) : (i32) -> i32 }) : () -> ()
  func.return %1 : i32
}

// CHECK-LABEL: func @arithmetic
func.func @arithmetic(%f: f32, %t: tensor<2xf32>) {
  // CHECK-NEXT: %c-1_i32 = arith.constant -1 : i32
  %i = arith.constant -1 : i32
  // CHECK-NEXT: %c3 = arith.constant 3 : index
  %n = arith.constant 3 : index
  // CHECK-NEXT: arith.addf %arg0, %arg0 fastmath<nnan,ninf> : f32
  %0 = arith.addf %f, %f fastmath<ninf, nnan> : f32
  // CHECK-NEXT: arith.muli %c-1_i32, %c-1_i32 overflow<nsw, nuw> : i32
  %1 = arith.muli %i, %i overflow<nuw, nsw> : i32
  // CHECK-NEXT: %[[MASK:.*]] = arith.cmpf olt, %arg1, %arg1 : tensor<2xf32>
  %2 = arith.cmpf olt, %t, %t : tensor<2xf32>
  // CHECK-NEXT: arith.select %[[MASK]], %arg1, %arg1 : tensor<2xi1>, tensor<2xf32>
  %3 = arith.select %2, %t, %t : tensor<2xi1>, tensor<2xf32>
  // CHECK-NEXT: arith.index_cast %c3 : index to i32
  %4 = arith.index_cast %n : index to i32
  // CHECK-NEXT: %sum, %overflow = arith.addui_extended %c-1_i32, %c-1_i32 : i32, i1
  %5:2 = arith.addui_extended %i, %i : i32, i1
  // CHECK-NEXT: %cast = tensor.cast %arg1 : tensor<2xf32> to tensor<?xf32>
  %6 = tensor.cast %t : tensor<2xf32> to tensor<?xf32>
  // CHECK-NEXT: builtin.unrealized_conversion_cast %arg0 : f32 to i32, i1
  %7:2 = builtin.unrealized_conversion_cast %f : f32 to i32, i1
  return
}

// CHECK-LABEL: func @branches
func.func @branches(%p: i1, %i: i32) {
  // CHECK-NEXT: cf.assert %arg0, "why"
  cf.assert %p, "why"
  // CHECK-NEXT: cf.cond_br %arg0, ^bb1(%arg1 : i32), ^bb2
  cf.cond_br %p, ^loop(%i : i32), ^done
// CHECK-NEXT: ^bb1(%0: i32):  // 2 preds: ^bb0, ^bb1
^loop(%j: i32):
  // CHECK-NEXT: cf.switch %0 : i32, [
  // CHECK-NEXT: default: ^bb2,
  // CHECK-NEXT: 4: ^bb1(%0 : i32)
  // CHECK-NEXT: ]
  cf.switch %j : i32, [default: ^done, 4: ^loop(%j : i32)]
^done:
  return
// CHECK: ^bb3:  // no predecessors
// CHECK-NEXT: cf.br ^bb2
^dead:
  cf.br ^done
}

}
