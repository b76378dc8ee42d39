// RUN: tfopt %s -split-input-file -verify-diagnostics -hlo-legalize-to-stablehlo | FileCheck %s
// RUN: tfopt %s -split-input-file -stablehlo-legalize-to-hlo | FileCheck %s --check-prefix=MHLO

// CHECK-LABEL: func @lists_and_enumerations
// CHECK-NEXT: stablehlo.transpose %arg0, dims = [1, 0] {mhlo.sharding = ""}
// CHECK-NEXT: stablehlo.rng_bit_generator %arg1, algorithm = PHILOX
// CHECK-NEXT: stablehlo.reverse %arg0, dims = [0]
// MHLO-LABEL: func @lists_and_enumerations
// MHLO: <{rng_algorithm = #mhlo.rng_algorithm<PHILOX>}>
// MHLO-NEXT: "mhlo.reverse"(%arg0) <{dimensions = dense<0> : tensor<1xi64>}>
func.func @lists_and_enumerations(%x: tensor<2x2xf32>, %state: tensor<2xui64>) {
  %0 = "mhlo.transpose"(%x) <{permutation = dense<[1, 0]> : tensor<2xi64>}> {mhlo.sharding = ""} : (tensor<2x2xf32>) -> tensor<2x2xf32>
  %1:2 = "mhlo.rng_bit_generator"(%state) <{rng_algorithm = #mhlo.rng_algorithm<PHILOX>}> : (tensor<2xui64>) -> (tensor<2xui64>, tensor<ui32>)
  %2 = stablehlo.reverse %x, dims = [0] : tensor<2x2xf32>
  return
}

// CHECK-LABEL: func @types
// CHECK-SAME: (%arg0: tuple<!stablehlo.token>, %arg1: tensor<?xf32, #stablehlo.bounds<4>>) -> !stablehlo.token
func.func @types(%t: tuple<!mhlo.token>, %x: tensor<?xf32, #mhlo.type_extensions<bounds = [4]>>) -> !mhlo.token {
  %0 = mhlo.get_tuple_element %t[0] : (tuple<!mhlo.token>) -> !mhlo.token
  return %0 : !mhlo.token
}

// CHECK-LABEL: func @ops_that_only_chlo_has
// CHECK-NEXT: chlo.erf %arg0
// CHECK-NEXT: chlo.top_k(%arg0, k = 1)
// MHLO-LABEL: func @ops_that_only_chlo_has
// MHLO: mhlo.topk(%arg0, k = 1)
// MHLO-NEXT: mhlo.erf %arg0
func.func @ops_that_only_chlo_has(%x: tensor<2xf32>) {
  %0 = mhlo.erf %x : tensor<2xf32>
  %1:2 = mhlo.topk(%x, k = 1) : tensor<2xf32> -> (tensor<1xf32>, tensor<1xi32>)
  %2 = stablehlo.custom_call @mhlo.erf(%x) {mhlo.attributes = {}} : (tensor<2xf32>) -> tensor<2xf32>
  return
}

// CHECK-LABEL: func @collective
// CHECK-NEXT: "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 0>}>
func.func @collective(%x: tensor<2xf32>) {
  %0 = "mhlo.all_gather"(%x) <{all_gather_dim = 0, channel_handle = #mhlo.channel_handle<handle = 1, type = 0>}> : (tensor<2xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @op_that_stablehlo_lacks(%x: tensor<2xf32>) {
  // expected-error@below {{failed to legalize operation 'mhlo.copy' that was explicitly marked illegal}}
  %0 = "mhlo.copy"(%x) : (tensor<2xf32>) -> tensor<2xf32>
  return
}
