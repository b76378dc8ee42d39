// RUN: tfopt %s -tf-einsum | FileCheck %s

// CHECK-LABEL: func @transposes_and_multiplies(
// CHECK-NEXT: arith.constant dense<[0, 2, 1]>
// CHECK-NEXT: %[[Y:.*]] = "tf.Transpose"(%arg1,
// CHECK-NEXT: "tf.BatchMatMulV2"(%arg0, %[[Y]])
// CHECK-NEXT: return
func.func @transposes_and_multiplies(%x: tensor<2x3x4xf32>, %y: tensor<2x5x4xf32>) -> tensor<2x3x5xf32> {
  %0 = "tf.Einsum"(%x, %y) {equation = "bik,bjk->bij"} : (tensor<2x3x4xf32>, tensor<2x5x4xf32>) -> tensor<2x3x5xf32>
  return %0 : tensor<2x3x5xf32>
}

// CHECK-LABEL: func @regroups_though_the_ranks_agree(
// CHECK: "tf.BatchMatMulV2"{{.*}} : (tensor<2x12xf32>, tensor<12x1xf32>)
func.func @regroups_though_the_ranks_agree(%x: tensor<2x3x4xf32>, %y: tensor<3x4xf32>) -> tensor<2xf32> {
  %0 = "tf.Einsum"(%x, %y) {equation = "abc,bc->a"} : (tensor<2x3x4xf32>, tensor<3x4xf32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @a_broadcast_batch_is_read_from_the_product(
// CHECK: %[[PRODUCT:.*]] = "tf.BatchMatMulV2"
// CHECK-NEXT: "tf.Shape"(%[[PRODUCT]])
func.func @a_broadcast_batch_is_read_from_the_product(%x: tensor<1x?x?x4xf32>, %y: tensor<?x4x5xf32>) -> tensor<?x?x?x5xf32> {
  %0 = "tf.Einsum"(%x, %y) {equation = "...abk,...kn->...abn"}
    : (tensor<1x?x?x4xf32>, tensor<?x4x5xf32>) -> tensor<?x?x?x5xf32>
  return %0 : tensor<?x?x?x5xf32>
}

// CHECK-LABEL: func @transposes_what_remains_of_a_sum(
// CHECK: "tf.Sum"{{.*}} -> tensor<3x4xf32>
// CHECK-NEXT: "tf.Transpose"{{.*}} -> tensor<4x3xf32>
func.func @transposes_what_remains_of_a_sum(%x: tensor<2x3x4xf32>) -> tensor<4x3xf32> {
  %0 = "tf.Einsum"(%x) {equation = "abc->cb"} : (tensor<2x3x4xf32>) -> tensor<4x3xf32>
  return %0 : tensor<4x3xf32>
}

// CHECK-LABEL: func @a_diagonal_stays(
// CHECK: "tf.Einsum"
func.func @a_diagonal_stays(%x: tensor<3x3xf32>) -> tensor<3xf32> {
  %0 = "tf.Einsum"(%x) {equation = "aa->a"} : (tensor<3x3xf32>) -> tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: func @an_unranked_operand_stays(
// CHECK: "tf.Einsum"
func.func @an_unranked_operand_stays(%x: tensor<*xf32>, %y: tensor<3x4xf32>) -> tensor<2x4xf32> {
  %0 = "tf.Einsum"(%x, %y) {equation = "ab,bc->ac"} : (tensor<*xf32>, tensor<3x4xf32>) -> tensor<2x4xf32>
  return %0 : tensor<2x4xf32>
}

// CHECK-LABEL: func @a_type_without_a_product_stays(
// CHECK: "tf.Einsum"
func.func @a_type_without_a_product_stays(%x: tensor<2x3xi8>, %y: tensor<3x4xi8>) -> tensor<2x4xi8> {
  %0 = "tf.Einsum"(%x, %y) {equation = "ab,bc->ac"} : (tensor<2x3xi8>, tensor<3x4xi8>) -> tensor<2x4xi8>
  return %0 : tensor<2x4xi8>
}
