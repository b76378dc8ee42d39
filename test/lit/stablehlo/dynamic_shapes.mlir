// RUN: tfopt %s -tf-to-stablehlo=dynamic-shapes -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @main(%arg0: tensor<?x3xf32>)
// CHECK-NEXT: stablehlo.tanh %arg0 : tensor<?x3xf32>
func.func @allows_an_unknown_size(%x: tensor<?x3xf32>) -> tensor<*xf32> {
  %0 = "tf.Tanh"(%x) : (tensor<?x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

// -----

// expected-error @+1 {{the input 'arg0' has the type 'tensor<*xf32>', whose sizes are not all known}}
func.func @but_no_unknown_rank(%x: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Tanh"(%x) : (tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
