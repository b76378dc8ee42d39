// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @bitcast_splits_elements(%a0: tensor<5xi64>) {
  %0 = "tf.Bitcast"(%a0) : (tensor<5xi64>) -> (tensor<5x4xi16>)
  return
}

// -----

func.func @bitcast_rank(%a0: tensor<5xi64>) {
  // expected-error @below {{'tf.Bitcast' op rank of input tensor is 1. rank of output tensor is expected to be 2, instead of 1.}}
  %0 = "tf.Bitcast"(%a0) : (tensor<5xi64>) -> (tensor<5xi16>)
  return
}

// -----

func.func @bitcast_last_size(%a0: tensor<5x3xi16>) {
  // expected-error @below {{'tf.Bitcast' op input rightmost dimension size is not equal to the divisor. the last dimension of input is expected to be 4}}
  %0 = "tf.Bitcast"(%a0) : (tensor<5x3xi16>) -> (tensor<5xi64>)
  return
}

// -----

func.func @bitcast_other_size(%a0: tensor<5x4xi16>) {
  // expected-error @below {{'tf.Bitcast' op the 0th dim of output tensor is 6. It is not equal to the one in input tensor, which is 5}}
  %0 = "tf.Bitcast"(%a0) : (tensor<5x4xi16>) -> (tensor<6xi64>)
  return
}

// -----

