// RUN: tfopt %s -xla-legalize-tf | FileCheck %s
// RUN: tfopt %s -xla-legalize-tf -tf-opt-quirks | FileCheck %s --check-prefix=QUIRKS

// CHECK: %[[CAPPED:.*]] = mhlo.minimum %arg0, %arg2
// CHECK-NEXT: mhlo.maximum %[[CAPPED]], %arg1
// CHECK: %[[AMOUNT:.*]] = mhlo.clamp %{{.*}}, %arg1,
// CHECK-NEXT: mhlo.shift_left %arg0, %[[AMOUNT]]
// QUIRKS: mhlo.clamp %arg1, %arg0, %arg2
// QUIRKS-NEXT: mhlo.shift_left %arg0, %arg1
func.func @main(%x: tensor<i32>, %low: tensor<i32>, %high: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  %0 = "tf.ClipByValue"(%x, %low, %high) : (tensor<i32>, tensor<i32>, tensor<i32>) -> tensor<i32>
  %1 = "tf.LeftShift"(%x, %low) : (tensor<i32>, tensor<i32>) -> tensor<i32>
  return %0, %1 : tensor<i32>, tensor<i32>
}
