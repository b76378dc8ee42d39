// RUN: tfopt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func.func @quotients() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
// CHECK-NEXT:  %[[CONSTANT_0:[^ ]+]] = arith.constant -15 : i8{{$}}
// CHECK-NEXT:  %[[CONSTANT_1:[^ ]+]] = arith.constant 35 : i8{{$}}
// CHECK-NEXT:  %[[CONSTANT_2:[^ ]+]] = arith.constant 36 : i8{{$}}
// CHECK-NEXT:  %[[CONSTANT_3:[^ ]+]] = arith.constant -16 : i8{{$}}
// CHECK-NEXT:  %[[CONSTANT_4:[^ ]+]] = arith.constant -2 : i8{{$}}
// CHECK-NEXT:  %[[CONSTANT_5:[^ ]+]] = arith.constant 4 : i8{{$}}
// CHECK-NEXT:  %[[CONSTANT_6:[^ ]+]] = arith.constant 96 : i8{{$}}
// CHECK-NEXT:  %[[CONSTANT_7:[^ ]+]] = arith.constant -3 : i8{{$}}
// CHECK-NEXT:  %[[CONSTANT_8:[^ ]+]] = arith.constant 5 : i8{{$}}
// CHECK-NEXT:  return %[[CONSTANT_0]], %[[CONSTANT_1]], %[[CONSTANT_0]], %[[CONSTANT_2]], %[[CONSTANT_3]], %[[CONSTANT_4]], %[[CONSTANT_5]], %[[CONSTANT_6]], %[[CONSTANT_7]], %[[CONSTANT_8]] : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8{{$}}
// CHECK-NEXT:  }{{$}}
func.func @quotients() -> (i8, i8, i8, i8, i8, i8, i8, i8, i8, i8) {
  %a = arith.constant -77 : i8
  %b = arith.constant 5 : i8
  %0 = arith.divsi %a, %b : i8
  %1 = arith.divui %a, %b : i8
  %2 = arith.ceildivsi %a, %b : i8
  %3 = arith.ceildivui %a, %b : i8
  %4 = arith.floordivsi %a, %b : i8
  %5 = arith.remsi %a, %b : i8
  %6 = arith.remui %a, %b : i8
  %7 = arith.shli %a, %b : i8
  %8 = arith.shrsi %a, %b : i8
  %9 = arith.shrui %a, %b : i8
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9 : i8, i8, i8, i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: func.func @keeps_what_is_undefined() -> (i8, i8) {
// CHECK-NEXT:  %[[CONSTANT_0:[^ ]+]] = arith.constant -128 : i8{{$}}
// CHECK-NEXT:  %[[CONSTANT_1:[^ ]+]] = arith.constant -1 : i8{{$}}
// CHECK-NEXT:  %[[DIVSI_0:[^ ]+]] = arith.divsi %[[CONSTANT_0]], %[[CONSTANT_1]] : i8{{$}}
// CHECK-NEXT:  %[[SHLI_0:[^ ]+]] = arith.shli %[[CONSTANT_0]], %[[CONSTANT_1]] : i8{{$}}
// CHECK-NEXT:  return %[[DIVSI_0]], %[[SHLI_0]] : i8, i8{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_what_is_undefined() -> (i8, i8) {
  %a = arith.constant -128 : i8
  %b = arith.constant -1 : i8
  %0 = arith.divsi %a, %b : i8
  %1 = arith.shli %a, %b : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: func.func @keeps_a_division_by_zero() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
// CHECK-NEXT:  %[[CONSTANT_0:[^ ]+]] = arith.constant dense<[8, 7]> : tensor<2xi8>{{$}}
// CHECK-NEXT:  %[[CONSTANT_1:[^ ]+]] = arith.constant dense<7> : tensor<2xi8>{{$}}
// CHECK-NEXT:  %[[CONSTANT_2:[^ ]+]] = arith.constant dense<[1, 0]> : tensor<2xi8>{{$}}
// CHECK-NEXT:  %[[DIVUI_0:[^ ]+]] = arith.divui %[[CONSTANT_1]], %[[CONSTANT_2]] : tensor<2xi8>{{$}}
// CHECK-NEXT:  %[[REMSI_0:[^ ]+]] = arith.remsi %[[CONSTANT_1]], %[[CONSTANT_2]] : tensor<2xi8>{{$}}
// CHECK-NEXT:  return %[[DIVUI_0]], %[[REMSI_0]], %[[CONSTANT_0]] : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_a_division_by_zero() -> (tensor<2xi8>, tensor<2xi8>, tensor<2xi8>) {
  %a = arith.constant dense<7> : tensor<2xi8>
  %b = arith.constant dense<[1, 0]> : tensor<2xi8>
  %0 = arith.divui %a, %b : tensor<2xi8>
  %1 = arith.remsi %a, %b : tensor<2xi8>
  %2 = arith.addi %a, %b : tensor<2xi8>
  return %0, %1, %2 : tensor<2xi8>, tensor<2xi8>, tensor<2xi8>
}

// CHECK-LABEL: func.func @two_zeros() -> (f32, f32, f32, f32) {
// CHECK-NEXT:  %[[CONSTANT_0:[^ ]+]] = arith.constant 0.000000e+00 : f32{{$}}
// CHECK-NEXT:  %[[CONSTANT_1:[^ ]+]] = arith.constant -0.000000e+00 : f32{{$}}
// CHECK-NEXT:  %[[CONSTANT_2:[^ ]+]] = arith.constant 0x7FC00000 : f32{{$}}
// CHECK-NEXT:  return %[[CONSTANT_0]], %[[CONSTANT_1]], %[[CONSTANT_2]], %[[CONSTANT_2]] : f32, f32, f32, f32{{$}}
// CHECK-NEXT:  }{{$}}
func.func @two_zeros() -> (f32, f32, f32, f32) {
  %a = arith.constant -0.0 : f32
  %b = arith.constant 0.0 : f32
  %0 = arith.maximumf %a, %b : f32
  %1 = arith.minimumf %a, %b : f32
  %2 = arith.divf %a, %b : f32
  %3 = arith.remf %a, %b : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// CHECK-LABEL: func.func @casts(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: f16) -> (i8, i8, f16, f16, i64, f16) {
// CHECK-NEXT:  %[[CONSTANT_0:[^ ]+]] = arith.constant -4609997168567123968 : i64{{$}}
// CHECK-NEXT:  %[[CONSTANT_1:[^ ]+]] = arith.constant -2.750000e+00 : f16{{$}}
// CHECK-NEXT:  %[[CONSTANT_2:[^ ]+]] = arith.constant -2.750000e+00 : f64{{$}}
// CHECK-NEXT:  %[[CONSTANT_3:[^ ]+]] = arith.constant 1.000000e-01 : f64{{$}}
// CHECK-NEXT:  %[[CONSTANT_4:[^ ]+]] = arith.constant -2 : i8{{$}}
// CHECK-NEXT:  %[[FPTOUI_0:[^ ]+]] = arith.fptoui %[[CONSTANT_2]] : f64 to i8{{$}}
// CHECK-NEXT:  %[[TRUNCF_0:[^ ]+]] = arith.truncf %[[CONSTANT_3]] : f64 to f16{{$}}
// CHECK-NEXT:  return %[[CONSTANT_4]], %[[FPTOUI_0]], %[[CONSTANT_1]], %[[TRUNCF_0]], %[[CONSTANT_0]], %[[ARG_0]] : i8, i8, f16, f16, i64, f16{{$}}
// CHECK-NEXT:  }{{$}}
func.func @casts(%h: f16) -> (i8, i8, f16, f16, i64, f16) {
  %c = arith.constant -2.75 : f64
  %d = arith.constant 0.1 : f64
  %0 = arith.fptosi %c : f64 to i8
  %1 = arith.fptoui %c : f64 to i8
  %2 = arith.truncf %c : f64 to f16
  %3 = arith.truncf %d : f64 to f16
  %4 = arith.bitcast %c : f64 to i64
  %5 = arith.bitcast %h : f16 to i16
  %6 = arith.bitcast %5 : i16 to f16
  return %0, %1, %2, %3, %4, %6 : i8, i8, f16, f16, i64, f16
}

// CHECK-LABEL: func.func @keeps_an_index_cast_that_loses_bits(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: index) -> index {
// CHECK-NEXT:  %[[INDEX_CAST_0:[^ ]+]] = arith.index_cast %[[ARG_0]] : index to i8{{$}}
// CHECK-NEXT:  %[[INDEX_CAST_1:[^ ]+]] = arith.index_cast %[[INDEX_CAST_0]] : i8 to index{{$}}
// CHECK-NEXT:  return %[[INDEX_CAST_1]] : index{{$}}
// CHECK-NEXT:  }{{$}}
func.func @keeps_an_index_cast_that_loses_bits(%x: index) -> (index) {
  %0 = arith.index_cast %x : index to i8
  %1 = arith.index_cast %0 : i8 to index
  return %1 : index
}

// CHECK-LABEL: func.func @switch_after_switch(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: i32, %[[ARG_1:[^ ]+]]: i1) {
// CHECK-NEXT:  %[[CONSTANT_0:[^ ]+]] = arith.constant true{{$}}
// CHECK-NEXT:  cf.switch %[[ARG_0]] : i32, [{{$}}
// CHECK-NEXT:    default: ^bb2,{{$}}
// CHECK-NEXT:    4: ^bb1,{{$}}
// CHECK-NEXT:    9: ^bb3{{$}}
// CHECK-NEXT:  ]{{$}}
// CHECK-NEXT:  ^bb1:  // pred: ^bb0{{$}}
// CHECK-NEXT:  "tf.Four"() : () -> ()
// CHECK-NEXT:  "tf.Known"() : () -> ()
// CHECK-NEXT:  cf.br ^bb5{{$}}
// CHECK-NEXT:  ^bb2:  // pred: ^bb0{{$}}
// CHECK-NEXT:  "tf.Other"() : () -> ()
// CHECK-NEXT:  cf.switch %[[ARG_0]] : i32, [{{$}}
// CHECK-NEXT:    default: ^bb5,{{$}}
// CHECK-NEXT:    6: ^bb3{{$}}
// CHECK-NEXT:  ]{{$}}
// CHECK-NEXT:  ^bb3:  // 2 preds: ^bb0, ^bb2{{$}}
// CHECK-NEXT:  "tf.Six"() : () -> ()
// CHECK-NEXT:  cf.cond_br %[[ARG_1]], ^bb4, ^bb5{{$}}
// CHECK-NEXT:  ^bb4:  // pred: ^bb3{{$}}
// CHECK-NEXT:  "tf.Use"(%[[CONSTANT_0]]) : (i1) -> ()
// CHECK-NEXT:  cf.br ^bb5{{$}}
// CHECK-NEXT:  ^bb5:  // 4 preds: ^bb1, ^bb2, ^bb3, ^bb4{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @switch_after_switch(%flag: i32, %p: i1) {
  cf.switch %flag : i32, [default: ^other, 4: ^four, 9: ^other2]
^four:
  "tf.Four"() : () -> ()
  cf.switch %flag : i32, [default: ^end, 4: ^known]
^other:
  "tf.Other"() : () -> ()
  cf.switch %flag : i32, [default: ^end, 4: ^known, 5: ^end, 6: ^other2]
^other2:
  "tf.Six"() : () -> ()
  cf.cond_br %p, ^uses_condition, ^end
^uses_condition:
  "tf.Use"(%p) : (i1) -> ()
  cf.br ^end
^known:
  "tf.Known"() : () -> ()
  cf.br ^end
^end:
  return
}