func.func @batch_to_space(%a0: tensor<9x2x2x5xf32>) {
  %c1 = "tf.Const"() {value = dense<1> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.BatchToSpace"(%a0, %c1) {block_size = 3} : (tensor<9x2x2x5xf32>, tensor<2x2xi32>) -> (tensor<1x4x4x5xf32>)
  return
}

// -----

func.func @input_rank(%a0: tensor<9xf32>, %a1: tensor<2x2xi32>) {
  // expected-error @below {{'tf.BatchToSpace' op requires input to be a 4D tensor, but got 'tensor<9xf32>'}}
  %0 = "tf.BatchToSpace"(%a0, %a1) {block_size = 3} : (tensor<9xf32>, tensor<2x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @input_batch(%a0: tensor<8x2x2x5xf32>, %a1: tensor<2x2xi32>) {
  // expected-error @below {{'tf.BatchToSpace' op requires input batch (dimension 0) to be evenly divisible by (block_size * block_size), but got input batch 8 and block_size 3}}
  %0 = "tf.BatchToSpace"(%a0, %a1) {block_size = 3} : (tensor<8x2x2x5xf32>, tensor<2x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @crops_rank(%a0: tensor<*xf32>, %a1: tensor<4xi32>) {
  // expected-error @below {{'tf.BatchToSpace' op requires crops to be a 2D tensor, but got 'tensor<4xi32>'}}
  %0 = "tf.BatchToSpace"(%a0, %a1) {block_size = 3} : (tensor<*xf32>, tensor<4xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @crops_size(%a0: tensor<*xf32>, %a1: tensor<3x?xi32>) {
  // expected-error @below {{'tf.BatchToSpace' op requires crops to be a tensor<2x2>, but got 'tensor<3x?xi32>'}}
  %0 = "tf.BatchToSpace"(%a0, %a1) {block_size = 3} : (tensor<*xf32>, tensor<3x?xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @negative_crop(%a0: tensor<*xf32>) {
  %c1 = "tf.Const"() {value = dense<-2> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  // expected-error @below {{'tf.BatchToSpace' op requires all crop values to be nonnegative, but got dense<-2> : tensor<2x2xi32>}}
  %0 = "tf.BatchToSpace"(%a0, %c1) {block_size = 3} : (tensor<*xf32>, tensor<2x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @output_rank(%a0: tensor<*xf32>, %a1: tensor<2x2xi32>) {
  // expected-error @below {{'tf.BatchToSpace' op requires output to be a 4D tensor, but got 'tensor<1xf32>'}}
  %0 = "tf.BatchToSpace"(%a0, %a1) {block_size = 3} : (tensor<*xf32>, tensor<2x2xi32>) -> (tensor<1xf32>)
  return
}

// -----

func.func @output_batch(%a0: tensor<9x2x2x5xf32>, %a1: tensor<2x2xi32>) {
  // expected-error @below {{'tf.BatchToSpace' op requires output batch (dimension 0) to be equal to input batch (dimension 0) / (block_size * block_size), but got output batch 2, input batch 9, and block_size 3}}
  %0 = "tf.BatchToSpace"(%a0, %a1) {block_size = 3} : (tensor<9x2x2x5xf32>, tensor<2x2xi32>) -> (tensor<2x4x4x5xf32>)
  return
}

// -----

func.func @output_too_high(%a0: tensor<9x2x2x5xf32>, %a1: tensor<2x2xi32>) {
  // expected-error @below {{'tf.BatchToSpace' op requires output height (dimension 1) to be less than or equal to input height (dimension 1) * block_size, but got output height 7, input height 2, and block_size 3}}
  %0 = "tf.BatchToSpace"(%a0, %a1) {block_size = 3} : (tensor<9x2x2x5xf32>, tensor<2x2xi32>) -> (tensor<1x7x4x5xf32>)
  return
}

// -----

func.func @output_width(%a0: tensor<9x2x2x5xf32>) {
  %c1 = "tf.Const"() {value = dense<1> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  // expected-error @below {{'tf.BatchToSpace' op requires output width (dimension 2) to be equal to input width (dimension 2) * block_size - crop_left - crop_right, but got output width 5, input width 2, crop_left 1, crop_right 1, and block_size 3}}
  %0 = "tf.BatchToSpace"(%a0, %c1) {block_size = 3} : (tensor<9x2x2x5xf32>, tensor<2x2xi32>) -> (tensor<1x4x5x5xf32>)
  return
}

// -----

func.func @output_depth(%a0: tensor<9x2x2x5xf32>, %a1: tensor<2x2xi32>) {
  // expected-error @below {{'tf.BatchToSpace' op requires output depth (dimension 3) to be equal to input depth (dimension 3), but got output depth 6 and input depth 5}}
  %0 = "tf.BatchToSpace"(%a0, %a1) {block_size = 3} : (tensor<9x2x2x5xf32>, tensor<2x2xi32>) -> (tensor<1x4x4x6xf32>)
  return
}

// -----

func.func @crops_for_each_block(%a0: tensor<*xf32>, %a1: tensor<3xi32>, %a2: tensor<1x2xi32>) {
  // expected-error @below {{'tf.BatchToSpaceND' op crops should have shape [3, 2] instead of 1, 2}}
  %0 = "tf.BatchToSpaceND"(%a0, %a1, %a2) : (tensor<*xf32>, tensor<3xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @space_to_batch(%a0: tensor<1x4xf32>) {
  %c1 = "tf.Const"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
  %c2 = "tf.Const"() {value = dense<1> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %0 = "tf.SpaceToBatchND"(%a0, %c1, %c2) : (tensor<1x4xf32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @block_rank(%a0: tensor<*xf32>, %a1: tensor<i32>, %a2: tensor<*xi32>) {
  // expected-error @below {{'tf.SpaceToBatchND' op requires rank of block_shape = 1; got 0}}
  %0 = "tf.SpaceToBatchND"(%a0, %a1, %a2) : (tensor<*xf32>, tensor<i32>, tensor<*xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @paddings_rank(%a0: tensor<*xf32>, %a1: tensor<1xi32>, %a2: tensor<2xi32>) {
  // expected-error @below {{'tf.SpaceToBatchND' op requires rank of paddings = 2; got 1}}
  %0 = "tf.SpaceToBatchND"(%a0, %a1, %a2) : (tensor<*xf32>, tensor<1xi32>, tensor<2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @paddings_columns(%a0: tensor<*xf32>, %a1: tensor<1xi32>, %a2: tensor<1x3xi32>) {
  // expected-error @below {{'tf.SpaceToBatchND' op requires paddings.shape[1] to be 2; got 3}}
  %0 = "tf.SpaceToBatchND"(%a0, %a1, %a2) : (tensor<*xf32>, tensor<1xi32>, tensor<1x3xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @paddings_rows(%a0: tensor<*xf32>, %a1: tensor<1xi32>, %a2: tensor<3x2xi32>) {
  // expected-error @below {{'tf.SpaceToBatchND' op requires block_shape.shape[0] must equal paddings.shape[0]}}
  %0 = "tf.SpaceToBatchND"(%a0, %a1, %a2) : (tensor<*xf32>, tensor<1xi32>, tensor<3x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @too_few_axes(%a0: tensor<4xf32>, %a1: tensor<1xi32>, %a2: tensor<1x2xi32>) {
  // expected-error @below {{'tf.SpaceToBatchND' op requires rank of input >= 1 + rank of block}}
  %0 = "tf.SpaceToBatchND"(%a0, %a1, %a2) : (tensor<4xf32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @empty_block(%a0: tensor<*xf32>, %a2: tensor<1x2xi32>) {
  %c1 = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{'tf.SpaceToBatchND' op requires all values of block_shape to be >= 1; failed for dimension 0}}
  %0 = "tf.SpaceToBatchND"(%a0, %c1, %a2) : (tensor<*xf32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @negative_padding(%a0: tensor<*xf32>, %a1: tensor<1xi32>) {
  %c2 = "tf.Const"() {value = dense<-3> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  // expected-error @below {{'tf.SpaceToBatchND' op requires all values of paddings to be >= 0; failed for dimension 0}}
  %0 = "tf.SpaceToBatchND"(%a0, %a1, %c2) : (tensor<*xf32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @block_does_not_divide(%a0: tensor<1x5xf32>) {
  %c1 = "tf.Const"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
  %c2 = "tf.Const"() {value = dense<1> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  // expected-error @below {{'tf.SpaceToBatchND' op requires block_shape[i] divides input_shape[i + 1] + paddings[i, 0] + paddings[i, 1]; failed for i=0}}
  %0 = "tf.SpaceToBatchND"(%a0, %c1, %c2) : (tensor<1x5xf32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @shapes_do_not_broadcast() {
  %c0 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
  %c1 = "tf.Const"() {value = dense<7> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{'tf.BroadcastGradientArgs' op requires broadcast compatible shape tensors for 's0' and 's1', but got dense<5> : tensor<1xi32> and dense<7> : tensor<1xi32>}}
  %0:2 = "tf.BroadcastGradientArgs"(%c0, %c1) : (tensor<1xi32>, tensor<1xi32>) -> (tensor<?xi32>, tensor<?xi32>)
  return
}

// -----

func.func @number_of_axes() {
  %c0 = "tf.Const"() {value = dense<5> : tensor<1xi32>} : () -> tensor<1xi32>
  %c1 = "tf.Const"() {value = dense<5> : tensor<3xi32>} : () -> tensor<3xi32>
  // expected-error @below {{'tf.BroadcastGradientArgs' op requires dimension 0 size of 'r0' to be 2 but got 1}}
  %0:2 = "tf.BroadcastGradientArgs"(%c0, %c1) : (tensor<1xi32>, tensor<3xi32>) -> (tensor<1xi32>, tensor<0xi32>)
  return
}

// -----

func.func @stitch(%a2: tensor<5xf32>, %a3: tensor<?xf32>) {
  %c0 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %c1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.DynamicStitch"(%c0, %c1, %a2, %a3) : (tensor<i32>, tensor<i32>, tensor<5xf32>, tensor<?xf32>) -> (tensor<2x5xf32>)
  return
}

// -----

func.func @stitch_nothing() {
  // expected-error @below {{'tf.DynamicStitch' op requires attribute N with value >= 1}}
  %0 = "tf.DynamicStitch"() : () -> (tensor<*xf32>)
  return
}

// -----

func.func @stitch_to_scalar(%a0: tensor<i32>, %a1: tensor<f32>) {
  // expected-error @below {{'tf.DynamicStitch' op requires non scalar output}}
  %0 = "tf.DynamicStitch"(%a0, %a1) : (tensor<i32>, tensor<f32>) -> (tensor<f32>)
  return
}

// -----

func.func @negative_index(%a1: tensor<f32>) {
  %c0 = "tf.Const"() {value = dense<-4> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{'tf.DynamicStitch' op requires non-negative index values; found -4}}
  %0 = "tf.DynamicStitch"(%c0, %a1) : (tensor<i32>, tensor<f32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @data_prefix(%a0: tensor<3xi32>, %a1: tensor<5xf32>) {
  // expected-error @below {{'tf.DynamicStitch' op requires shape of data with type 'tensor<5xf32>' to have prefix matching with shape of the corresponding index type 'tensor<3xi32>'}}
  %0 = "tf.DynamicStitch"(%a0, %a1) : (tensor<3xi32>, tensor<5xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @item_shapes(%a0: tensor<i32>, %a1: tensor<i32>, %a2: tensor<5xf32>, %a3: tensor<6xf32>) {
  // expected-error @below {{'tf.DynamicStitch' op has inconsistent shaped data and index pairs; inferred item shapes [5] and [6] don't match}}
  %0 = "tf.DynamicStitch"(%a0, %a1, %a2, %a3) : (tensor<i32>, tensor<i32>, tensor<5xf32>, tensor<6xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @missing_index(%a1: tensor<f32>) {
  %c0 = "tf.Const"() {value = dense<2> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{'tf.DynamicStitch' op missing index 0}}
  %0 = "tf.DynamicStitch"(%c0, %a1) : (tensor<i32>, tensor<f32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @stitched_type(%a1: tensor<5xf32>) {
  %c0 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{'tf.DynamicStitch' op has invalid output type; should be compatible with inferred type 'tensor<1x5xf32>'}}
  %0 = "tf.DynamicStitch"(%c0, %a1) : (tensor<i32>, tensor<5xf32>) -> (tensor<2x5xf32>)
  return
}

// -----

func.func @dense_values(%a0: tensor<0x!tf_type.string>, %a1: tensor<0x!tf_type.string>, %a2: tensor<0x!tf_type.string>, %a3: tensor<0x!tf_type.string>, %a4: tensor<0x!tf_type.string>, %a5: tensor<f32>) {
  // expected-error @below {{output 'dense_values' should have same length as attribute 'Tdense'}}
  "tf.ParseExampleV2"(%a0, %a1, %a2, %a3, %a4, %a5) {num_sparse = 0, dense_shapes = [], resultSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0>} : (tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<f32>) -> ()
  return
}

// -----

func.func @sparse_count(%a0: tensor<0x!tf_type.string>, %a1: tensor<0x!tf_type.string>, %a2: tensor<0x!tf_type.string>, %a3: tensor<0x!tf_type.string>, %a4: tensor<0x!tf_type.string>) {
  // expected-error @below {{attribute 'num_sparse' should be the same as the length of attribute 'sparse_types'}}
  "tf.ParseExampleV2"(%a0, %a1, %a2, %a3, %a4) {num_sparse = 2, dense_shapes = [], resultSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0>} : (tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>) -> ()
  return
}

// -----

func.func @sparse_indices(%a0: tensor<0x!tf_type.string>, %a1: tensor<0x!tf_type.string>, %a2: tensor<0x!tf_type.string>, %a3: tensor<0x!tf_type.string>, %a4: tensor<0x!tf_type.string>) {
  // expected-error @below {{output 'sparse_indices' should have same length as attribute 'sparse_types'}}
  %0 = "tf.ParseExampleV2"(%a0, %a1, %a2, %a3, %a4) {num_sparse = 0, dense_shapes = [], resultSegmentSizes = array<i32: 1, 0, 0, 0, 0, 0>} : (tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>) -> (tensor<*xi64>)
  return
}

// -----

func.func @ragged_splits(%a0: tensor<0x!tf_type.string>, %a1: tensor<0x!tf_type.string>, %a2: tensor<0x!tf_type.string>, %a3: tensor<0x!tf_type.string>, %a4: tensor<0x!tf_type.string>) {
  // expected-error @below {{attribute 'ragged_value_types' should have same length as attribute 'ragged_split_types'}}
  %0 = "tf.ParseExampleV2"(%a0, %a1, %a2, %a3, %a4) {num_sparse = 0, dense_shapes = [], resultSegmentSizes = array<i32: 0, 0, 0, 0, 1, 0>} : (tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>, tensor<0x!tf_type.string>) -> (tensor<*xi64>)
  return
}
