// RUN: tfopt %s -tf-lower-quantized | FileCheck %s

// CHECK-LABEL: func @signed_values_are_shifted(
// CHECK-DAG: dense<1.280000e+02>
// CHECK-DAG: dense<2.550000e+02>
// CHECK: "tf.Sub"(%arg2, %arg1)
// CHECK: "tf.Cast"{{.*}} -> tensor<2xbf16>
func.func @signed_values_are_shifted(%x: tensor<2x!tf_type.qint8>, %low: tensor<f32>, %high: tensor<f32>) -> tensor<2xbf16> {
  %0 = "tf.Dequantize"(%x, %low, %high) : (tensor<2x!tf_type.qint8>, tensor<f32>, tensor<f32>) -> tensor<2xbf16>
  return %0 : tensor<2xbf16>
}

// CHECK-LABEL: func @another_mode_stays(
// CHECK: "tf.Dequantize"
func.func @another_mode_stays(%x: tensor<2x!tf_type.qint8>, %low: tensor<f32>, %high: tensor<f32>) -> tensor<2xf32> {
  %0 = "tf.Dequantize"(%x, %low, %high) {mode = "SCALED"}
    : (tensor<2x!tf_type.qint8>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}

// CHECK-LABEL: func @a_wider_type_stays(
// CHECK: "tf.Dequantize"
func.func @a_wider_type_stays(%x: tensor<2x!tf_type.qint16>, %low: tensor<f32>, %high: tensor<f32>) -> tensor<2xf32> {
  %0 = "tf.Dequantize"(%x, %low, %high) : (tensor<2x!tf_type.qint16>, tensor<f32>, tensor<f32>) -> tensor<2xf32>
  return %0 : tensor<2xf32>
}
