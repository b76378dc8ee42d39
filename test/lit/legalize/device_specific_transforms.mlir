// RUN: tfopt %s -tfxla-device-specific-transforms=device-type=XLA_GPU_JIT | FileCheck %s
// RUN: tfopt %s -tfxla-device-specific-transforms | FileCheck %s --check-prefix=NO-DEVICE

// CHECK: %[[PHILOX:.*]] = "tf.Const"() <{value = dense<1> : tensor<i32>}>
// CHECK-NEXT: return %[[PHILOX]]
// NO-DEVICE: "tf.StatelessRandomGetAlg"
func.func @algorithm() -> tensor<i32> {
  %0 = "tf.StatelessRandomGetAlg"() : () -> tensor<i32>
  return %0 : tensor<i32>
}
