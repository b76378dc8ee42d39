// RUN: tfopt %s -tf-strip-for-inference | FileCheck %s
// RUN: tfopt %s -tf-fold-for-inference | FileCheck %s
// RUN: tfopt %s -tf-fold-batch-norms | FileCheck %s
// RUN: tfopt %s -tf-prepare-for-converters | FileCheck %s
// RUN: tfopt %s -tf-fold-dilations | FileCheck %s

// CHECK-LABEL: func @last_block_branches(%arg0: tensor<f32>, %arg1: tensor<i1>) {
func.func @last_block_branches(%x: tensor<f32>, %again: tensor<i1>) {
  cf.br ^loop(%x : tensor<f32>)
^loop(%y: tensor<f32>):
  %0 = "tf.Opaque"(%y) : (tensor<f32>) -> tensor<f32>
  cf.br ^loop(%0 : tensor<f32>)
}

// CHECK-LABEL: func @returns_agree({{.*}}) -> tensor<?xf32> {
func.func @returns_agree(%which: i1, %x: tensor<2xf32>, %y: tensor<3xf32>) -> tensor<?xf32> {
  cf.cond_br %which, ^first, ^second
^first:
  %0 = "tf.Identity"(%x) : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
^second:
  %1 = "tf.Identity"(%y) : (tensor<3xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

func.func private @callee(%x: tensor<2xf32>) -> tensor<?xf32> {
  %0 = "tf.Identity"(%x) : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}

// CHECK-LABEL: func @call_agrees_with_its_callee(
// CHECK: call @callee
func.func @call_agrees_with_its_callee(%x: tensor<2xf32>) -> tensor<?xf32> {
  %0 = call @callee(%x) : (tensor<2xf32>) -> tensor<?xf32>
  return %0 : tensor<?xf32>
}
