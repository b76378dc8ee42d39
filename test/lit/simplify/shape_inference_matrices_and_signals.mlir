// RUN: tfopt %s -tf-shape-inference | FileCheck %s

!Any = tensor<*xf32>
!Spectrum = tensor<*xcomplex<f32>>

module attributes {tf.versions = {producer = 2000 : i32}} {

// CHECK-LABEL: func @factors_and_solutions
// CHECK-SAME: -> (tensor<?x5x3xf32>, tensor<?x3x3xf32>, tensor<?x3x3xf32>, tensor<?x3x2xf32>)
func.func @factors_and_solutions(%x: tensor<?x5x3xf32>, %sides: tensor<3x2xf32>) -> (!Any, !Any, !Any, !Any) {
  %q, %r = "tf.Qr"(%x) {full_matrices = false} : (tensor<?x5x3xf32>) -> (!Any, !Any)
  %0 = "tf.MatrixInverse"(%r) {adjoint = false} : (!Any) -> !Any
  %1 = "tf.MatrixTriangularSolve"(%r, %sides) : (!Any, tensor<3x2xf32>) -> !Any
  return %q, %r, %0, %1 : !Any, !Any, !Any, !Any
}

// CHECK-LABEL: func @diagonals
// CHECK-SAME: -> (tensor<2x2x3xf32>, tensor<2x4x4xf32>, tensor<*xf32>)
func.func @diagonals(%x: tensor<2x3x5xf32>, %fill: tensor<f32>, %any: tensor<2xi32>) -> (!Any, !Any, !Any) {
  %band = "tf.Const"() {value = dense<[1, 2]> : tensor<2xi32>} : () -> tensor<2xi32>
  %least = "tf.Const"() {value = dense<-1> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.MatrixDiagPartV3"(%x, %band, %fill) : (tensor<2x3x5xf32>, tensor<2xi32>, tensor<f32>) -> !Any
  %1 = "tf.MatrixDiagV3"(%0, %band, %least, %least, %fill) : (!Any, tensor<2xi32>, tensor<i32>, tensor<i32>, tensor<f32>) -> !Any
  %2 = "tf.MatrixDiagPartV3"(%x, %any, %fill) : (tensor<2x3x5xf32>, tensor<2xi32>, tensor<f32>) -> !Any
  return %0, %1, %2 : !Any, !Any, !Any
}

// CHECK-LABEL: func @spectra
// CHECK-SAME: -> (tensor<4x9xcomplex<f32>>, tensor<4x16xf32>, tensor<4x?xcomplex<f32>>)
func.func @spectra(%x: tensor<4x10xf32>, %any: tensor<1xi32>) -> (!Spectrum, !Any, !Spectrum) {
  %length = "tf.Const"() {value = dense<16> : tensor<1xi32>} : () -> tensor<1xi32>
  %0 = "tf.RFFT"(%x, %length) : (tensor<4x10xf32>, tensor<1xi32>) -> !Spectrum
  %1 = "tf.IRFFT"(%0, %length) : (!Spectrum, tensor<1xi32>) -> !Any
  %2 = "tf.RFFT"(%x, %any) : (tensor<4x10xf32>, tensor<1xi32>) -> !Spectrum
  return %0, %1, %2 : !Spectrum, !Any, !Spectrum
}

// CHECK-LABEL: func @patches
// CHECK-SAME: -> tensor<?x2x3x48xf32>
func.func @patches(%x: tensor<?x8x12x?xf32>) -> !Any {
  %0 = "tf.RGBToHSV"(%x) : (tensor<?x8x12x?xf32>) -> !Any
  %1 = "tf.ExtractImagePatches"(%0) {ksizes = [1, 4, 4, 1], padding = "VALID", rates = [1, 1, 1, 1], strides = [1, 4, 4, 1]} : (!Any) -> !Any
  return %1 : !Any
}

}
