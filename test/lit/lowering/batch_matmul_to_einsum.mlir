// RUN: tfopt %s -tf-batch-matmul-to-tf-einsum | FileCheck %s

// CHECK-LABEL: func @an_adjoint_swaps_labels(
// CHECK-NEXT: "tf.Einsum"(%arg0, %arg1) <{equation = "...mk,...nk->...mn"}>
func.func @an_adjoint_swaps_labels(%x: tensor<2x3x4xf32>, %y: tensor<5x4xf32>) -> tensor<2x3x5xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %y) {adj_y = true} : (tensor<2x3x4xf32>, tensor<5x4xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @a_complex_adjoint_stays(
// CHECK: "tf.BatchMatMulV2"
func.func @a_complex_adjoint_stays(%x: tensor<2x3x3xcomplex<f32>>) -> tensor<2x3x3xcomplex<f32>> {
  %0 = "tf.BatchMatMulV2"(%x, %x) {adj_x = true}
    : (tensor<2x3x3xcomplex<f32>>, tensor<2x3x3xcomplex<f32>>) -> tensor<2x3x3xcomplex<f32>>
  return %0 : tensor<2x3x3xcomplex<f32>>
}

// CHECK-LABEL: func @an_unranked_operand_stays(
// CHECK: "tf.BatchMatMulV2"
func.func @an_unranked_operand_stays(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %x) : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
