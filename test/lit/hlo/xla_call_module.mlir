// RUN: tfopt %s -tf-xla-callmodule-op-to-stablehlo-pass -check-results | FileCheck %s
// RUN: tfopt %s -tf-shape-inference | FileCheck %s --check-prefix=KEPT
// RUN: tfopt %s -tf-shape-inference=enable-stablehlo-propagation -check-results | FileCheck %s --check-prefix=STORED
// RUN: tfopt %s -tf-standard-pipeline=enable-stablehlo-shape-propagation | FileCheck %s --check-prefix=STORED
// RUN: sed 's/tensor<2x3xf32>/tensor<1x3xf32>/' %s | not tfopt -tf-xla-callmodule-op-to-stablehlo-pass 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ASSERTION

// It flattens a batch of at least two rows, on either of two platforms.
#module = "func.func @main(%p: tensor<i32>, %x: tensor<?x3xf32>) -> tensor<?xf32> { %n = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x3xf32>) -> tensor<i32> %one = stablehlo.constant dense<1> : tensor<i32> %ok = stablehlo.compare GT, %n, %one : (tensor<i32>, tensor<i32>) -> tensor<i1> stablehlo.custom_call @shape_assertion(%ok, %n) {error_message = \22n is {0}\22, has_side_effect = true} : (tensor<i1>, tensor<i32>) -> () %r = call @flat(%n, %x) : (tensor<i32>, tensor<?x3xf32>) -> tensor<?xf32> return %r : tensor<?xf32> } func.func private @flat(%n: tensor<i32>, %x: tensor<?x3xf32>) -> tensor<?xf32> { %three = stablehlo.constant dense<3> : tensor<i32> %count = stablehlo.multiply %n, %three : tensor<i32> %shape = stablehlo.reshape %count : (tensor<i32>) -> tensor<1xi32> %r = stablehlo.dynamic_reshape %x, %shape : (tensor<?x3xf32>, tensor<1xi32>) -> tensor<?xf32> return %r : tensor<?xf32> }"

module attributes {tf.versions = {producer = 1000 : i32}} {
  // CHECK-LABEL: func @symbolic_sizes_take_those_of_the_operands
  // CHECK-NOT: {{call|XlaCallModule}}
  // CHECK: %[[SHAPE:.*]] = stablehlo.constant dense<6> : tensor<1xi32>
  // CHECK-NEXT: stablehlo.dynamic_reshape %arg0, %[[SHAPE]] : (tensor<2x3xf32>, tensor<1xi32>) -> tensor<6xf32>
  // KEPT: module = "func.func @main(%p: tensor<i32>, %x: tensor<?x3xf32>)
  // KEPT-SAME: -> tensor<6xf32>{{$}}
  // STORED: @main(%arg0: tensor<i32>, %arg1: tensor<2x3xf32>) -> tensor<6xf32>
  // ASSERTION: error: 'tf.XlaCallModule' op holds a module that does not fit its operands: fails an assertion: n is 1
  func.func @symbolic_sizes_take_those_of_the_operands(%x: tensor<2x3xf32>) -> tensor<*xf32> {
    %0 = "tf.XlaCallModule"(%x) <{Sout = [#tf_type.shape<?>], module = #module, platforms = ["TPU", "CPU"], version = 9}>
        : (tensor<2x3xf32>) -> tensor<*xf32>
    return %0 : tensor<*xf32>
  }
}
