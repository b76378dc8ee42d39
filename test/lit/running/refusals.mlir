// RUN: not tfopt-run %s -function=unknown 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not tfopt-run %s -function=asserts 2>&1 | FileCheck %s --check-prefix=ASSERT
// RUN: not tfopt-run %s -function=endless -max-iterations=50 2>&1 | FileCheck %s --check-prefix=ENDLESS
// RUN: not tfopt-run %s -function=replicas -max-iterations=50 2>&1 | FileCheck %s --check-prefix=REPLICAS
// RUN: not tfopt-run %s -function=recurses 2>&1 | FileCheck %s --check-prefix=DEEP
// RUN: not tfopt-run %s -function=huge 2>&1 | FileCheck %s --check-prefix=HUGE
// RUN: not tfopt %s -cse -check-results 2>&1 | FileCheck %s --check-prefix=UNCHECKED
// RUN: not tfopt %s -cse -seed=1 2>&1 | FileCheck %s --check-prefix=ALONE

// ALONE: error: -seed goes with -check-results

func.func @unknown(%x: tensor<f32>) -> tensor<f32> {
  // UNKNOWN: refusals.mlir:[[@LINE+2]]:8: error: 'tf.First' op has no kernel, and nor do these: tf.Second
  // UNCHECKED: error: cannot check the results of the input: 'tf.First' op has no kernel
  %0 = "tf.First"(%x) : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Second"(%0) : (tensor<f32>) -> tensor<f32>
  return %1 : tensor<f32>
}

func.func @asserts() {
  %no = "tf.Const"() {value = dense<false> : tensor<i1>} : () -> tensor<i1>
  %why = "tf.Const"() {value = dense<"too big"> : tensor<!tf_type.string>} : () -> tensor<!tf_type.string>
  // ASSERT: refusals.mlir:[[@LINE+1]]:3: error: 'tf.Assert' op failed: [too big]
  "tf.Assert"(%no, %why) : (tensor<i1>, tensor<!tf_type.string>) -> ()
  return
}

func.func @endless() {
  %yes = "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
  // ENDLESS: error: 'tf.WhileRegion' op is still looping at the limit of 50 trips; -max-iterations raises it
  "tf.WhileRegion"() ({
    "tf.Yield"(%yes) : (tensor<i1>) -> ()
  }, {
    "tf.Yield"() : () -> ()
  }) {is_stateless = false} : () -> ()
  return
}

func.func @recurses() {
  // DEEP: error: 'func.call' op nests calls deeper than the limit of 200
  func.call @recurses() : () -> ()
  return
}

func.func @huge() -> tensor<*xf32> {
  %shape = "tf.Const"() {value = dense<100000> : tensor<2xi32>} : () -> tensor<2xi32>
  // HUGE: error: 'tf.RandomUniform' op needs a tensor of shape [100000, 100000], {{.*}} -max-tensor-bytes
  %0 = "tf.RandomUniform"(%shape) : (tensor<2xi32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}

func.func @replicas() {
  // REPLICAS: error: 'tf_device.replicate' op is still looping at the limit of 50 trips
  tf_device.replicate {n = 1073741824 : i32} {
    %true = "tf.Const"() {value = dense<true> : tensor<i1>} : () -> tensor<i1>
    "tf.Assert"(%true, %true) : (tensor<i1>, tensor<i1>) -> ()
    tf_device.return
  }
  return
}
