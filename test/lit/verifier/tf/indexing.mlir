// Slicing, gathering and scattering.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @slice_begin_rank(%a: tensor<8xf32>, %b: tensor<i32>, %c: tensor<1xi32>) {
  // expected-error @below {{requires begin operand to be 1D tensor}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<8xf32>, tensor<i32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @slice_size_rank(%a: tensor<8xf32>, %b: tensor<1xi32>, %c: tensor<i32>) {
  // expected-error @below {{requires size operand to be 1D tensor}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<8xf32>, tensor<1xi32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @slice_lengths_differ(%a: tensor<8xf32>, %b: tensor<1xi32>, %c: tensor<2xi32>) {
  // expected-error @below {{requires begin and size operands to have the same number of elements}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<8xf32>, tensor<1xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @slice_input_rank(%a: tensor<8xf32>, %b: tensor<2xi32>, %c: tensor<2xi32>) {
  // expected-error @below {{requires number of elements in begin and size are equal to input rank}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<8xf32>, tensor<2xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @slice_result_rank(%a: tensor<8xf32>, %b: tensor<1xi32>, %c: tensor<1xi32>) {
  // expected-error @below {{requires output to have the same rank as input, but got input rank 1 and output rank 2}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<1x1xf32>
  return
}

// -----

func.func @slice_too_long(%a: tensor<8xf32>, %b: tensor<1xi32>) {
  %c = "tf.Const"() {value = dense<[9]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{requires size[i] <= Di, even if begin[i] is unknown at compile time}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @slice_result_size(%a: tensor<8xf32>) {
  %b = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{requires output size to have the same size of slice, got slice size 5 and output size 4}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<4xf32>
  return
}

// -----

func.func @slice_past_the_end(%a: tensor<8xf32>) {
  %b = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c = "tf.Const"() {value = dense<[6]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{requires 0 <= begin[i] <= begin[i] + size[i] <= Di}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<6xf32>
  return
}

// -----

func.func @slice_negative_start(%a: tensor<?xf32>, %c: tensor<1xi32>) {
  %b = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{requires 0 <= begin[i] <= begin[i] + size[i] <= Di}}
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<?xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice_rank(%a: tensor<8xf32>, %b: tensor<1xi32>, %c: tensor<i32>, %d: tensor<1xi32>) {
  // expected-error @below {{requires begin, end and strides to be 1D tensors}}
  %0 = "tf.StridedSlice"(%a, %b, %c, %d)
    : (tensor<8xf32>, tensor<1xi32>, tensor<i32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice_lengths_differ(%a: tensor<8xf32>, %b: tensor<1xi32>, %c: tensor<?xi32>, %d: tensor<2xi32>) {
  // expected-error @below {{requires begin, end and strides to have the same number of elements}}
  %0 = "tf.StridedSlice"(%a, %b, %c, %d)
    : (tensor<8xf32>, tensor<1xi32>, tensor<?xi32>, tensor<2xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice_too_many_items(%a: tensor<*xf32>, %b: tensor<32xi32>, %c: tensor<32xi32>, %d: tensor<32xi32>) {
  // expected-error @below {{requires begin, end and strides operands with less than 32 elements}}
  %0 = "tf.StridedSlice"(%a, %b, %c, %d)
    : (tensor<*xf32>, tensor<32xi32>, tensor<32xi32>, tensor<32xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice_zero_stride(%a: tensor<8xf32>, %b: tensor<1xi32>, %c: tensor<1xi32>) {
  %d = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{requires non-zero strides}}
  %0 = "tf.StridedSlice"(%a, %b, %c, %d)
    : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice_ellipses(%a: tensor<*xf32>, %b: tensor<3xi32>, %c: tensor<3xi32>, %d: tensor<3xi32>) {
  // expected-error @below {{cannot have multiple ellipses}}
  %0 = "tf.StridedSlice"(%a, %b, %c, %d) {ellipsis_mask = 5}
    : (tensor<*xf32>, tensor<3xi32>, tensor<3xi32>, tensor<3xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice_grad_shape(%a: tensor<1x1xi32>, %b: tensor<1xi32>, %c: tensor<1xi32>, %d: tensor<1xi32>, %e: tensor<*xf32>) {
  // expected-error @below {{'shape' operand must be 1D tensor, but got 2D tensor}}
  %0 = "tf.StridedSliceGrad"(%a, %b, %c, %d, %e)
    : (tensor<1x1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @strided_slice_grad_zero_stride(%a: tensor<1xi32>, %b: tensor<1xi32>, %c: tensor<1xi32>, %e: tensor<*xf32>) {
  %d = "tf.Const"() {value = dense<[0]> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{requires non-zero strides}}
  %0 = "tf.StridedSliceGrad"(%a, %b, %c, %d, %e)
    : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @gather_batch_dims(%a: tensor<4x5xf32>, %b: tensor<4xi32>, %c: tensor<i32>) {
  // expected-error @below {{batch_dims (2) must be in range [-1, 2)}}
  %0 = "tf.GatherV2"(%a, %b, %c) {batch_dims = 2}
    : (tensor<4x5xf32>, tensor<4xi32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @gather_axis_rank(%a: tensor<4x5xf32>, %b: tensor<4xi32>, %c: tensor<1x1xi32>) {
  // expected-error @below {{requires axis to have rank at most 1}}
  %0 = "tf.GatherV2"(%a, %b, %c) : (tensor<4x5xf32>, tensor<4xi32>, tensor<1x1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @gather_axis(%a: tensor<4x5xf32>, %b: tensor<4xi32>) {
  %c = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{axis (2) must be in range [-2, 2)}}
  %0 = "tf.GatherV2"(%a, %b, %c) : (tensor<4x5xf32>, tensor<4xi32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @gather_axis_in_batch(%a: tensor<4x5xf32>, %b: tensor<4x2xi32>) {
  %c = "tf.Const"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{requires axis (0) to be greater than or equal to batch_dims (1)}}
  %0 = "tf.GatherV2"(%a, %b, %c) {batch_dims = -1}
    : (tensor<4x5xf32>, tensor<4x2xi32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @scatter_scalar(%a: tensor<f32>, %b: tensor<1x1xi32>, %c: tensor<1xf32>) {
  // expected-error @below {{requires tensor operand to have at least 1 dimension}}
  %0 = "tf.TensorScatterUpdate"(%a, %b, %c) : (tensor<f32>, tensor<1x1xi32>, tensor<1xf32>) -> tensor<f32>
  return
}

// -----

func.func @scatter_scalar_indices(%a: tensor<4xf32>, %b: tensor<i32>, %c: tensor<1xf32>) {
  // expected-error @below {{requires indices operand to have at least 1 dimension}}
  %0 = "tf.TensorScatterUpdate"(%a, %b, %c) : (tensor<4xf32>, tensor<i32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @scatter_depth(%a: tensor<4xf32>, %b: tensor<1x2xi32>, %c: tensor<1xf32>) {
  // expected-error @below {{requires tensor operand with rank greater than or equal to the indices operand's last dimensions}}
  %0 = "tf.TensorScatterUpdate"(%a, %b, %c)
    : (tensor<4xf32>, tensor<1x2xi32>, tensor<1xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @segments_count_rank(%a: tensor<4xf32>, %b: tensor<4xi32>, %c: tensor<1xi32>) {
  // expected-error @below {{number of segments should be a 0-D tensor}}
  %0 = "tf.UnsortedSegmentSum"(%a, %b, %c) : (tensor<4xf32>, tensor<4xi32>, tensor<1xi32>) -> tensor<*xf32>
  return
}

// -----

func.func @segments_ids_rank(%a: tensor<4xf32>, %b: tensor<4x1xi32>, %c: tensor<i32>) {
  // expected-error @below {{requires segment ids rank to be less than or equal to data's rank}}
  %0 = "tf.UnsortedSegmentMax"(%a, %b, %c) : (tensor<4xf32>, tensor<4x1xi32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @segments_ids_shape(%a: tensor<4x2xf32>, %b: tensor<4x3xi32>, %c: tensor<i32>) {
  // expected-error @below {{requires segment ids shape to be a prefix of data shape, but dimension #1 differs: 3 vs. 2}}
  %0 = "tf.UnsortedSegmentMin"(%a, %b, %c) : (tensor<4x2xf32>, tensor<4x3xi32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @segments_negative(%a: tensor<4xf32>, %b: tensor<4xi32>) {
  %c = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{num of segments cannot be negative}}
  %0 = "tf.UnsortedSegmentProd"(%a, %b, %c) : (tensor<4xf32>, tensor<4xi32>, tensor<i32>) -> tensor<*xf32>
  return
}

// -----

func.func @top_k_scalar(%a: tensor<f32>, %b: tensor<i32>) {
  // expected-error @below {{requires input operand to have at least 1 dimension}}
  %0:2 = "tf.TopKV2"(%a, %b) : (tensor<f32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>)
  return
}

// -----

func.func @top_k_count_rank(%a: tensor<4xf32>, %b: tensor<1xi32>) {
  // expected-error @below {{requires k operand to be 0D tensor}}
  %0:2 = "tf.TopKV2"(%a, %b) : (tensor<4xf32>, tensor<1xi32>) -> (tensor<*xf32>, tensor<*xi32>)
  return
}

// -----

func.func @select_branches(%a: tensor<i1>, %b: tensor<2xf32>, %c: tensor<3xf32>) {
  // expected-error @below {{requires t and e have compatible shapes}}
  %0 = "tf.Select"(%a, %b, %c) : (tensor<i1>, tensor<2xf32>, tensor<3xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @select_condition_rank(%a: tensor<2x3xi1>, %b: tensor<2x3x4xf32>, %c: tensor<2x3x4xf32>) {
  // expected-error @below {{requires that pred is a scalar OR has the same rank as t and e OR is a vector}}
  %0 = "tf.Select"(%a, %b, %c) : (tensor<2x3xi1>, tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> tensor<*xf32>
  return
}

// -----

func.func @select_scalar_rows(%a: tensor<2xi1>, %b: tensor<f32>, %c: tensor<f32>) {
  // expected-error @below {{requires that t and e are nonscalar when pred is a vector}}
  %0 = "tf.Select"(%a, %b, %c) : (tensor<2xi1>, tensor<f32>, tensor<f32>) -> tensor<*xf32>
  return
}

// -----

func.func @select_rows(%a: tensor<5xi1>, %b: tensor<?x3xf32>, %c: tensor<2x3xf32>) {
  // expected-error @below {{requires that, when pred is a vector, the shape matches the first dimension of t and e}}
  %0 = "tf.Select"(%a, %b, %c) : (tensor<5xi1>, tensor<?x3xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return
}

// -----

// These are valid.

func.func @slice(%a: tensor<8xf32>) {
  %b = "tf.Const"() {value = dense<[3]> : tensor<1xi32>} : () -> tensor<1xi32>
  %c = "tf.Const"() {value = dense<[-1]> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Slice"(%a, %b, %c) : (tensor<8xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<5xf32>
  return
}

func.func @strided_slice(%a: tensor<*xf32>, %b: tensor<31xi32>, %c: tensor<31xi32>) {
  %d = "tf.Const"() {value = dense<-1> : tensor<31xi32>} : () -> tensor<31xi32>
  %0 = "tf.StridedSlice"(%a, %b, %c, %d) {ellipsis_mask = 4}
    : (tensor<*xf32>, tensor<31xi32>, tensor<31xi32>, tensor<31xi32>) -> tensor<*xf32>
  return
}

func.func @strided_slice_grad(%a: tensor<1xi32>, %b: tensor<1xi32>, %c: tensor<1xi32>, %d: tensor<1xi32>, %e: tensor<*xf32>) {
  %0 = "tf.StridedSliceGrad"(%a, %b, %c, %d, %e)
    : (tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<*xf32>) -> tensor<*xf32>
  return
}

func.func @gather(%a: tensor<4x5xf32>, %b: tensor<4x2xi32>) {
  %c = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.GatherV2"(%a, %b, %c) {batch_dims = -1}
    : (tensor<4x5xf32>, tensor<4x2xi32>, tensor<i32>) -> tensor<4x2xf32>
  return
}

func.func @scatter(%a: tensor<4xf32>, %b: tensor<3x1xi32>, %c: tensor<3xf32>) {
  %0 = "tf.TensorScatterUpdate"(%a, %b, %c)
    : (tensor<4xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<4xf32>
  return
}

func.func @segments(%a: tensor<4x2xf32>, %b: tensor<?xi32>) {
  %c = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.UnsortedSegmentSum"(%a, %b, %c) : (tensor<4x2xf32>, tensor<?xi32>, tensor<i32>) -> tensor<*xf32>
  return
}

func.func @top_k(%a: tensor<4xf32>, %b: tensor<i32>) {
  %0:2 = "tf.TopKV2"(%a, %b) : (tensor<4xf32>, tensor<i32>) -> (tensor<*xf32>, tensor<*xi32>)
  return
}

func.func @select(%a: tensor<2xi1>, %b: tensor<*xf32>, %c: tensor<2x3xf32>) {
  %0 = "tf.Select"(%a, %b, %c) : (tensor<2xi1>, tensor<*xf32>, tensor<2x3xf32>) -> tensor<*xf32>
  return
}
