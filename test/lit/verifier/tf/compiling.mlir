// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @bounds_of_high_rank(%a0: tensor<1x1x1xf32>, %a1: tensor<3xi32>) {
  // expected-error @below {{'tf.SetStaticDimensionBounds' op was used with an input tensor with rank > 2, only tensors of rank 1,2 are supported}}
  %0 = "tf.SetStaticDimensionBounds"(%a0, %a1) : (tensor<1x1x1xf32>, tensor<3xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @bounds_rank(%a0: tensor<1xf32>, %a1: tensor<i32>) {
  // expected-error @below {{'tf.SetStaticDimensionBounds' op static shape must be of rank 1 (vector)}}
  %0 = "tf.SetStaticDimensionBounds"(%a0, %a1) : (tensor<1xf32>, tensor<i32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @bounds_count(%a0: tensor<1xf32>, %a1: tensor<3xi32>) {
  // expected-error @below {{'tf.SetStaticDimensionBounds' op static shape must have num_elements == rank of input tensor}}
  %0 = "tf.SetStaticDimensionBounds"(%a0, %a1) : (tensor<1xf32>, tensor<3xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @partitions(%a0: tensor<6xf32>) {
  // expected-error @below {{'tf.TPUPartitionedInputV2' op expected 3 inputs, got 1}}
  %0 = "tf.TPUPartitionedInputV2"(%a0) {partition_dims = [3]} : (tensor<6xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @per_tensor(%a0: tensor<6xf32>, %a1: tensor<f32>, %a2: tensor<i32>) {
  %0 = "tf.UniformQuantize"(%a0, %a1, %a2) {quantization_min_val = -128, quantization_max_val = 127} : (tensor<6xf32>, tensor<f32>, tensor<i32>) -> (tensor<6x!tf_type.qint8>)
  return
}

// -----

func.func @per_tensor_scales(%a0: tensor<6xf32>, %a1: tensor<6xf32>, %a2: tensor<i32>) {
  // expected-error @below {{'tf.UniformQuantize' op quantization_axis is -1, scales must have 0 rank.}}
  %0 = "tf.UniformQuantize"(%a0, %a1, %a2) {quantization_min_val = -128, quantization_max_val = 127} : (tensor<6xf32>, tensor<6xf32>, tensor<i32>) -> (tensor<6x!tf_type.qint8>)
  return
}

// -----

func.func @per_axis_zero_points(%a0: tensor<6xf32>, %a1: tensor<6xf32>, %a2: tensor<i32>) {
  // expected-error @below {{'tf.UniformQuantize' op quantization_axis is not -1, zero_points must have 1 rank.}}
  %0 = "tf.UniformQuantize"(%a0, %a1, %a2) {quantization_min_val = -128, quantization_max_val = 127, quantization_axis = 0} : (tensor<6xf32>, tensor<6xf32>, tensor<i32>) -> (tensor<6x!tf_type.qint8>)
  return
}

// -----

func.func @per_axis_counts(%a0: tensor<6xf32>, %a1: tensor<6xf32>, %a2: tensor<5xi32>) {
  // expected-error @below {{'tf.UniformQuantize' op scales and zero points must have same number of elements.}}
  %0 = "tf.UniformQuantize"(%a0, %a1, %a2) {quantization_min_val = -128, quantization_max_val = 127, quantization_axis = 0} : (tensor<6xf32>, tensor<6xf32>, tensor<5xi32>) -> (tensor<6x!tf_type.qint8>)
  return
}

// -----

func.func @strides(%a0: tensor<*xf32>, %a1: tensor<*xf32>) {
  %c2 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %c3 = "tf.Const"() {value = dense<0> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %c4 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c5 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c6 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{'tf.XlaConvV2' op expects window_stride to be a vector}}
  %0 = "tf.XlaConvV2"(%a0, %a1, %c2, %c3, %c4, %c5, %c6) {dimension_numbers = "", precision_config = ""} : (tensor<*xf32>, tensor<*xf32>, tensor<i32>, tensor<1x2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @padding(%a0: tensor<*xf32>, %a1: tensor<*xf32>) {
  %c2 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c3 = "tf.Const"() {value = dense<0> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %c4 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c5 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c6 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{'tf.XlaConvV2' op expects padding to be a matrix with minor dimension 2}}
  %0 = "tf.XlaConvV2"(%a0, %a1, %c2, %c3, %c4, %c5, %c6) {dimension_numbers = "", precision_config = ""} : (tensor<*xf32>, tensor<*xf32>, tensor<1xi32>, tensor<1x3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<i32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @lhs_dilation(%a0: tensor<*xf32>, %a1: tensor<*xf32>) {
  %c2 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c3 = "tf.Const"() {value = dense<0> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %c4 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %c5 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c6 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{'tf.XlaConvV2' op expects lhs_dilation to be a vecotr}}
  %0 = "tf.XlaConvV2"(%a0, %a1, %c2, %c3, %c4, %c5, %c6) {dimension_numbers = "", precision_config = ""} : (tensor<*xf32>, tensor<*xf32>, tensor<1xi32>, tensor<1x2xi32>, tensor<i32>, tensor<1xi32>, tensor<i32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @rhs_dilation(%a0: tensor<*xf32>, %a1: tensor<*xf32>) {
  %c2 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c3 = "tf.Const"() {value = dense<0> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %c4 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c5 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  %c6 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{'tf.XlaConvV2' op expects rhs_dilation to be a vecotr}}
  %0 = "tf.XlaConvV2"(%a0, %a1, %c2, %c3, %c4, %c5, %c6) {dimension_numbers = "", precision_config = ""} : (tensor<*xf32>, tensor<*xf32>, tensor<1xi32>, tensor<1x2xi32>, tensor<1xi32>, tensor<i32>, tensor<i32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @groups(%a0: tensor<*xf32>, %a1: tensor<*xf32>) {
  %c2 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c3 = "tf.Const"() {value = dense<0> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %c4 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c5 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  %c6 = "tf.Const"() {value = dense<1> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{'tf.XlaConvV2' op expects feature_group_count to be a scalar}}
  %0 = "tf.XlaConvV2"(%a0, %a1, %c2, %c3, %c4, %c5, %c6) {dimension_numbers = "", precision_config = ""} : (tensor<*xf32>, tensor<*xf32>, tensor<1xi32>, tensor<1x2xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func private @f(tensor<f32>, tensor<f32>) -> tensor<f32>
func.func @reduce_window(%a0: tensor<7xf32>, %a1: tensor<f32>, %a2: tensor<1xi32>, %a3: tensor<1xi32>, %a4: tensor<1xi32>, %a5: tensor<1xi32>, %a6: tensor<1x2xi32>) {
  %0 = "tf.XlaReduceWindow"(%a0, %a1, %a2, %a3, %a4, %a5, %a6) {computation = @f} : (tensor<7xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func private @f(tensor<f32>, tensor<f32>) -> tensor<f32>
func.func @window_rank(%a0: tensor<7xf32>, %a1: tensor<f32>, %a3: tensor<1xi32>, %a4: tensor<1xi32>, %a5: tensor<1xi32>, %a6: tensor<1x2xi32>) {
  %c2 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{'tf.XlaReduceWindow' op expects the rank of window_dimensionsto be 1, got 0}}
  %0 = "tf.XlaReduceWindow"(%a0, %a1, %c2, %a3, %a4, %a5, %a6) {computation = @f} : (tensor<7xf32>, tensor<f32>, tensor<i32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func private @f(tensor<f32>, tensor<f32>) -> tensor<f32>
func.func @window_size(%a0: tensor<7xf32>, %a1: tensor<f32>, %a3: tensor<1xi32>, %a4: tensor<1xi32>, %a5: tensor<1xi32>, %a6: tensor<1x2xi32>) {
  %c2 = "tf.Const"() {value = dense<1> : tensor<3xi32>} : () -> tensor<3xi32>
  // expected-error @below {{'tf.XlaReduceWindow' op expects the size of window_dimensions to be equal to the input rank (3 vs. 1)}}
  %0 = "tf.XlaReduceWindow"(%a0, %a1, %c2, %a3, %a4, %a5, %a6) {computation = @f} : (tensor<7xf32>, tensor<f32>, tensor<3xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func private @f(tensor<f32>, tensor<f32>) -> tensor<f32>
func.func @window_padding(%a0: tensor<7xf32>, %a1: tensor<f32>, %a2: tensor<1xi32>, %a3: tensor<1xi32>, %a4: tensor<1xi32>, %a5: tensor<1xi32>) {
  %c6 = "tf.Const"() {value = dense<0> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  // expected-error @below {{'tf.XlaReduceWindow' op expects padding to be a matrix with minor dimension 2, got 1, 3}}
  %0 = "tf.XlaReduceWindow"(%a0, %a1, %a2, %a3, %a4, %a5, %c6) {computation = @f} : (tensor<7xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x3xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @no_reducer(%a0: tensor<7xf32>, %a1: tensor<f32>, %a2: tensor<1xi32>, %a3: tensor<1xi32>, %a4: tensor<1xi32>, %a5: tensor<1xi32>, %a6: tensor<1x2xi32>) {
  // expected-error @below {{'tf.XlaReduceWindow' op has no reduction function specified}}
  %0 = "tf.XlaReduceWindow"(%a0, %a1, %a2, %a3, %a4, %a5, %a6) {computation = @f} : (tensor<7xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func private @f(tensor<f32>)
func.func @unary_reducer(%a0: tensor<7xf32>, %a1: tensor<f32>, %a2: tensor<1xi32>, %a3: tensor<1xi32>, %a4: tensor<1xi32>, %a5: tensor<1xi32>, %a6: tensor<1x2xi32>) {
  // expected-error @below {{'tf.XlaReduceWindow' op expects reduction function to take 2 parameters, but has 1 parameter(s)}}
  %0 = "tf.XlaReduceWindow"(%a0, %a1, %a2, %a3, %a4, %a5, %a6) {computation = @f} : (tensor<7xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> (tensor<*xf32>)
  return
}

// -----

func.func private @p(tensor<f32>, tensor<f32>) -> tensor<i1>
func.func private @f(tensor<f32>, tensor<f32>) -> tensor<f32>
func.func @select_window(%a0: tensor<7xf32>, %a2: tensor<1xi32>, %a3: tensor<1x2xi32>, %a4: tensor<*xf32>, %a5: tensor<f32>) {
  %c1 = "tf.Const"() {value = dense<1> : tensor<3xi32>} : () -> tensor<3xi32>
  // expected-error @below {{'tf.XlaSelectAndScatter' op expects the size of window_dimensionsto be equal to the input rank (3 vs. 1)}}
  %0 = "tf.XlaSelectAndScatter"(%a0, %c1, %a2, %a3, %a4, %a5) {select = @p, scatter = @f} : (tensor<7xf32>, tensor<3xi32>, tensor<1xi32>, tensor<1x2xi32>, tensor<*xf32>, tensor<f32>) -> (tensor<*xf32>)
  return
}

// -----

func.func private @f(tensor<f32>, tensor<f32>) -> tensor<f32>
func.func @select_gives_a_float(%a0: tensor<7xf32>, %a1: tensor<1xi32>, %a2: tensor<1xi32>, %a3: tensor<1x2xi32>, %a4: tensor<*xf32>, %a5: tensor<f32>) {
  // expected-error @below {{'tf.XlaSelectAndScatter' op expects select function to return a single boolean result but got 'tensor<f32>'}}
  %0 = "tf.XlaSelectAndScatter"(%a0, %a1, %a2, %a3, %a4, %a5) {select = @f, scatter = @f} : (tensor<7xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>, tensor<*xf32>, tensor<f32>) -> (tensor<*xf32>)
  return
}

// -----

func.func private @p(tensor<f32>, tensor<f32>) -> tensor<i1>
func.func @no_scatter(%a0: tensor<7xf32>, %a1: tensor<1xi32>, %a2: tensor<1xi32>, %a3: tensor<1x2xi32>, %a4: tensor<*xf32>, %a5: tensor<f32>) {
  // expected-error @below {{'tf.XlaSelectAndScatter' op has no scatter function specified}}
  %0 = "tf.XlaSelectAndScatter"(%a0, %a1, %a2, %a3, %a4, %a5) {select = @p, scatter = @f} : (tensor<7xf32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>, tensor<*xf32>, tensor<f32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @mixed_elements(%a0: tensor<5xf32>, %a1: tensor<5xi32>, %a2: tensor<f32>, %a3: tensor<i32>) {
  // expected-error @below {{'tf.XlaVariadicReduce' op This version is limited to operands of the same dtype}}
  %0:2 = "tf.XlaVariadicReduce"(%a0, %a1, %a2, %a3) {dimensions_to_reduce = [0], reducer = @f} : (tensor<5xf32>, tensor<5xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
  return
}

// -----

func.func @no_inputs() {
  // expected-error @below {{'tf.XlaVariadicReduceV2' op No inputs}}
  %0 = "tf.XlaVariadicReduceV2"() {operandSegmentSizes = array<i32: 0, 0>, dimensions_to_reduce = [], reducer = @f} : () -> (tensor<*xf32>)
  return
}

// -----

func.func @no_initial_value(%a0: tensor<5xf32>) {
  // expected-error @below {{'tf.XlaVariadicReduceV2' op Number of inputs (1) is different than number of init_values (0)}}
  %0 = "tf.XlaVariadicReduceV2"(%a0) {operandSegmentSizes = array<i32: 1, 0>, dimensions_to_reduce = [], reducer = @f} : (tensor<5xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @two_shapes(%a0: tensor<5xf32>, %a1: tensor<6xf32>, %a2: tensor<f32>, %a3: tensor<f32>) {
  // expected-error @below {{'tf.XlaVariadicReduceV2' op inputs[1] has shape [6] different than the shape of inputs[0]: 5}}
  %0 = "tf.XlaVariadicReduceV2"(%a0, %a1, %a2, %a3) {operandSegmentSizes = array<i32: 2, 2>, dimensions_to_reduce = [], reducer = @f} : (tensor<5xf32>, tensor<6xf32>, tensor<f32>, tensor<f32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @too_many_axes(%a0: tensor<5xf32>, %a1: tensor<f32>) {
  // expected-error @below {{'tf.XlaVariadicReduceV2' op Invalid dimensions_to_reduce argument to XlaVariadicReduceV2}}
  %0 = "tf.XlaVariadicReduceV2"(%a0, %a1) {operandSegmentSizes = array<i32: 1, 1>, dimensions_to_reduce = [0, 1], reducer = @f} : (tensor<5xf32>, tensor<f32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @initial_vector(%a0: tensor<5xf32>, %a1: tensor<5xf32>) {
  // expected-error @below {{'tf.XlaVariadicReduceV2' op init_values[0] must be a scalar but got [5]}}
  %0 = "tf.XlaVariadicReduceV2"(%a0, %a1) {operandSegmentSizes = array<i32: 1, 1>, dimensions_to_reduce = [], reducer = @f} : (tensor<5xf32>, tensor<5xf32>) -> (tensor<*xf32>)
  return
}

// -----

func.func private @f(tensor<f32>, tensor<f32>) -> tensor<f32>
func.func @declared_reducer(%a0: tensor<5xf32>, %a1: tensor<f32>) {
  // expected-error @below {{'tf.XlaVariadicReduceV2' op reducer has more than one block}}
  %0 = "tf.XlaVariadicReduceV2"(%a0, %a1) {operandSegmentSizes = array<i32: 1, 1>, dimensions_to_reduce = [], reducer = @f} : (tensor<5xf32>, tensor<f32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @sort_axis(%a0: tensor<5xf32>) {
  %c1 = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{'tf.XlaVariadicSort' op dimension must be a scalar}}
  %0 = "tf.XlaVariadicSort"(%a0, %c1) {comparator = @f, is_stable = true} : (tensor<5xf32>, tensor<1xi32>) -> (tensor<5xf32>)
  return
}

// -----

func.func @no_comparator(%a0: tensor<5xf32>) {
  %c1 = "tf.Const"() {value = dense<0> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{'tf.XlaVariadicSort' op No comparator}}
  %0 = "tf.XlaVariadicSort"(%a0, %c1) {comparator = @f, is_stable = true} : (tensor<5xf32>, tensor<i32>) -> (tensor<5xf32>)
  return
}

// -----

func.func @spread(%a0: tensor<5x6xf32>, %a1: tensor<5x6x7xf32>) {
  %c2 = "tf.Const"() {value = dense<[0,1]> : tensor<2xi32>} : () -> tensor<2xi32>
  %0:2 = "tf.XlaBroadcastHelper"(%a0, %a1, %c2) : (tensor<5x6xf32>, tensor<5x6x7xf32>, tensor<2xi32>) -> (tensor<5x6x1xf32>, tensor<*xf32>)
  return
}

// -----

func.func @no_axes(%a0: tensor<5x6xf32>, %a1: tensor<5x6x7xf32>) {
  %c2 = "tf.Const"() {value = dense<> : tensor<0xi32>} : () -> tensor<0xi32>
  // expected-error @below {{if broadcast_dims is empty, both arguments must have equal rank or at least one argument must be a scalar}}
  // expected-error @below {{'tf.XlaBroadcastHelper' op failed to infer returned types}}
  %0:2 = "tf.XlaBroadcastHelper"(%a0, %a1, %c2) : (tensor<5x6xf32>, tensor<5x6x7xf32>, tensor<0xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @few_axes(%a0: tensor<5x6xf32>, %a1: tensor<5x6x7xf32>) {
  %c2 = "tf.Const"() {value = dense<0> : tensor<1xi32>} : () -> tensor<1xi32>
  // expected-error @below {{broadcast_dims must have size equal to the smaller argument rank}}
  // expected-error @below {{'tf.XlaBroadcastHelper' op failed to infer returned types}}
  %0:2 = "tf.XlaBroadcastHelper"(%a0, %a1, %c2) : (tensor<5x6xf32>, tensor<5x6x7xf32>, tensor<1xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @axis_outside(%a0: tensor<5x6xf32>, %a1: tensor<5x6x7xf32>) {
  %c2 = "tf.Const"() {value = dense<[0,9]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{out of range broadcast dim}}
  // expected-error @below {{'tf.XlaBroadcastHelper' op failed to infer returned types}}
  %0:2 = "tf.XlaBroadcastHelper"(%a0, %a1, %c2) : (tensor<5x6xf32>, tensor<5x6x7xf32>, tensor<2xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @axis_twice(%a0: tensor<5x6xf32>, %a1: tensor<5x6x7xf32>) {
  %c2 = "tf.Const"() {value = dense<1> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{broadcast_dims has duplicates}}
  // expected-error @below {{'tf.XlaBroadcastHelper' op failed to infer returned types}}
  %0:2 = "tf.XlaBroadcastHelper"(%a0, %a1, %c2) : (tensor<5x6xf32>, tensor<5x6x7xf32>, tensor<2xi32>) -> (tensor<*xf32>, tensor<*xf32>)
  return
}

// -----

func.func @spread_type(%a0: tensor<5x6xf32>, %a1: tensor<5x6x7xf32>) {
  %c2 = "tf.Const"() {value = dense<[0,1]> : tensor<2xi32>} : () -> tensor<2xi32>
  // expected-error @below {{'tf.XlaBroadcastHelper' op inferred type(s) 'tensor<5x6x1xf32>', 'tensor<5x6x7xf32>' are incompatible with return type(s) of operation 'tensor<5x6xf32>', 'tensor<*xf32>'}}
  // expected-error @below {{'tf.XlaBroadcastHelper' op failed to infer returned types}}
  %0:2 = "tf.XlaBroadcastHelper"(%a0, %a1, %c2) : (tensor<5x6xf32>, tensor<5x6x7xf32>, tensor<2xi32>) -> (tensor<5x6xf32>, tensor<*xf32>)
  return
}

// -----

func.func @dynamic_axis_outside(%a0: tensor<5xf32>, %a2: tensor<i32>) {
  %c1 = "tf.Const"() {value = dense<1> : tensor<i32>} : () -> tensor<i32>
  // expected-error @below {{dim_index (1) is out of range [0, 1)}}
  // expected-error @below {{'tf.XlaSetDynamicDimensionSize' op failed to infer returned types}}
  %0 = "tf.XlaSetDynamicDimensionSize"(%a0, %c1, %a2) : (tensor<5xf32>, tensor<i32>, tensor<i32>) -> (tensor<*xf32>)
  return
}

// -----

func.func @no_host_function() {
  // expected-error @below {{serialized module in attribute 'host_mlir_module' does not contain 'host_func' function.}}
  "tf._XlaHostComputeMlir"() {send_key = "", recv_key = "", host_mlir_module = "module {}"} : () -> ()
  return
}

// -----

func.func @host_inputs(%a0: tensor<f32>) {
  // expected-error @below {{'host_func' has 0 inputs and '_XlaHostComputeMlir' has 1 operands.  Number of operands/inputs should be the same.}}
  "tf._XlaHostComputeMlir"(%a0) {send_key = "", recv_key = "", host_mlir_module = "func.func private @host_func()"} : (tensor<f32>) -> ()
  return
}

// -----

func.func @host_results() {
  // expected-error @below {{'host_func' has 0 results and '_XlaHostComputeMlir' has 1 results.  Number of results should be the same.}}
  %0 = "tf._XlaHostComputeMlir"() {send_key = "", recv_key = "", host_mlir_module = "func.func private @host_func()"} : () -> (tensor<f32>)
  return
}

// -----

func.func @resource_argument(%a0: tensor<!tf_type.resource>) {
  // expected-error @below {{'tf.IfrtCall' op does not support passing '!tf.resource' values as arguments}}
  "tf.IfrtCall"(%a0) {program_id = 1, operandSegmentSizes = array<i32: 1, 0>, variable_arg_indices = []} : (tensor<!tf_type.resource>) -> ()
  return
}

// -----

func.func @resource_result() {
  // expected-error @below {{'tf.IfrtCall' op does not support returning '!tf.resource' values as results}}
  %0 = "tf.IfrtCall"() {program_id = 1, operandSegmentSizes = array<i32: 0, 0>, variable_arg_indices = []} : () -> (tensor<!tf_type.resource>)
  return
}

// -----

func.func @negative_variable(%a0: tensor<f32>) {
  // expected-error @below {{'tf.IfrtCall' op variable_arg_indices must be positive}}
  "tf.IfrtCall"(%a0) {program_id = 1, operandSegmentSizes = array<i32: 1, 0>, variable_arg_indices = [-3 : i32]} : (tensor<f32>) -> ()
  return
}

// -----

func.func @unsorted_variables(%a0: tensor<f32>) {
  // expected-error @below {{'tf.IfrtCall' op variable_arg_indices must be sorted in ascending order}}
  "tf.IfrtCall"(%a0) {program_id = 1, operandSegmentSizes = array<i32: 1, 0>, variable_arg_indices = [4 : i32, 4 : i32]} : (tensor<f32>) -> ()
  return
}

// -----

func.func @stream_names(%a0: tensor<f32>) {
  // expected-error @below {{'tf.PwStreamResults' op has a mismatch between the number of arguments and their names (1 vs. 0)}}
  "tf.PwStreamResults"(%a0) {names = []} : (tensor<f32>) -> ()
  return
}

// -----

func.func @resource_arrays() {
  // expected-error @below {{length of attribute arrays do not match. indices = 1, shared_name = 0, container = 0}}
  "tf._TfrtGetResource"() {indices = [0], shared_name = [], container = []} : () -> ()
  return
}
