// RUN: tfopt %s -tf-region-control-flow-to-functional -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<f32>

// CHECK: func private @choice_else(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK-NEXT: return %arg1
// CHECK: func private @choice_then(%arg0: tensor<f32>, %arg1: tensor<f32>)
// CHECK-NEXT: %[[COPY:.*]] = "tf.Const"
// CHECK-NEXT: "tf.Mul"(%arg0, %[[COPY]])
// CHECK: func @captures_become_arguments
// CHECK-NEXT: "tf.Const"
// CHECK-NEXT: "tf.If"(%arg0, %arg0, %arg1) <{else_branch = @choice_else, is_stateless = true, then_branch = @choice_then}> {_xla_propagate_compile_time_consts = true}
func.func @captures_become_arguments(%x: !t, %y: !t) -> !t {
  %two = "tf.Const"() {value = dense<2.0> : !t} : () -> !t
  %p = "tf.ToBool"(%x) : (!t) -> tensor<i1>
  %0 = "tf.IfRegion"(%p) ({
    %1 = "tf.Mul"(%x, %two) : (!t, !t) -> !t
    "tf.Yield"(%1) : (!t) -> ()
  }, {
    "tf.Yield"(%y) : (!t) -> ()
  }) {is_stateless = true} : (tensor<i1>) -> !t loc("choice@function")
  return %0 : !t
}

// -----

!t = tensor<f32>

func.func private @test(!t, !t) -> tensor<i1>
func.func private @step(!t, !t) -> (!t, !t)

// CHECK-LABEL: func @calls_are_reused_only_in_order
// CHECK-NEXT: "tf.While"(%arg0, %arg1) <{body = @step, cond = @test,
// CHECK-NEXT: "tf.While"(%arg0, %arg1) <{body = @tf.WhileRegion_body, cond = @tf.WhileRegion_cond,
func.func @calls_are_reused_only_in_order(%x: !t, %y: !t) {
  %0:2 = "tf.WhileRegion"(%x, %y) ({
  ^bb0(%a: !t, %b: !t):
    %go = func.call @test(%a, %b) : (!t, !t) -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !t, %b: !t):
    %next:2 = func.call @step(%a, %b) : (!t, !t) -> (!t, !t)
    "tf.Yield"(%next#0, %next#1) : (!t, !t) -> ()
  }) {is_stateless = false} : (!t, !t) -> (!t, !t)
  %1:2 = "tf.WhileRegion"(%x, %y) ({
  ^bb0(%a: !t, %b: !t):
    %go = func.call @test(%b, %a) : (!t, !t) -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%a: !t, %b: !t):
    %next:2 = func.call @step(%b, %a) : (!t, !t) -> (!t, !t)
    "tf.Yield"(%next#0, %next#1) : (!t, !t) -> ()
  }) {is_stateless = false} : (!t, !t) -> (!t, !t)
  return
}

// -----

func.func @generator_that_captures(%x: tensor<f32>) {
  // expected-error @below {{failed to convert to functional form}}
  %0 = "tf.GeneratorDatasetRegion"() ({
    "tf.Yield"(%x) : (tensor<f32>) -> ()
  }, {
  ^bb0(%state: tensor<f32>):
    "tf.Yield"(%state) : (tensor<f32>) -> ()
  }, {
  ^bb0(%state: tensor<f32>):
    "tf.Yield"(%state) : (tensor<f32>) -> ()
  }) {output_types = [f32], output_shapes = [#tf_type.shape<>], operandSegmentSizes = array<i32: 0, 0, 0>} : () -> tensor<!tf_type.variant>
  return
}
