// RUN: tfopt %s -tfr-expand -verify-diagnostics | FileCheck %s --implicit-check-not=tfr.

tfr.func @tf__power(%x: !tfr.tensor<T>, %n: i32 {tfr.name = "n"}) -> !tfr.tensor<T> attributes {T} {
  %one = arith.constant 1 : i32
  %is_one = arith.cmpi eq, %n, %one : i32
  %0 = scf.if %is_one -> !tfr.tensor<T> {
    scf.yield %x : !tfr.tensor<T>
  } else {
    %less = arith.subi %n, %one : i32
    %rest = tfr.call @tf__power(%x, %less) : (!tfr.tensor<T>, i32) -> !tfr.tensor
    %product = tfr.call @tf__mul(%rest, %x) : (!tfr.tensor, !tfr.tensor<T>) -> !tfr.tensor<T>
    scf.yield %product : !tfr.tensor<T>
  }
  tfr.return %0 : !tfr.tensor<T>
}

// CHECK-LABEL: func @recurses_on_an_attribute
// CHECK-NEXT: %[[SQUARE:.*]] = "tf.Mul"(%arg0, %arg0) {device = "gpu"} : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
// CHECK-NEXT: %[[CUBE:.*]] = "tf.Mul"(%[[SQUARE]], %arg0) {device = "gpu"}
// CHECK-NEXT: %[[SAME:.*]] = "tf.Identity"(%arg0) : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT: return %[[CUBE]], %[[SAME]]
func.func @recurses_on_an_attribute(%x: tensor<2xf32>) -> (tensor<2xf32>, tensor<*xf32>) {
  %0 = "tf.Power"(%x) {n = 3, device = "gpu"} : (tensor<2xf32>) -> tensor<2xf32>
  %1 = "tf.Power"(%x) {n = 1} : (tensor<2xf32>) -> tensor<*xf32>
  return %0, %1 : tensor<2xf32>, tensor<*xf32>
}

tfr.func @tf__my_kernel_(!tfr.tensor<T>) -> !tfr.tensor<T> attributes {T}

tfr.func @tf__gram(%x: !tfr.tensor, %rows: i32 {tfr.name = "rows", tfr.default = 2 : i32}) -> !tfr.tensor_list {
  %product = tfr.call @tf__mat_mul(%x, %x) {transpose_b = true} : (!tfr.tensor, !tfr.tensor) -> !tfr.tensor
  %builtin = "tfr.cast"(%product) : (!tfr.tensor) -> tensor<*xf32>
  %square = "tf.Power"(%builtin) {n = 2} : (tensor<*xf32>) -> tensor<*xf32>
  %back = "tfr.cast"(%square) : (tensor<*xf32>) -> !tfr.tensor
  // expected-warning @below {{'MyKernel' is left, in 1 place: the library does not define @tf__my_kernel}}
  %own = tfr.call @tf__my_kernel(%back) : (!tfr.tensor) -> !tfr.tensor
  %0 = tfr.call @tf__unpack(%own, %rows) : (!tfr.tensor, i32) -> !tfr.tensor_list
  tfr.return %0 : !tfr.tensor_list
}

// CHECK-LABEL: func @needs_no_signatures_for_standard_ops
// CHECK-NEXT: "tf.MatMul"(%arg0, %arg0) <{{.*}}transpose_a = false, transpose_b = true}> {{.*}} -> tensor<2x2xf32>
// CHECK-NEXT: "tf.Mul"
// CHECK-NEXT: "tf.MyKernel"(%{{.*}}) {T = f32}
// CHECK-NEXT: %[[ROWS:.*]]:2 = "tf.Unpack"(%{{.*}}) <{axis = 0 : i64}> :
// CHECK-NEXT: return %[[ROWS]]#1
func.func @needs_no_signatures_for_standard_ops(%x: tensor<2x3xf32>) -> tensor<2xf32> {
  %0:2 = "tf.Gram"(%x) : (tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2xf32>)
  return %0#1 : tensor<2xf32>
}

tfr.func @tf__abs(%x: !tfr.tensor) -> !tfr.tensor {
  tfr.return %x : !tfr.tensor
}

// CHECK-LABEL: func @says_what_is_left
// CHECK-NEXT: "tf.Abs"
// CHECK-NEXT: "tf.Odd_Name"
func.func @says_what_is_left(%x: tensor<f32>) {
  // expected-warning @below {{'Abs' is left, in 1 place: an op that the dialect defines is never expanded}}
  %0 = "tf.Abs"(%x) : (tensor<f32>) -> tensor<f32>
  // expected-warning @below {{'Odd_Name' is left, in 2 places: an op with '_' in its name can have no composition}}
  "tf.Odd_Name"() : () -> ()
  "tf.Odd_Name"() : () -> ()
  return
}
