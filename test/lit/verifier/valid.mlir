// Odd but valid IR, which the verifier must let through.
// RUN: tfopt %s | FileCheck %s

// CHECK-LABEL: func @later_block_dominates
func.func @later_block_dominates(%c: i1, %n: i32) -> i32 {
  cf.br ^define
^use:
  cf.switch %n : i32, [default: ^done(%sum : i32), 1: ^define]
^define:
  %sum = arith.addi %n, %n : i32
  cf.cond_br %c, ^use, ^done(%n : i32)
^done(%result: i32):
  return %result : i32
}

// CHECK-LABEL: func @unreachable_block_is_not_checked
func.func @unreachable_block_is_not_checked() {
  return
^dead:
  %0 = arith.negf %1 : f32
  %1 = arith.negf %0 : f32
  return
}

// CHECK-LABEL: func @unknown_op_has_a_graph_region
func.func @unknown_op_has_a_graph_region() {
  "tf.Mystery"() ({
    %0 = "tf.Neg"(%1) : (tensor<f32>) -> tensor<f32>
    %1 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  }) : () -> ()
  "tf.MaybeTerminator"() : () -> ()
}

// CHECK-LABEL: func @refs_and_vague_shapes
func.func @refs_and_vague_shapes(%ref: tensor<2x!tf_type.f32ref>, %any: tensor<*xf32>) {
  %0 = "tf.Identity"(%ref) : (tensor<2x!tf_type.f32ref>) -> tensor<?xf32>
  %1 = "tf.AddV2"(%ref, %any) : (tensor<2x!tf_type.f32ref>, tensor<*xf32>) -> tensor<5x2xf32>
  %2 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<1xf32>
  %3 = "tf.IdentityN"(%0, %1) : (tensor<?xf32>, tensor<5x2xf32>) -> tensor<i1>
  return
}

// CHECK-LABEL: func @casts_and_calls
func.func @casts_and_calls(%x: i32, %t: tensor<2xf32>) -> i32 {
  %wide = arith.extsi %x : i32 to i64
  %index = arith.index_cast %wide : i64 to index
  %less = arith.cmpf olt, %t, %t : tensor<2xf32>
  %least = arith.select %less, %t, %t : tensor<2xi1>, tensor<2xf32>
  %one = arith.constant 1 : i32
  %f = constant @casts_and_calls : (i32, tensor<2xf32>) -> i32
  %0 = call_indirect %f(%one, %least) : (i32, tensor<2xf32>) -> i32
  %1 = call @casts_and_calls(%0, %t) : (i32, tensor<2xf32>) -> i32
  return %1 : i32
}

// CHECK-LABEL: module @inner
module @inner {
  func.func private @casts_and_calls()
  func.func @own_symbols() {
    call @casts_and_calls() : () -> ()
    return
  }
}
