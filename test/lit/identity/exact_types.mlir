// RUN: tfopt %s -tf-tensor-device-copy | FileCheck %s
// RUN: tfopt %s -tf-identity-propagation | FileCheck %s
// RUN: tfopt %s -tf-tpu-identity-pruning | FileCheck %s

func.func private @takes_any(tensor<*xf32>)

// CHECK-LABEL: func @stays_for_calls_and_returns(
// CHECK-NEXT: %[[ANY:.*]] = "tf.Identity"(%arg0)
// CHECK-NEXT: "tf.Neg"(%arg0)
// CHECK-NEXT: call @takes_any(%[[ANY]])
// CHECK-NEXT: return %[[ANY]]
func.func @stays_for_calls_and_returns(%x: tensor<2xf32>) -> tensor<*xf32> {
  %0 = "tf.Identity"(%x) : (tensor<2xf32>) -> tensor<*xf32>
  %1 = "tf.Neg"(%0) : (tensor<*xf32>) -> tensor<*xf32>
  call @takes_any(%0) : (tensor<*xf32>) -> ()
  return %0 : tensor<*xf32>
}

// CHECK-LABEL: func @stays_to_read_a_reference(
// CHECK-NEXT: %[[VALUE:.*]] = "tf.Identity"(%arg0)
// CHECK-NEXT: "tf.Neg"(%[[VALUE]])
func.func @stays_to_read_a_reference(%v: tensor<2x!tf_type.f32ref>) {
  %0 = "tf.Identity"(%v) : (tensor<2x!tf_type.f32ref>) -> tensor<2xf32>
  %1 = "tf.Neg"(%0) : (tensor<2xf32>) -> tensor<2xf32>
  return
}

func.func @cluster(%x: tensor<2xf32>, %v: tensor<2x!tf_type.f32ref>) {
  "tf_device.cluster"() ({
    %0 = func.call @stays_for_calls_and_returns(%x) : (tensor<2xf32>) -> tensor<*xf32>
    func.call @stays_to_read_a_reference(%v) : (tensor<2x!tf_type.f32ref>) -> ()
    tf_device.return
  }) : () -> ()
  return
}
