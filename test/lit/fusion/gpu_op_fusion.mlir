// RUN: tfopt %s -tf-gpu-op-fusion | FileCheck %s

// CHECK-LABEL: func @sum_and_relu(
// CHECK-NEXT: "tf._FusedBatchNormEx"(%arg0, %arg1, %arg1, %arg1, %arg1, %arg0) <{activation_mode = "Relu"
// CHECK-NEXT: return
func.func @sum_and_relu(%x: tensor<1x2x2x2xf32>, %c: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %n:6 = "tf.FusedBatchNormV3"(%x, %c, %c, %c, %c) {is_training = false}
    : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  %0 = "tf.AddV2"(%x, %n#0) : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @a_shared_sum_keeps_its_relu(
// CHECK-NEXT: "tf._FusedBatchNormEx"({{.*}}) <{is_training = false}>
// CHECK-NEXT: "tf.Relu"
func.func @a_shared_sum_keeps_its_relu(%x: tensor<1x2x2x2xf32>, %c: tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) {
  %n:6 = "tf.FusedBatchNormV3"(%x, %c, %c, %c, %c) {is_training = false}
    : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  %0 = "tf.AddV2"(%x, %n#0) : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %0, %1 : tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @training_stays(
// CHECK: "tf.FusedBatchNormV3"
func.func @training_stays(%x: tensor<1x2x2x2xf32>, %c: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %n:6 = "tf.FusedBatchNormV3"(%x, %c, %c, %c, %c) {is_training = true}
    : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  %0 = "tf.AddV2"(%x, %n#0) : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @a_broadcast_side_input_stays(
// CHECK: "tf.FusedBatchNormV3"
func.func @a_broadcast_side_input_stays(%x: tensor<1x2x2x2xf32>, %c: tensor<2xf32>) -> tensor<1x2x2x2xf32> {
  %n:6 = "tf.FusedBatchNormV3"(%x, %c, %c, %c, %c) {is_training = false}
    : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  %0 = "tf.AddV2"(%c, %n#0) : (tensor<2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %1 : tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @a_statistic_that_is_used_first_stays(
// CHECK: "tf.FusedBatchNormV3"
func.func @a_statistic_that_is_used_first_stays(%x: tensor<1x2x2x2xf32>, %c: tensor<2xf32>) -> (tensor<2xf32>, tensor<1x2x2x2xf32>) {
  %n:6 = "tf.FusedBatchNormV3"(%x, %c, %c, %c, %c) {is_training = false}
    : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  %m = "tf.Neg"(%n#1) : (tensor<2xf32>) -> tensor<2xf32>
  %0 = "tf.AddV2"(%x, %n#0) : (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  %1 = "tf.Relu"(%0) : (tensor<1x2x2x2xf32>) -> tensor<1x2x2x2xf32>
  return %m, %1 : tensor<2xf32>, tensor<1x2x2x2xf32>
}

// CHECK-LABEL: func @the_relu_of_a_statistic_stays(
// CHECK: "tf.FusedBatchNormV3"
func.func @the_relu_of_a_statistic_stays(%x: tensor<1x2x2x2xf32>, %c: tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<2xf32>) {
  %n:6 = "tf.FusedBatchNormV3"(%x, %c, %c, %c, %c) {is_training = false}
    : (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<1x2x2x2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>, tensor<2xf32>)
  %0 = "tf.Relu"(%n#1) : (tensor<2xf32>) -> tensor<2xf32>
  return %n#0, %0 : tensor<1x2x2x2xf32>, tensor<2xf32>
}
