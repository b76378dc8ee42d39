// RUN: tfopt %s -stablehlo-portable-forms -check-results | FileCheck %s

// CHECK-LABEL: func @spells_out_erf
// CHECK-NOT: chlo.
func.func @spells_out_erf(%x: tensor<8xf32>) -> tensor<8xf32> {
  %0 = chlo.erf %x : tensor<8xf32> -> tensor<8xf32>
  return %0 : tensor<8xf32>
}

// CHECK-LABEL: func @sorts_for_top_k
// CHECK: "stablehlo.sort"
// CHECK-NOT: chlo.
func.func @sorts_for_top_k(%x: tensor<2x5xf32>) -> (tensor<2x2xf32>, tensor<2x2xi32>) {
  %values, %indices = chlo.top_k(%x, k = 2) : tensor<2x5xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
  return %values, %indices : tensor<2x2xf32>, tensor<2x2xi32>
}

// CHECK-LABEL: func @multiplies_for_a_short_transform
// CHECK-NOT: stablehlo.fft
// CHECK: stablehlo.dot_general
func.func @multiplies_for_a_short_transform(%x: tensor<6xf32>) -> tensor<4xcomplex<f32>> {
  %0 = stablehlo.fft %x, type = RFFT, length = [6] : (tensor<6xf32>) -> tensor<4xcomplex<f32>>
  return %0 : tensor<4xcomplex<f32>>
}

// CHECK-LABEL: func @scatters_into_a_spare_row
// CHECK: "stablehlo.scatter"
// CHECK: -> tensor<4xf32>
// CHECK-NEXT: stablehlo.slice {{.*}} [0:3]
func.func @scatters_into_a_spare_row(%x: tensor<3xf32>, %updates: tensor<3xf32>) -> tensor<3xf32> {
  %at = stablehlo.constant dense<[[-1], [1], [3]]> : tensor<3x1xi32>
  %0 = "stablehlo.scatter"(%x, %at, %updates) <{scatter_dimension_numbers = #stablehlo.scatter<inserted_window_dims = [0], scatter_dims_to_operand_dims = [0], index_vector_dim = 1>}> ({
  ^bb0(%old: tensor<f32>, %new: tensor<f32>):
    stablehlo.return %new : tensor<f32>
  }) : (tensor<3xf32>, tensor<3x1xi32>, tensor<3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @copies_a_strided_slice
// CHECK-NEXT: stablehlo.slice
// CHECK-NEXT: %[[COPY:.*]] = stablehlo.optimization_barrier
// CHECK-NEXT: stablehlo.reverse %[[COPY]]
func.func @copies_a_strided_slice(%x: tensor<4x6xf32>) -> tensor<4x2xf32> {
  %0 = stablehlo.slice %x [0:4, 1:5:3] : (tensor<4x6xf32>) -> tensor<4x2xf32>
  %1 = stablehlo.reverse %0, dims = [1] : tensor<4x2xf32>
  return %1 : tensor<4x2xf32>
}

// CHECK-LABEL: func @keeps_a_slice_of_whole_rows
// CHECK-NEXT: stablehlo.slice
// CHECK-NEXT: stablehlo.reverse
func.func @keeps_a_slice_of_whole_rows(%x: tensor<4x6xf32>) -> tensor<2x6xf32> {
  %0 = stablehlo.slice %x [0:4:2, 0:6] : (tensor<4x6xf32>) -> tensor<2x6xf32>
  %1 = stablehlo.reverse %0, dims = [1] : tensor<2x6xf32>
  return %1 : tensor<2x6xf32>
}

// CHECK-LABEL: func @keeps_a_long_transform
// CHECK-NEXT: stablehlo.fft
func.func @keeps_a_long_transform(%x: tensor<8192xf32>) -> tensor<4097xcomplex<f32>> {
  %0 = stablehlo.fft %x, type = RFFT, length = [8192] : (tensor<8192xf32>) -> tensor<4097xcomplex<f32>>
  return %0 : tensor<4097xcomplex<f32>>
}

// CHECK-LABEL: func @keeps_an_unknown_size
// CHECK-NEXT: chlo.erf
func.func @keeps_an_unknown_size(%x: tensor<?xf32>) -> tensor<?xf32> {
  %0 = chlo.erf %x : tensor<?xf32> -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
