// RUN: tfopt %s -xla-legalize-tf | FileCheck %s --check-prefix=NATIVE
// RUN: tfopt %s -xla-legalize-tf='use-tf2xla-fallback=true device-type=XLA_TPU_JIT' | FileCheck %s --check-prefix=NATIVE
// RUN: tfopt %s -xla-legalize-tf='prefer-tf2xla=true device-type=XLA_CPU_JIT' | FileCheck %s --check-prefix=NATIVE
// RUN: tfopt %s -xla-legalize-tf='use-tf2xla-fallback=true device-type=XLA_CPU_JIT' | FileCheck %s --check-prefix=FALLBACK
// RUN: tfopt %s -xla-legalize-tf='use-tf2xla-fallback=true prefer-tf2xla=true device-type=XLA_CPU_JIT' | FileCheck %s --check-prefix=PREFERRED
// RUN: tfopt %s -xla-legalize-tf='use-tf2xla-fallback=true prefer-tf2xla=true' | FileCheck %s --check-prefix=NO-KERNELS

// NATIVE: mhlo.tanh
// NATIVE: "mhlo.dot"
// NATIVE: "tf.MirrorPad"
// FALLBACK: mhlo.tanh
// FALLBACK: "mhlo.dot"
// FALLBACK: "mhlo.concatenate"
// PREFERRED: mhlo.tanh
// PREFERRED: "mhlo.dot_general"
// PREFERRED: "mhlo.concatenate"
// NO-KERNELS: mhlo.tanh
// NO-KERNELS: "tf.MatMul"
// NO-KERNELS: "tf.MirrorPad"
func.func @main(%x: tensor<3x3xf32>) -> tensor<4x3xf32> {
  %amounts = "tf.Const"() {value = dense<[[1, 0], [0, 0]]> : tensor<2x2xi32>} : () -> tensor<2x2xi32>
  %0 = "tf.Tanh"(%x) : (tensor<3x3xf32>) -> tensor<3x3xf32>
  %1 = "tf.MatMul"(%0, %x) : (tensor<3x3xf32>, tensor<3x3xf32>) -> tensor<3x3xf32>
  %2 = "tf.MirrorPad"(%1, %amounts) {mode = "REFLECT"} : (tensor<3x3xf32>, tensor<2x2xi32>) -> tensor<4x3xf32>
  return %2 : tensor<4x3xf32>
}
