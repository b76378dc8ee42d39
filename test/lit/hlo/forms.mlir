// Each op is written as it prints, so this file is its own expected output.
// RUN: grep -v -e '^//' -e '^$' %s > %t.expected
// RUN: tfopt %s | grep -v '^$' | diff %t.expected -
// RUN: tfopt %s -mlir-print-op-generic | tfopt | grep -v '^$' | diff %t.expected -
// RUN: tfopt %s -mlir-print-unique-ssa-ids -mlir-print-debuginfo | tfopt | grep -v '^$' | diff %t.expected -
// RUN: tfopt %s -stablehlo-legalize-to-hlo | tfopt -hlo-legalize-to-stablehlo | grep -v '^$' | diff %t.expected -

module {
  func.func @elementwise(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<i1>) {
    %cst = stablehlo.constant dense<1.000000e+00> : tensor<f32>
    %c = stablehlo.constant {note} dense<1> : tensor<i32>
    %0 = stablehlo.add %arg0, %arg0 {note} : tensor<2x3xf32>
    %1 = stablehlo.convert %arg3 : (tensor<i32>) -> tensor<f32>
    %2 = stablehlo.compare GT, %arg2, %arg2 : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %3 = stablehlo.compare LT, %arg2, %arg2, TOTALORDER : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %4 = stablehlo.select %arg4, %arg0, %arg0 : tensor<i1>, tensor<2x3xf32>
    %5 = stablehlo.complex %arg1, %arg1 : tensor<3xcomplex<f32>>
    %6 = stablehlo.reduce_precision %arg0, format = e5m10 : tensor<2x3xf32>
    %7 = stablehlo.clamp %arg2, %arg0, %arg2 : (tensor<f32>, tensor<2x3xf32>, tensor<f32>) -> tensor<2x3xf32>
    %8 = stablehlo.abs %5 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
    %9 = stablehlo.bitcast_convert %arg1 : (tensor<3xf32>) -> tensor<3x4xi8>
    return
  }
  func.func @shaping(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<f32>, %arg3: tensor<i32>, %arg4: tensor<2xi32>) {
    %0 = stablehlo.reshape %arg0 : (tensor<2x3xf32>) -> tensor<6xf32>
    %1 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<3xf32>) -> tensor<2x3xf32>
    %2 = stablehlo.dynamic_broadcast_in_dim %arg1, %arg4, dims = [1] : (tensor<3xf32>, tensor<2xi32>) -> tensor<?x3xf32>
    %3 = stablehlo.broadcast %arg1, sizes = [2] : (tensor<3xf32>) -> tensor<2x3xf32>
    %4 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<2x3xf32>) -> tensor<3x2xf32>
    %5 = stablehlo.reverse %arg0, dims = [1] : tensor<2x3xf32>
    %6 = stablehlo.slice %arg0 [0:1, 0:3:2] : (tensor<2x3xf32>) -> tensor<1x2xf32>
    %7 = stablehlo.dynamic_slice %arg0, %arg3, %arg3, sizes = [1, 2] : (tensor<2x3xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %8 = stablehlo.pad %arg1, %arg2, low = [-1], high = [2], interior = [1] : (tensor<3xf32>, tensor<f32>) -> tensor<6xf32>
    %9 = stablehlo.concatenate %arg1, %arg1, dim = 0 : (tensor<3xf32>, tensor<3xf32>) -> tensor<6xf32>
    %10 = stablehlo.iota dim = 0 : tensor<3xf32>
    %11 = stablehlo.dynamic_iota %arg4, dim = 0 : (tensor<2xi32>) -> tensor<?x?xf32>
    %12 = stablehlo.get_dimension_size %arg0, dim = 0 : (tensor<2x3xf32>) -> tensor<i32>
    %13 = "stablehlo.gather"(%arg0, %arg4) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<2x3xf32>, tensor<2xi32>) -> tensor<2x3xf32>
    return
  }
  func.func @products(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<1x4x4x2xf32>, %arg3: tensor<2x2x2x3xf32>) {
    %0 = stablehlo.dot %arg0, %arg1, precision = [DEFAULT, HIGHEST] : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %1 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [1] x [1] : (tensor<2x3xf32>, tensor<2x3xf32>) -> tensor<2xf32>
    %2 = stablehlo.dot_general %arg1, %arg1, contracting_dims = [] x [], precision = [DEFAULT, DEFAULT] : (tensor<3xf32>, tensor<3xf32>) -> tensor<3x3xf32>
    %3 = stablehlo.einsum %arg0, %arg1, config = "ab,b->a" : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2xf32>
    %4 = stablehlo.fft %arg1, type = RFFT, length = [3] : (tensor<3xf32>) -> tensor<2xcomplex<f32>>
    %5 = stablehlo.convolution(%arg2, %arg3) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, f, 0, 1], window = {stride = [2, 2], pad = [[0, 1], [0, 1]], reverse = [false, true]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64, precision_config = [#stablehlo<precision DEFAULT>, #stablehlo<precision DEFAULT>]} : (tensor<1x4x4x2xf32>, tensor<2x2x2x3xf32>) -> tensor<1x3x2x2xf32>
    %output, %batch_mean, %batch_var = "stablehlo.batch_norm_training"(%arg0, %arg1, %arg1) <{epsilon = 1.000000e-03 : f32, feature_index = 1 : i64}> : (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>) -> (tensor<2x3xf32>, tensor<3xf32>, tensor<3xf32>)
    return
  }
  func.func @regions(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<3xi32>, %arg3: tensor<f32>, %arg4: tensor<i32>, %arg5: tensor<i1>) {
    %0 = stablehlo.reduce(%arg0 init: %arg3) applies stablehlo.add across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
    %1:2 = stablehlo.reduce(%arg1 init: %arg3), (%arg2 init: %arg4) across dimensions = [0] : (tensor<3xf32>, tensor<3xi32>, tensor<f32>, tensor<i32>) -> (tensor<f32>, tensor<i32>)
     reducer(%arg6: tensor<f32>, %arg8: tensor<f32>) (%arg7: tensor<i32>, %arg9: tensor<i32>)  {
      stablehlo.return %arg6, %arg9 : tensor<f32>, tensor<i32>
    }
    %2:2 = stablehlo.while(%iterArg = %arg4, %iterArg_0 = %arg1) : tensor<i32>, tensor<3xf32> attributes {note}
    cond {
      stablehlo.return %arg5 : tensor<i1>
    } do {
      %3 = stablehlo.while(%iterArg_1 = %iterArg) : tensor<i32>
      cond {
        stablehlo.return %arg5 : tensor<i1>
      } do {
        stablehlo.return %iterArg_1 : tensor<i32>
      }
      stablehlo.return %3, %iterArg_0 : tensor<i32>, tensor<3xf32>
    }
    stablehlo.while()
    cond {
      stablehlo.return %arg5 : tensor<i1>
    } do {
      stablehlo.return 
    }
    return
  }
  func.func @others(%arg0: tensor<3xf32>, %arg1: tensor<f32>, %arg2: tensor<2xui64>) -> tensor<3xf32> {
    %0 = stablehlo.custom_call @name(%arg0) {has_side_effect = true} : (tensor<3xf32>) -> tensor<3xf32>
    %1 = stablehlo.composite "my.op" %arg0, %arg1, %arg2 {decomposition = @others, version = 1 : i32} : (tensor<3xf32>, tensor<f32>, tensor<2xui64>) -> tensor<3xf32>
    %2:2 = stablehlo.optimization_barrier %arg0, %arg1 : tensor<3xf32>, tensor<f32>
    %3 = stablehlo.create_token : !stablehlo.token
    %4 = stablehlo.tuple %arg0, %arg1 : tuple<tensor<3xf32>, tensor<f32>>
    %5 = stablehlo.get_tuple_element %4[1] : (tuple<tensor<3xf32>, tensor<f32>>) -> tensor<f32>
    %output_state, %output = stablehlo.rng_bit_generator %arg2, algorithm = PHILOX : (tensor<2xui64>) -> (tensor<2xui64>, tensor<4xui32>)
    return %1 : tensor<3xf32>
  }
  func.func @chlo_and_shapes(%arg0: tensor<2x3xf32>, %arg1: tensor<3xf32>, %arg2: tensor<?x3xf32>, %arg3: index) {
    %0 = chlo.erf %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %1 = chlo.broadcast_add %arg0, %arg1 {broadcast_dimensions = array<i64: 1>} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xf32>
    %2 = chlo.broadcast_compare %arg0, %arg1 {comparison_direction = #chlo<comparison_direction LT>} : (tensor<2x3xf32>, tensor<3xf32>) -> tensor<2x3xi1>
    %values, %indices = chlo.top_k(%arg0, k = 2) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
    %3 = "chlo.constant_like"(%arg0) <{value = 1.000000e+00 : f32}> : (tensor<2x3xf32>) -> tensor<2x3xf32>
    %4 = shape.shape_of %arg2 : tensor<?x3xf32> -> tensor<2xindex>
    %head, %tail = "shape.split_at"(%4, %arg3) : (tensor<2xindex>, index) -> (!shape.shape, !shape.shape)
    %5 = shape.broadcast %head, %tail : !shape.shape, !shape.shape -> !shape.shape
    %6 = shape.cstr_eq %4, %4 : tensor<2xindex>, tensor<2xindex>
    %7 = shape.const_witness true
    %8 = shape.assuming_all %6, %7
    %9 = shape.assuming %8 -> (tensor<2x3xf32>) {
      shape.assuming_yield %arg0 : tensor<2x3xf32>
    }
    %10 = shape.const_shape [1, 2] : tensor<2xindex>
    %dim = tensor.dim %arg2, %arg3 : tensor<?x3xf32>
    %from_elements = tensor.from_elements %dim, %dim : tensor<2xindex>
    return
  }
}
