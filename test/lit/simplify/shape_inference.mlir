// RUN: tfopt %s -tf-shape-inference | FileCheck %s

!u = tensor<*xf32>

module attributes {tf.versions = {producer = 2000 : i32}} {
  // CHECK-LABEL: func @broadcast(
  // CHECK-SAME: -> tensor<?x3xf32> {
  func.func @broadcast(%a0: tensor<?x1xf32>, %a1: tensor<3xf32>) -> tensor<*xf32> {
    %r = "tf.Mul"(%a0, %a1) : (tensor<?x1xf32>, tensor<3xf32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @product(
  // CHECK-SAME: -> tensor<2x5xf32> {
  func.func @product(%a0: tensor<2x?xf32>, %a1: tensor<5x4xf32>) -> tensor<*xf32> {
    %r = "tf.MatMul"(%a0, %a1) {transpose_a = false, transpose_b = true, grad_a = false, grad_b = false} : (tensor<2x?xf32>, tensor<5x4xf32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @convolution(
  // CHECK-SAME: -> tensor<?x5x5x8xf32> {
  func.func @convolution(%a0: tensor<?x9x9x3xf32>, %a1: tensor<3x3x3x8xf32>) -> tensor<*xf32> {
    %r = "tf.Conv2D"(%a0, %a1) {strides = [1, 2, 2, 1], padding = "SAME"} : (tensor<?x9x9x3xf32>, tensor<3x3x3x8xf32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @pooling(
  // CHECK-SAME: -> tensor<1x4x4x3xf32> {
  func.func @pooling(%a0: tensor<1x9x9x3xf32>) -> tensor<*xf32> {
    %r = "tf.MaxPool"(%a0) {ksize = [1, 2, 2, 1], strides = [1, 2, 2, 1], padding = "VALID"} : (tensor<1x9x9x3xf32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @reshape(
  // CHECK-SAME: -> tensor<3x8xf32> {
  func.func @reshape(%a0: tensor<4x6xf32>) -> tensor<*xf32> {
    %a1 = "tf.Const"() {value = dense<[-1, 8]> : tensor<2xi32>} : () -> tensor<2xi32>
    %r = "tf.Reshape"(%a0, %a1) : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @mean(
  // CHECK-SAME: -> tensor<1x6xf32> {
  func.func @mean(%a0: tensor<4x6xf32>) -> tensor<*xf32> {
    %a1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %r = "tf.Mean"(%a0, %a1) {keep_dims = true} : (tensor<4x6xf32>, tensor<i32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @embedding(
  // CHECK-SAME: -> tensor<?x5x8xf32> {
  func.func @embedding(%a0: tensor<100x8xf32>, %a1: tensor<?x5xi32>) -> tensor<*xf32> {
    %a2 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
    %r = "tf.GatherV2"(%a0, %a1, %a2) {batch_dims = 0} : (tensor<100x8xf32>, tensor<?x5xi32>, tensor<i32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @attention(
  // CHECK-SAME: -> tensor<2x5x7xf32> {
  func.func @attention(%a0: tensor<2x5x8xf32>, %a1: tensor<2x7x8xf32>) -> tensor<*xf32> {
    %r = "tf.Einsum"(%a0, %a1) {equation = "bqd,bkd->bqk"} : (tensor<2x5x8xf32>, tensor<2x7x8xf32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @resize(
  // CHECK-SAME: -> tensor<1x4x6x3xf32> {
  func.func @resize(%a0: tensor<1x?x?x3xf32>) -> tensor<*xf32> {
    %a1 = "tf.Const"() {value = dense<[4, 6]> : tensor<2xi32>} : () -> tensor<2xi32>
    %r = "tf.ResizeBilinear"(%a0, %a1) : (tensor<1x?x?x3xf32>, tensor<2xi32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @no_rule(
  // CHECK-SAME: -> tensor<*xf32> {
  func.func @no_rule(%a0: tensor<2xf32>) -> tensor<*xf32> {
    %r = "tf.Unknown"(%a0) : (tensor<2xf32>) -> tensor<*xf32>
    return %r : tensor<*xf32>
  }

  // CHECK-LABEL: func @through_a_call_and_a_variable(
  // CHECK-SAME: -> tensor<3xf32> {
  func.func @through_a_call_and_a_variable(%v: tensor<!tf_type.resource<tensor<3xf32>>>) -> !u {
    %0 = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<3xf32>>>) -> !u
    %1 = "tf.PartitionedCall"(%0) {f = @callee} : (!u) -> !u
    return %1 : !u
  }

  // CHECK: func private @callee(%arg0: tensor<3xf32>) -> tensor<3xf32>
  func.func private @callee(%x: !u) -> !u {
    %0 = "tf.Sin"(%x) : (!u) -> !u
    return %0 : !u
  }

  // CHECK-LABEL: func @branches_that_disagree(
  // CHECK-SAME: -> tensor<*xf32> {
  func.func @branches_that_disagree(%p: tensor<i1>, %a: tensor<2xf32>, %b: tensor<2x2xf32>) -> !u {
    %0 = "tf.IfRegion"(%p) ({
      "tf.Yield"(%a) : (tensor<2xf32>) -> ()
    }, {
      "tf.Yield"(%b) : (tensor<2x2xf32>) -> ()
    }) {is_stateless = true} : (tensor<i1>) -> !u
    return %0 : !u
  }

  // CHECK-LABEL: func @a_window_must_fit_but_the_batch_may_be_empty(
  // CHECK-SAME: -> (tensor<*xf32>, tensor<0x1x1x1xf32>) {
  func.func @a_window_must_fit_but_the_batch_may_be_empty(%x: tensor<0x2x2x1xf32>) -> (!u, !u) {
    %0 = "tf.MaxPool"(%x) {ksize = [1, 3, 3, 1], strides = [1, 1, 1, 1], padding = "VALID"} : (tensor<0x2x2x1xf32>) -> !u
    %1 = "tf.MaxPool"(%x) {ksize = [1, 2, 2, 1], strides = [1, 1, 1, 1], padding = "VALID"} : (tensor<0x2x2x1xf32>) -> !u
    return %0, %1 : !u, !u
  }

  // CHECK-LABEL: func @operands_that_disagree_tell_nothing(
  // CHECK-SAME: -> (tensor<*xi1>, tensor<*xf32>) {
  func.func @operands_that_disagree_tell_nothing(%a: tensor<2xf32>, %b: tensor<3xf32>, %sizes: tensor<4xi32>,
      %filter: tensor<1x1x1x2xf32>, %gradient: tensor<1x1x1x3xf32>) -> (tensor<*xi1>, !u) {
    %0 = "tf.ApproximateEqual"(%a, %b) : (tensor<2xf32>, tensor<3xf32>) -> tensor<*xi1>
    %1 = "tf.Conv2DBackpropInput"(%sizes, %filter, %gradient) {strides = [1, 1, 1, 1], padding = "VALID"}
        : (tensor<4xi32>, tensor<1x1x1x2xf32>, tensor<1x1x1x3xf32>) -> !u
    return %0, %1 : tensor<*xi1>, !u
  }

  // CHECK-LABEL: func @split_along_an_unknown_axis(
  // CHECK-SAME: -> tensor<?x?xf32> {
  func.func @split_along_an_unknown_axis(%x: tensor<6x6xf32>, %axis: tensor<i32>) -> !u {
    %sizes = "tf.Const"() {value = dense<3> : tensor<2xi64>} : () -> tensor<2xi64>
    %0:2 = "tf.SplitV"(%x, %sizes, %axis) : (tensor<6x6xf32>, tensor<2xi64>, tensor<i32>) -> (!u, !u)
    return %0#0 : !u
  }
}
