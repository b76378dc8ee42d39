// RUN: tfopt %s -toy-raise-tiles | FileCheck %s
// RUN: tfopt %s -toy-raise-tiles=at-least=4 | FileCheck %s --check-prefix=FEW

// FEW-NOT: toy.repeat

// CHECK-LABEL: func @raises_a_vector
// CHECK-NEXT: toy.repeat %arg0 times 3 : tensor<2xf32> to tensor<6xf32>
func.func @raises_a_vector(%x: tensor<2xf32>) -> tensor<6xf32> {
  %n = "tf.Const"() {value = dense<3> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.Tile"(%x, %n) : (tensor<2xf32>, tensor<1xi32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// CHECK-LABEL: func @keeps_a_matrix
// CHECK: "tf.Tile"
func.func @keeps_a_matrix(%x: tensor<2x2xf32>) -> tensor<6x6xf32> {
  %n = "tf.Const"() {value = dense<3> : tensor<2xi32>} : () -> tensor<2xi32>
  %0 = "tf.Tile"(%x, %n) : (tensor<2x2xf32>, tensor<2xi32>) -> tensor<6x6xf32>
  return %0 : tensor<6x6xf32>
}

// CHECK-LABEL: func @keeps_an_unknown_count
// CHECK: "tf.Tile"
func.func @keeps_an_unknown_count(%x: tensor<2xf32>, %n: tensor<1xi32>) -> tensor<?xf32> {
  %0 = "tf.Tile"(%x, %n) : (tensor<2xf32>, tensor<1xi32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
