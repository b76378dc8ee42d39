// RUN: tfopt %s -test-tf-lower-tf | FileCheck %s
// RUN: tfopt %s -test-tf-lower-tf -tf-opt-quirks | FileCheck %s -check-prefix=QUIRK
// RUN: tfopt %s -test-tf-lower-tf=default-patterns=false | FileCheck %s -check-prefix=HLO
// RUN: tfopt %s -test-tf-lower-tf=pre-hlo-patterns=false | FileCheck %s -check-prefix=LITE

// CHECK-LABEL: func @new_ops_are_lowered_in_turn(
// CHECK: %[[ONE:.*]] = "tf.Const"() <{value = dense<1.0
// CHECK-NEXT: "tf.Div"(%[[ONE]], %arg0) : (
func.func @new_ops_are_lowered_in_turn(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = "tf.Inv"(%x) {device = "/CPU:0"} : (tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @strings_are_still_added(
// CHECK: "tf.Add"
func.func @strings_are_still_added(%x: tensor<!tf_type.string>) -> tensor<!tf_type.string> {
  %0 = "tf.Add"(%x, %x) : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
  return %0 : tensor<!tf_type.string>
}

// CHECK-LABEL: func @terms_are_summed_in_pairs(
// CHECK: %[[AB:.*]] = "tf.AddV2"(%arg0, %arg1)
// CHECK-NEXT: %[[CD:.*]] = "tf.AddV2"(%arg2, %arg3)
// CHECK-NEXT: %[[FOUR:.*]] = "tf.AddV2"(%[[AB]], %[[CD]])
// CHECK-NEXT: "tf.AddV2"(%[[FOUR]], %arg4)
func.func @terms_are_summed_in_pairs(%a: tensor<f32>, %b: tensor<f32>, %c: tensor<f32>, %d: tensor<f32>, %e: tensor<f32>) -> tensor<f32> {
  %0 = "tf.AddN"(%a, %b, %c, %d, %e)
    : (tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>, tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @a_refined_result_keeps_the_function_valid(
// CHECK: "tf.AddV2"{{.*}} -> tensor<2xf32>
// CHECK-NEXT: -> tensor<*xf32>
// CHECK-NEXT: return
func.func @a_refined_result_keeps_the_function_valid(%a: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.AddN"(%a, %a) : (tensor<2xf32>, tensor<2xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @softmax_is_lowered_only_before_hlo(
// CHECK: "tf.Max"{{.*}} -> tensor<2x1xf32>
// HLO-LABEL: func @softmax_is_lowered_only_before_hlo(
// HLO: "tf.Max"
// LITE-LABEL: func @softmax_is_lowered_only_before_hlo(
// LITE-NEXT: "tf.Softmax"
func.func @softmax_is_lowered_only_before_hlo(%x: tensor<2x3xf32>) -> tensor<2x3xf32> {
  %0 = "tf.Softmax"(%x) : (tensor<2x3xf32>) -> tensor<2x3xf32>
  return %0 : tensor<2x3xf32>
}

// CHECK-LABEL: func @expm1_keeps_its_precision(
// CHECK: "tf.Tanh"
// HLO-LABEL: func @expm1_keeps_its_precision(
// HLO-NEXT: "tf.Expm1"
// QUIRK-LABEL: func @expm1_keeps_its_precision(
// QUIRK: %[[POWER:.*]] = "tf.Exp"(%arg0)
// QUIRK-NEXT: "tf.Sub"(%[[POWER]],
func.func @expm1_keeps_its_precision(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Expm1"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @complex_expm1_stays(
// CHECK: "tf.Expm1"
func.func @complex_expm1_stays(%x: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %0 = "tf.Expm1"(%x) : (tensor<complex<f32>>) -> tensor<complex<f32>>
  return %0 : tensor<complex<f32>>
}

// CHECK-LABEL: func @round_keeps_a_negative_zero(
// CHECK: %[[UP:.*]] = "tf.Ceil"(%arg0)
// CHECK-NEXT: "tf.SelectV2"(%{{.*}}, %[[UP]],
// QUIRK-LABEL: func @round_keeps_a_negative_zero(
// QUIRK-COUNT-2: "tf.SelectV2"
func.func @round_keeps_a_negative_zero(%x: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.Round"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @complex_gradient_conjugates(
// CHECK: "tf.Conj"(%arg0)
// QUIRK-LABEL: func @complex_gradient_conjugates(
// QUIRK: "tf.Div"(%{{.*}}, %arg0)
func.func @complex_gradient_conjugates(%y: tensor<complex<f32>>, %g: tensor<complex<f32>>) -> tensor<complex<f32>> {
  %0 = "tf.SqrtGrad"(%y, %g) : (tensor<complex<f32>>, tensor<complex<f32>>) -> tensor<complex<f32>>
  return %0 : tensor<complex<f32>>
}

// CHECK-LABEL: func @selu_is_linear_at_zero(
// CHECK: "tf.GreaterEqual"(%arg1,
// QUIRK-LABEL: func @selu_is_linear_at_zero(
// QUIRK: "tf.Greater"(%arg1,
func.func @selu_is_linear_at_zero(%g: tensor<2xf32>, %y: tensor<2xf32>) -> tensor<2xf32> {
  %0 = "tf.SeluGrad"(%g, %y) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @update_is_no_sum(
// CHECK-NEXT: "tf.TensorScatterUpdate"
// QUIRK-LABEL: func @update_is_no_sum(
// QUIRK-COUNT-2: "tf.TensorScatterAdd"
func.func @update_is_no_sum(%t: tensor<4xf32>, %i: tensor<2x1xi32>, %u: tensor<2xf32>) -> tensor<4xf32> {
  %0 = "tf.TensorScatterUpdate"(%t, %i, %u) : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @scatter_takes_only_the_shape_of_its_model(
// CHECK: "tf.TensorScatterAdd"{{.*}} : (tensor<4xf32>, tensor<2x1xi32>, tensor<2xf32>)
func.func @scatter_takes_only_the_shape_of_its_model(%t: tensor<4xi32>, %i: tensor<2x1xi32>, %u: tensor<2xf32>) -> tensor<4xf32> {
  %s = "tf.Shape"(%t) : (tensor<4xi32>) -> tensor<1xi32>
  %0 = "tf.ScatterNd"(%i, %u, %s) : (tensor<2x1xi32>, tensor<2xf32>, tensor<1xi32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// CHECK-LABEL: func @one_logit_for_all_classes_stays(
// CHECK: "tf.SoftmaxCrossEntropyWithLogits"
func.func @one_logit_for_all_classes_stays(%x: tensor<2x1xf32>, %p: tensor<2x3xf32>) -> tensor<2xf32> {
  %0:2 = "tf.SoftmaxCrossEntropyWithLogits"(%x, %p)
    : (tensor<2x1xf32>, tensor<2x3xf32>) -> (tensor<2xf32>, tensor<2x3xf32>)
  return %0#0 : tensor<2xf32>
}

// CHECK-LABEL: func @zeros_for_an_initialized_tensor(
// CHECK: "tf.BroadcastTo"
// CHECK-NEXT: "tf.Empty"
func.func @zeros_for_an_initialized_tensor(%s: tensor<2xi32>) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %0 = "tf.Empty"(%s) {init = true} : (tensor<2xi32>) -> tensor<?x?xf32>
  %1 = "tf.Empty"(%s) : (tensor<2xi32>) -> tensor<?x?xf32>
  return %0, %1 : tensor<?x?xf32>, tensor<?x?xf32>
}

// CHECK-LABEL: func @composition_is_applied_in_order(
// CHECK-NEXT: %[[SINE:.*]] = "tf.Sin"(%arg0)
// CHECK-NEXT: "tf.Abs"(%[[SINE]])
func.func @composition_is_applied_in_order(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf._UnaryOpsComposition"(%x) {op_names = ["Sin", "Abs"]} : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}

// CHECK-LABEL: func @full_turns_are_no_roll(
// CHECK-NEXT: return %arg0
func.func @full_turns_are_no_roll(%x: tensor<3x2xf32>) -> tensor<3x2xf32> {
  %n = "tf.Const"() {value = dense<[4, -1, 2]> : tensor<3xi64>} : () -> tensor<3xi64>
  %a = "tf.Const"() {value = dense<[0, -2, 1]> : tensor<3xi64>} : () -> tensor<3xi64>
  %0 = "tf.Roll"(%x, %n, %a) : (tensor<3x2xf32>, tensor<3xi64>, tensor<3xi64>) -> tensor<3x2xf32>
  return %0 : tensor<3x2xf32>
}

// CHECK-LABEL: func @lgamma_of_unknown_size_uses_scalars(
// CHECK: dense<7.500000e+00> : tensor<f32>
// CHECK: "tf.Cast"(%arg0){{.*}} -> tensor<?xf32>
func.func @lgamma_of_unknown_size_uses_scalars(%x: tensor<?xf16>) -> tensor<?xf16> {
  %0 = "tf.Lgamma"(%x) : (tensor<?xf16>) -> tensor<?xf16>
  return %0 : tensor<?xf16>
}

// CHECK-LABEL: func @aligned_corners_stay(
// CHECK: "tf.ResizeNearestNeighbor"
func.func @aligned_corners_stay(%x: tensor<1x2x2x1xf32>, %s: tensor<2xi32>) -> tensor<1x?x?x1xf32> {
  %0 = "tf.ResizeNearestNeighbor"(%x, %s) {align_corners = true}
    : (tensor<1x2x2x1xf32>, tensor<2xi32>) -> tensor<1x?x?x1xf32>
  return %0 : tensor<1x?x?x1xf32>
}
