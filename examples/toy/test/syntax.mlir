// RUN: tfopt %s -verify-roundtrip -split-input-file -verify-diagnostics | FileCheck %s

// CHECK-LABEL: func @prints_the_custom_form
// CHECK-NEXT: toy.repeat %arg0 times 3 : tensor<2xf32> to tensor<6xf32>
func.func @prints_the_custom_form(%x: tensor<2xf32>) -> tensor<6xf32> {
  %0 = "toy.repeat"(%x) {times = 3} : (tensor<2xf32>) -> tensor<6xf32>
  return %0 : tensor<6xf32>
}

// -----

func.func @refuses_a_negative_count(%x: tensor<2xf32>) {
  // expected-error@below {{'toy.repeat' op requires 'times' to be at least 0}}
  %0 = toy.repeat %x times -1 : tensor<2xf32> to tensor<?xf32>
  return
}
