// RUN: tfopt %s -canonicalize | FileCheck %s

// CHECK-LABEL: func @integers_wrap(
// CHECK-NEXT: dense<[-128, 2]>
// CHECK-NEXT: return
func.func @integers_wrap() -> tensor<2xi8> {
  %0 = "tf.Const"() {value = dense<[127, 1]> : tensor<2xi8>} : () -> tensor<2xi8>
  %1 = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>
  %r = "tf.AddV2"(%0, %1) : (tensor<2xi8>, tensor<i8>) -> tensor<2xi8>
  return %r : tensor<2xi8>
}

// CHECK-LABEL: func @division_truncates(
// CHECK-NEXT: dense<[-3, 3]>
// CHECK-NEXT: return
func.func @division_truncates() -> tensor<2xi32> {
  %0 = "tf.Const"() {value = dense<[-7, 7]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Div"(%0, %1) : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @floor_modulo(
// CHECK-NEXT: dense<[2, 1]>
// CHECK-NEXT: return
func.func @floor_modulo() -> tensor<2xi32> {
  %0 = "tf.Const"() {value = dense<[-7, 7]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.FloorMod"(%0, %1) : (tensor<2xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @subnormals_stay(
// CHECK-NEXT: dense<3.33333312E-39>
// CHECK-NEXT: return
func.func @subnormals_stay() -> tensor<f32> {
  %0 = "tf.Const"() {value = dense<1.0> : tensor<f32>} : () -> tensor<f32>
  %1 = "tf.Const"() {value = dense<3.0e38> : tensor<f32>} : () -> tensor<f32>
  %r = "tf.Div"(%0, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return %r : tensor<f32>
}

// CHECK-LABEL: func @not_a_choice_between_zeros(
// CHECK: "tf.Relu"
func.func @not_a_choice_between_zeros() -> tensor<3xf16> {
  %0 = "tf.Const"() {value = dense<[-0.0, -1.0, 2.0]> : tensor<3xf16>} : () -> tensor<3xf16>
  %r = "tf.Relu"(%0) : (tensor<3xf16>) -> tensor<3xf16>
  return %r : tensor<3xf16>
}

// CHECK-LABEL: func @comparison(
// CHECK-NEXT: dense<[true, false]>
// CHECK-NEXT: return
func.func @comparison() -> tensor<2xi1> {
  %0 = "tf.Const"() {value = dense<[1, 5]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Less"(%0, %1) : (tensor<2xi32>, tensor<i32>) -> tensor<2xi1>
  return %r : tensor<2xi1>
}

// CHECK-LABEL: func @selection(
// CHECK-NEXT: dense<[1, 2]>
// CHECK-NEXT: return
func.func @selection() -> tensor<2xi32> {
  %0 = "tf.Const"() {value = dense<[true, false]> : tensor<2xi1>} : () -> tensor<2xi1>
  %1 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.SelectV2"(%0, %1, %2) : (tensor<2xi1>, tensor<i32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @cast_truncates(
// CHECK-NEXT: dense<[-1, 2]>
// CHECK-NEXT: return
func.func @cast_truncates() -> tensor<2xi32> {
  %0 = "tf.Const"() {value = dense<[-1.9, 2.9]> : tensor<2xf32>} : () -> tensor<2xf32>
  %r = "tf.Cast"(%0) : (tensor<2xf32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @sum(
// CHECK-NEXT: dense<[6, 15]>
// CHECK-NEXT: return
func.func @sum() -> tensor<2xi32> {
  %0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %1 = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Sum"(%0, %1) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @arg_max(
// CHECK-NEXT: dense<2>
// CHECK-NEXT: return
func.func @arg_max() -> tensor<2xi64> {
  %0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %1 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.ArgMax"(%0, %1) : (tensor<2x3xi32>, tensor<i32>) -> tensor<2xi64>
  return %r : tensor<2xi64>
}

// CHECK-LABEL: func @transpose(
// CHECK-NEXT: dense<{{\[}}[1, 4], [2, 5], [3, 6]]>
// CHECK-NEXT: return
func.func @transpose() -> tensor<3x2xi32> {
  %0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %1 = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.Transpose"(%0, %1) : (tensor<2x3xi32>, tensor<2xi32>) -> tensor<3x2xi32>
  return %r : tensor<3x2xi32>
}

// CHECK-LABEL: func @strided_slice(
// CHECK-NEXT: dense<[6, 5, 4]>
// CHECK-NEXT: return
func.func @strided_slice() -> tensor<3xi32> {
  %0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %1 = "tf.Const"() {value = dense<[1, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %2 = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %3 = "tf.Const"() {value = dense<[1, -1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %r = "tf.StridedSlice"(%0, %1, %2, %3) {begin_mask = 2, end_mask = 2, shrink_axis_mask = 1} : (tensor<2x3xi32>, tensor<2xi32>, tensor<2xi32>, tensor<2xi32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func @gather(
// CHECK-NEXT: dense<{{\[}}[3, 1], [6, 4]]>
// CHECK-NEXT: return
func.func @gather() -> tensor<2x2xi32> {
  %0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %1 = "tf.Const"() {value = dense<[2, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %2 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.GatherV2"(%0, %1, %2) : (tensor<2x3xi32>, tensor<2xi32>, tensor<i32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: func @pack(
// CHECK-NEXT: dense<[1, 2]>
// CHECK-NEXT: return
func.func @pack() -> tensor<2xi32> {
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Pack"(%0, %1) : (tensor<i32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @concatenate(
// CHECK-NEXT: dense<[1, 2, 3]>
// CHECK-NEXT: return
func.func @concatenate() -> tensor<3xi32> {
  %0 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.Const"() {value = dense<[2, 3]> : tensor<2xi32>} : () -> tensor<2xi32>
  %2 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.ConcatV2"(%0, %1, %2) : (tensor<1xi32>, tensor<2xi32>, tensor<i32>) -> tensor<3xi32>
  return %r : tensor<3xi32>
}

// CHECK-LABEL: func @pad(
// CHECK-NEXT: dense<[0, 7, 0, 0]>
// CHECK-NEXT: return
func.func @pad() -> tensor<4xi32> {
  %0 = "tf.Const"() {value = dense<7> : tensor<1xi32>} : () -> tensor<1xi32>
  %1 = "tf.Const"() {value = dense<[[1, 2]]> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %r = "tf.Pad"(%0, %1) : (tensor<1xi32>, tensor<1x2xi32>) -> tensor<4xi32>
  return %r : tensor<4xi32>
}

// CHECK-LABEL: func @product(
// CHECK-NEXT: dense<{{\[}}[14, 32], [32, 77]]>
// CHECK-NEXT: return
func.func @product() -> tensor<2x2xi32> {
  %0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %1 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %r = "tf.MatMul"(%0, %1) {transpose_b = true} : (tensor<2x3xi32>, tensor<2x3xi32>) -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}

// CHECK-LABEL: func @convolution(
// CHECK-NEXT: dense<2.400000e+01>
// CHECK-NEXT: return
func.func @convolution() -> tensor<1x1x1x1xf32> {
  %0 = "tf.Const"() {value = dense<2.0> : tensor<1x2x2x1xf32>} : () -> tensor<1x2x2x1xf32>
  %1 = "tf.Const"() {value = dense<3.0> : tensor<2x2x1x1xf32>} : () -> tensor<2x2x1x1xf32>
  %r = "tf.Conv2D"(%0, %1) {strides = [1, 1, 1, 1], padding = "VALID"} : (tensor<1x2x2x1xf32>, tensor<2x2x1x1xf32>) -> tensor<1x1x1x1xf32>
  return %r : tensor<1x1x1x1xf32>
}

// CHECK-LABEL: func @not_an_identity(
// CHECK: "tf.Identity"
func.func @not_an_identity() -> tensor<i32> {
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Identity"(%0) : (tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func @not_a_division_by_zero(
// CHECK: "tf.Div"
func.func @not_a_division_by_zero() -> tensor<i32> {
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.Div"(%0, %1) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %r : tensor<i32>
}

// CHECK-LABEL: func @not_an_index_out_of_range(
// CHECK: "tf.GatherV2"
func.func @not_an_index_out_of_range() -> tensor<2xi32> {
  %0 = "tf.Const"() {value = dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>} : () -> tensor<2x3xi32>
  %1 = "tf.Const"() {value = dense<3> : tensor<i32>} : () -> tensor<i32>
  %2 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %r = "tf.GatherV2"(%0, %1, %2) : (tensor<2x3xi32>, tensor<i32>, tensor<i32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// CHECK-LABEL: func @not_a_random_op(
// CHECK: "tf.RandomUniform"
func.func @not_a_random_op() -> tensor<2xf32> {
  %0 = "tf.Const"() {value = dense<2> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.RandomUniform"(%0) : (tensor<1xi32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @not_a_large_result(
// CHECK: "tf.Tile"
func.func @not_a_large_result() -> tensor<200000xi32> {
  %0 = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<100000> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.Tile"(%0, %1) : (tensor<2xi32>, tensor<1xi32>) -> tensor<200000xi32>
  return %r : tensor<200000xi32>
}

// CHECK-LABEL: func @not_a_huge_result_of_unknown_shape(
// CHECK: "tf.Tile"
func.func @not_a_huge_result_of_unknown_shape() -> tensor<?xi32> {
  %0 = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %1 = "tf.Const"() {value = dense<1000000000> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.Tile"(%0, %1) : (tensor<2xi32>, tensor<1xi32>) -> tensor<?xi32>
  return %r : tensor<?xi32>
}

// CHECK-LABEL: func @not_the_reverse_of_a_scalar(
// CHECK: "tf.ReverseV2"
func.func @not_the_reverse_of_a_scalar() -> tensor<*xi32> {
  %0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %1 = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  %r = "tf.ReverseV2"(%0, %1) : (tensor<i32>, tensor<1xi32>) -> tensor<*xi32>
  return %r : tensor<*xi32>
}

// CHECK-LABEL: func @not_a_complex_gradient(
// CHECK: "tf.TanhGrad"
func.func @not_a_complex_gradient() -> tensor<complex<f32>> {
  %0 = "tf.Const"() {value = dense<(1.0, 2.0)> : tensor<complex<f32>>} : () -> tensor<complex<f32>>
  %1 = "tf.Const"() {value = dense<(1.0, 2.0)> : tensor<complex<f32>>} : () -> tensor<complex<f32>>
  %r = "tf.TanhGrad"(%0, %1) : (tensor<complex<f32>>, tensor<complex<f32>>) -> tensor<complex<f32>>
  return %r : tensor<complex<f32>>
}

// CHECK-LABEL: func @a_narrow_quotient_is_rounded_before_its_floor(
// CHECK-NEXT: dense<1.000000e+02>
// CHECK-NEXT: return
func.func @a_narrow_quotient_is_rounded_before_its_floor() -> (tensor<bf16>, tensor<bf16>) {
  %0 = "tf.Const"() {value = dense<103.0> : tensor<bf16>} : () -> tensor<bf16>
  %1 = "tf.Const"() {value = dense<1.03125> : tensor<bf16>} : () -> tensor<bf16>
  %floor = "tf.FloorDiv"(%0, %1) : (tensor<bf16>, tensor<bf16>) -> tensor<bf16>
  %truncated = "tf.TruncateDiv"(%0, %1) : (tensor<bf16>, tensor<bf16>) -> tensor<bf16>
  return %floor, %truncated : tensor<bf16>, tensor<bf16>
}

// CHECK-LABEL: func @a_string_keeps_its_last_nul(
// CHECK-NEXT: dense<"ab\00">
func.func @a_string_keeps_its_last_nul() -> tensor<!tf_type.string> {
  %0 = "tf.Const"() {value = dense<"a"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  %1 = "tf.Const"() {value = dense<"b\00"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  %r = "tf.Add"(%0, %1) : (tensor<!tf_type.string>, tensor<!tf_type.string>) -> tensor<!tf_type.string>
  return %r : tensor<!tf_type.string>
}

// CHECK-LABEL: func @a_zero_of_uncertain_sign_stays(
// CHECK: "tf.Xdivy"
func.func @a_zero_of_uncertain_sign_stays() -> tensor<2xf32> {
  %0 = "tf.Const"() {value = dense<[-0.0, 1.0]> : tensor<2xf32>} : () -> tensor<2xf32>
  %1 = "tf.Const"() {value = dense<2.0> : tensor<2xf32>} : () -> tensor<2xf32>
  %r = "tf.Xdivy"(%0, %1) : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  return %r : tensor<2xf32>
}

// CHECK-LABEL: func @f64_to_bf16_rounds_despite_truncate(
// CHECK-NEXT: dense<3.890630e+00>
func.func @f64_to_bf16_rounds_despite_truncate() -> tensor<bf16> {
  %0 = "tf.Const"() {value = dense<3.885> : tensor<f64>} : () -> tensor<f64>
  %r = "tf.Cast"(%0) {Truncate = true} : (tensor<f64>) -> tensor<bf16>
  return %r : tensor<bf16>
}
