// RUN: tfopt %s -tf-unroll-batch-matmul -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @one_product_for_each_matrix(
// CHECK: %[[FIRST:.*]] = "tf.MatMul"(%{{.*}}, %arg1)
// CHECK-NEXT: %[[SECOND:.*]] = "tf.MatMul"(%{{.*}}, %arg1)
// CHECK-NEXT: "tf.Pack"(%[[FIRST]], %[[SECOND]])
// CHECK-NEXT: return
func.func @one_product_for_each_matrix(%x: tensor<2x3x4xf32>, %y: tensor<4x5xf32>) -> tensor<2x3x5xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %y) : (tensor<2x3x4xf32>, tensor<4x5xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @a_complex_adjoint_stays(
// CHECK: "tf.BatchMatMulV2"
func.func @a_complex_adjoint_stays(%x: tensor<2x3x3xcomplex<f32>>) -> tensor<2x3x3xcomplex<f32>> {
  %0 = "tf.BatchMatMulV2"(%x, %x) {adj_x = true}
    : (tensor<2x3x3xcomplex<f32>>, tensor<2x3x3xcomplex<f32>>) -> tensor<2x3x3xcomplex<f32>>
  return %0 : tensor<2x3x3xcomplex<f32>>
}

// CHECK-LABEL: func @an_unknown_batch_stays(
// CHECK: "tf.BatchMatMulV2"
func.func @an_unknown_batch_stays(%x: tensor<?x3x3xf32>) -> tensor<?x3x3xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %x) : (tensor<?x3x3xf32>, tensor<?x3x3xf32>) -> tensor<?x3x3xf32>
  return %0 : tensor<?x3x3xf32>
}

// CHECK-LABEL: func @an_unknown_matrix_stays(
// CHECK: "tf.BatchMatMulV2"
func.func @an_unknown_matrix_stays(%x: tensor<0x3x?xf32>, %y: tensor<?x?xf32>) -> tensor<?x3x?xf32> {
  %0 = "tf.BatchMatMulV2"(%x, %y) : (tensor<0x3x?xf32>, tensor<?x?xf32>) -> tensor<?x3x?xf32>
  return %0 : tensor<?x3x?xf32>
}

// CHECK-LABEL: func @a_wider_result_stays(
// CHECK: "tf.BatchMatMulV3"
func.func @a_wider_result_stays(%x: tensor<2x3x3xbf16>) -> tensor<2x3x3xf32> {
  %0 = "tf.BatchMatMulV3"(%x, %x) : (tensor<2x3x3xbf16>, tensor<2x3x3xbf16>) -> tensor<2x3x3xf32>
  return %0 : tensor<2x3x3xf32>
}

// -----

func.func @too_many(%x: tensor<1000x1000x2x2xf32>) -> tensor<1000x1000x2x2xf32> {
  // expected-error @+1 {{would unroll into 1000000 products; the limit is 65536}}
  %0 = "tf.BatchMatMulV2"(%x, %x)
    : (tensor<1000x1000x2x2xf32>, tensor<1000x1000x2x2xf32>) -> tensor<1000x1000x2x2xf32>
  return %0 : tensor<1000x1000x2x2xf32>
}
