// RUN: tfopt %s -tf-to-stablehlo -tf-input-arrays=scale,rows -tf-input-shapes=:2,3 -check-results | FileCheck %s
// RUN: tfopt %s -tf-to-stablehlo -tf-input-shapes=2,3: | FileCheck %s
// RUN: not tfopt-translate -tf-to-stablehlo %s "--input-arg-shapes=2,?:" 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: tfopt-translate -tf-to-stablehlo %s --input-arg-shapes=2,3: | FileCheck %s
// CHECK: func @main(%arg0: tensor<2x3xf32> {tfopt.name = "rows"}, %arg1: tensor<f32> {tfopt.name = "scale"}) -> (tensor<2x3xf32> {tfopt.name = "y"})
// CHECK-NEXT: stablehlo.broadcast_in_dim %arg1
// CHECK-NEXT: stablehlo.multiply %arg0
// CHECK-NEXT: return

// RUN: not tfopt %s -tf-to-stablehlo 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: the input 'rows' has the type 'tensor<{{.*}}>', whose sizes are not all known; give them, as in -tf-input-arrays=rows,scale -tf-input-shapes={{.}},1:

// RUN: not tfopt %s -tf-to-stablehlo -tf-input-shapes=2,3 2>&1 | FileCheck %s --check-prefix=COUNT
// COUNT: error: expected one shape for each input, with colons between them; the inputs are rows, scale

// RUN: not tfopt %s -tf-to-stablehlo -tf-input-arrays=row -tf-input-shapes=2,3 2>&1 | FileCheck %s --check-prefix=NAME
// NAME: error: there is no input 'row'; did you mean 'rows'?

// RUN: not tfopt %s -tf-to-stablehlo -tf-input-arrays=rows -tf-input-shapes=2 2>&1 | FileCheck %s --check-prefix=RANK
// RANK: error: the input 'rows' has the type 'tensor<?x?xf32>', so it cannot be 'tensor<2xf32>'

// RUN: not tfopt %s -canonicalize -tf-input-shapes=2,3: 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: -tf-input-shapes is for models, not for MLIR text

// RUN: not tfopt %s -tf-to-stablehlo -o %t.pb 2>&1 | FileCheck %s --check-prefix=GRAPH
// GRAPH: StableHLO is written as text: end -o in .mlir

// RUN: not tfopt-translate -tf-to-stablehlo %s --exported-model-signatures=a,b 2>&1 | FileCheck %s --check-prefix=TWO
// TWO: -exported-model-signatures takes one signature

func.func @scaled(%rows: tensor<?x?xf32>, %scale: tensor<*xf32>) -> tensor<*xf32> attributes {tf.entry_function = {inputs = "rows,scale", outputs = "y"}} {
  %0 = func.call @product(%rows, %scale) : (tensor<?x?xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
func.func private @product(%a: tensor<?x?xf32>, %b: tensor<*xf32>) -> tensor<*xf32> {
  %0 = "tf.Mul"(%a, %b) : (tensor<?x?xf32>, tensor<*xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
