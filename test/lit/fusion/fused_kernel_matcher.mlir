// RUN: tfopt %s -tf-fused-kernel-matcher | FileCheck %s

// CHECK-LABEL: func @product_bias_and_activation(
// CHECK-NEXT: "tf._FusedMatMul"(%arg0, %arg0, %arg1) {{.*}}fused_ops = ["BiasAdd", "Relu6"]
// CHECK-NEXT: return
func.func @product_bias_and_activation(%x: tensor<2x2xf32>, %b: tensor<2xf32>) -> tensor<2x2xf32> {
  %0 = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %2 = "tf.Relu6"(%1) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// CHECK-LABEL: func @a_shared_sum_keeps_its_activation(
// CHECK-NEXT: fused_ops = ["BiasAdd"]
// CHECK-NEXT: "tf.Relu6"
func.func @a_shared_sum_keeps_its_activation(%x: tensor<2x2xf32>, %b: tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %2 = "tf.Relu6"(%1) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %1, %2 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func @a_shared_product_stays(
// CHECK: "tf.MatMul"
func.func @a_shared_product_stays(%x: tensor<2x2xf32>, %b: tensor<2xf32>) -> (tensor<2x2xf32>, tensor<2x2xf32>) {
  %0 = "tf.MatMul"(%x, %x) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %2 = "tf.Relu6"(%1) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %0, %2 : tensor<2x2xf32>, tensor<2x2xf32>
}

// CHECK-LABEL: func @a_product_on_a_gpu_stays(
// CHECK: "tf.MatMul"
func.func @a_product_on_a_gpu_stays(%x: tensor<2x2xf32>, %b: tensor<2xf32>) -> tensor<2x2xf32> {
  %0 = "tf.MatMul"(%x, %x) {device = "/GPU:0"} : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<2x2xf32>, tensor<2xf32>) -> tensor<2x2xf32>
  %2 = "tf.Relu6"(%1) : (tensor<2x2xf32>) -> tensor<2x2xf32>
  return %2 : tensor<2x2xf32>
}

// CHECK-LABEL: func @convolution_with_relu_on_a_gpu(
// CHECK-NEXT: "tf._FusedConv2D"{{.*}}fused_ops = ["BiasAdd", "Relu"]
// CHECK-NEXT: return
func.func @convolution_with_relu_on_a_gpu(%x: tensor<1x2x2x2xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.Conv2D"(%x, %x) {strides = [1, 1, 1, 1], padding = "SAME", device = "/GPU:0"}
    : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %2 = "tf.Relu"(%1) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %2 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @elu_on_a_gpu_stays(
// CHECK: "tf.Conv2D"
func.func @elu_on_a_gpu_stays(%x: tensor<1x2x2x2xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.Conv2D"(%x, %x) {strides = [1, 1, 1, 1], padding = "SAME", device = "/GPU:0"}
    : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %2 = "tf.Elu"(%1) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %2 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @formats_that_differ_stay(
// CHECK: "tf.Conv2D"
func.func @formats_that_differ_stay(%x: tensor<1x2x2x2xf32>, %b: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %0 = "tf.Conv2D"(%x, %x) {strides = [1, 1, 1, 1], padding = "SAME"}
    : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.BiasAdd"(%0, %b) {data_format = "NCHW"} : (tensor<1x2x2x2xf32>, tensor<2xf32>) -> tensor<1x2x2x2xf32>
  %2 = "tf.Relu"(%1) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %2 : tensor<1x2x2x2xf32>
}
