// RUN: tfopt %s -tf-device-attribute-to-launch | FileCheck %s

// CHECK-LABEL: func @wraps_placed_ops
// CHECK-NEXT: %[[L:.*]] = "tf_device.launch"() <{device = "CPU:0"}>
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"(%arg0) :
// CHECK-NEXT: tf_device.return %[[SIN]]
// CHECK-NEXT: })
// CHECK-NEXT: "tf.Cos"(%[[L]]) {device = ""}
func.func @wraps_placed_ops(%x: tensor<f32>) {
  %0 = "tf.Sin"(%x) {device = "CPU:0"} : (tensor<f32>) -> tensor<f32>
  %1 = "tf.Cos"(%0) {device = ""} : (tensor<f32>) -> tensor<f32>
  return
}
