// RUN: tfopt %s -tf-functional-control-flow-to-regions | FileCheck %s --check-prefixes=CHECK,PLAIN
// RUN: tfopt %s -tf-functional-control-flow-to-regions=allow-passthrough-args | FileCheck %s --check-prefixes=CHECK,PASS

!t = tensor<f32>

func.func private @step(!t) -> !t
func.func private @loose(tensor<*xf32>) -> !t

// CHECK-LABEL: func @branches
// CHECK-NEXT: %[[P:.*]] = "tf.ToBool"(%arg0) {_mark, device = "d"}
// CHECK-NEXT: "tf.IfRegion"(%[[P]]) <{_else_func_name = "loose", _then_func_name = "step", is_stateless = true}>
// CHECK-NEXT: call @step(%arg0)
// CHECK: %[[CAST:.*]] = "tf.Cast"(%arg0)
// CHECK-NEXT: call @loose(%[[CAST]])
// CHECK: }) {_mark, device = "d"} :
// CHECK-NEXT: "tf.CaseRegion"(%arg1)
// CHECK-NEXT: call @step
func.func @branches(%x: !t, %index: tensor<i32>) -> !t {
  %0 = "tf.If"(%x, %x) {then_branch = @step, else_branch = @loose, is_stateless = true, _mark, device = "d", lost} : (!t, !t) -> !t
  %1 = "tf.Case"(%index, %0) {branches = [@step], is_stateless = true} : (tensor<i32>, !t) -> !t
  return %1 : !t
}

// CHECK-LABEL: func @loop
// CHECK-NEXT: "tf.WhileRegion"(%arg0) <{is_stateless = false, parallel_iterations = 10 : i64, shape_invariant}>
// CHECK: %[[GO:.*]] = "tf.ToBool"
// PLAIN-NEXT: "tf.Yield"(%[[GO]]) :
// PASS-NEXT: "tf.Yield"(%[[GO]], %arg1) :
func.func @loop(%x: !t) -> !t {
  %0 = "tf.While"(%x) {cond = @loose, body = @step, is_stateless = false, shape_invariant} : (!t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @generator
// PLAIN-NEXT: "tf.GeneratorDataset"(
// PASS-NEXT: "tf.GeneratorDatasetRegion"(
func.func @generator(%x: !t) {
  %0 = "tf.GeneratorDataset"(%x) {init_func = @step, next_func = @step, finalize_func = @step, output_types = [f32],
      output_shapes = [#tf_type.shape<>], operandSegmentSizes = array<i32: 1, 0, 0>} : (!t) -> tensor<!tf_type.variant>
  return
}
