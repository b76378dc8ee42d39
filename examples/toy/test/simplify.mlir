// RUN: tfopt %s -tf-shape-inference -canonicalize | FileCheck %s

module attributes {tf.versions = {producer = 1 : i32}} {
  // CHECK-LABEL: func @joins_repeats
  // CHECK-NEXT: %[[ALL:.*]] = toy.repeat %arg0 times 6 : tensor<2xf32> to tensor<12xf32>
  // CHECK-NEXT: return %[[ALL]]
  func.func @joins_repeats(%x: tensor<2xf32>) -> tensor<*xf32> {
    %0 = toy.repeat %x times 2 : tensor<2xf32> to tensor<*xf32>
    %1 = toy.repeat %0 times 3 : tensor<*xf32> to tensor<*xf32>
    return %1 : tensor<*xf32>
  }

  // CHECK-LABEL: func @folds_by_its_kernel
  // CHECK-NEXT: arith.constant dense<[4, 5, 4, 5]>
  func.func @folds_by_its_kernel() -> tensor<4xi32> {
    %0 = arith.constant dense<[4, 5]> : tensor<2xi32>
    %1 = toy.repeat %0 times 2 : tensor<2xi32> to tensor<4xi32>
    return %1 : tensor<4xi32>
  }
}
