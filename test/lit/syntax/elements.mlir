// RUN: tfopt %s | FileCheck %s --check-prefixes=CHECK,WHOLE
// RUN: tfopt %s -mlir-elide-elementsattrs-if-larger=4 | FileCheck %s --check-prefixes=CHECK,ELIDED

// CHECK: dense<7> : tensor<2x3xi32>
"tf.BecomesSplat"() {a = dense<[[7, 7, 7], [7, 7, 7]]> : tensor<2x3xi32>} : () -> ()
// CHECK: dense<1.000000e+00> : tensor<1000000x1000000xf32>
"tf.HugeSplat"() {a = dense<"0x0000803f"> : tensor<1000000x1000000xf32>} : () -> ()
// CHECK: dense<[0.000000e+00, -0.000000e+00]>
"tf.NotSplat"() {a = dense<[0.0, -0.0]> : tensor<2xf32>} : () -> ()
// CHECK: {a = dense<> : tensor<0xf32>, b = dense<> : tensor<2x0xi8>}
"tf.NoElements"() {a = dense<> : tensor<0xf32>, b = dense<[[], []]> : tensor<2x0xi8>} : () -> ()
// CHECK{LITERAL}: dense<[[1, -1], [2, 3]]> : tensor<2x2xi8>
"tf.SmallHex"() {a = dense<"0x01ff0203"> : tensor<2x2xi8>} : () -> ()
// CHECK: {a = dense<[true, false, true]> : tensor<3xi1>, b = dense<[true, false, true]> : tensor<3xi1>}
"tf.BytesOrBits"() {a = dense<"0x010001"> : tensor<3xi1>, b = dense<"0x05"> : tensor<3xi1>} : () -> ()
// CHECK: dense<[(1.000000e+00,2.000000e+00), (3.000000e+00,-4.000000e+00)]>
"tf.Pairs"() {a = dense<[(1.0, 2.0), (3.0, -4.0)]> : tensor<2xcomplex<f32>>} : () -> ()
// CHECK: dense<["0x41", "0x\22"]> : tensor<2x!tf_type.string>
"tf.Strings"() {a = dense<["0x41", "0x\""]> : tensor<2x!tf_type.string>} : () -> ()
// CHECK{LITERAL}: {a = sparse<[[0, 1], [1, 0]], [2, 3]> : tensor<2x2xi32>, b = sparse<> : tensor<2xi32>}
"tf.Sparse"() {a = sparse<[[0, 1], [1, 0]], [2, 3]> : tensor<2x2xi32>, b = sparse<> : tensor<2xi32>} : () -> ()

// WHOLE: dense<"0x0102{{(00)+}}FF"> : tensor<101xi8>
// ELIDED: dense_resource<__elided__> : tensor<101xi8>
"tf.BecomesHex"() {a = dense<[1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0,
  0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, -1]> : tensor<101xi8>} : () -> ()

// CHECK: dense_resource<weights> : tensor<2xi8>
"tf.Resource"() {a = dense_resource<weights> : tensor<2xi8>} : () -> ()
// CHECK: builtin: {
// CHECK-NEXT: weights: "0x01000000ABCD"{{$}}
// CHECK-NEXT: }
{-# dialect_resources: {builtin: {unused: "0x0100000000", weights: "0x01000000abcd"}} #-}
