// RUN: tfopt %s -tf-xla-inline-device-ops | FileCheck %s

// CHECK-LABEL: func @launches_stay
// CHECK-NEXT: "tf_device.launch"
// CHECK: %[[SIN:.*]] = "tf.Sin"
// CHECK-NEXT: return %[[SIN]]
func.func @launches_stay(%x: tensor<f32>) -> tensor<f32> {
  %0 = "tf_device.cluster"() ({
    "tf_device.launch"() ({
      tf_device.return
    }) {device = "d"} : () -> ()
    %1 = "tf.Sin"(%x) : (tensor<f32>) -> tensor<f32>
    tf_device.return %1 : tensor<f32>
  }) : () -> tensor<f32>
  return %0 : tensor<f32>
}
