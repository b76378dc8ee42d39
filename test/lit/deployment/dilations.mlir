// RUN: tfopt %s -tf-fold-dilations -check-results | FileCheck %s

!image = tensor<1x8x8x1xf32>
!filter = tensor<3x3x1x1xf32>
!amounts = tensor<2x2xi32>

// CHECK-LABEL: func @same
// CHECK-NEXT: "tf.Conv2D"(%arg0, %arg1) {{.*}}dilations = [1, 2, 2, 1]{{.*}}padding = "SAME"
// CHECK-NEXT: return
func.func @same(%x: !image, %w: !filter) -> (tensor<1x8x8x1xf32>) {
  %rates = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %paddings = "tf.Const"() {value = dense<2> : !amounts} : () -> !amounts
  %crops = "tf.Const"() {value = dense<0> : !amounts} : () -> !amounts
  %0 = "tf.SpaceToBatchND"(%x, %rates, %paddings) : (!image, tensor<2xi32>, !amounts) -> tensor<4x6x6x1xf32>
  %1 = "tf.Conv2D"(%0, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<4x6x6x1xf32>, !filter) -> tensor<4x4x4x1xf32>
  %2 = "tf.BatchToSpaceND"(%1, %rates, %crops) : (tensor<4x4x4x1xf32>, tensor<2xi32>, !amounts) -> tensor<1x8x8x1xf32>
  return %2 : tensor<1x8x8x1xf32>
}

// CHECK-LABEL: func @valid
// CHECK-NEXT: "tf.Conv2D"(%arg0, %arg1) {{.*}}dilations = [1, 2, 2, 1]{{.*}}padding = "VALID"
// CHECK-NEXT: return
func.func @valid(%x: !image, %w: !filter) -> (tensor<1x4x4x1xf32>) {
  %rates = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %paddings = "tf.Const"() {value = dense<0> : !amounts} : () -> !amounts
  %crops = "tf.Const"() {value = dense<0> : !amounts} : () -> !amounts
  %0 = "tf.SpaceToBatchND"(%x, %rates, %paddings) : (!image, tensor<2xi32>, !amounts) -> tensor<4x4x4x1xf32>
  %1 = "tf.Conv2D"(%0, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<4x4x4x1xf32>, !filter) -> tensor<4x2x2x1xf32>
  %2 = "tf.BatchToSpaceND"(%1, %rates, %crops) : (tensor<4x2x2x1xf32>, tensor<2xi32>, !amounts) -> tensor<1x4x4x1xf32>
  return %2 : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: func @causal
// CHECK: %[[PADDED:.*]] = "tf.Pad"(%arg0,
// CHECK-NEXT: "tf.Conv2D"(%[[PADDED]], %arg1) {{.*}}padding = "VALID"
func.func @causal(%x: !image, %w: !filter) -> (tensor<1x8x8x1xf32>) {
  %rates = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %paddings = "tf.Const"() {value = dense<[[4, 0], [4, 0]]> : !amounts} : () -> !amounts
  %crops = "tf.Const"() {value = dense<0> : !amounts} : () -> !amounts
  %0 = "tf.SpaceToBatchND"(%x, %rates, %paddings) : (!image, tensor<2xi32>, !amounts) -> tensor<4x6x6x1xf32>
  %1 = "tf.Conv2D"(%0, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<4x6x6x1xf32>, !filter) -> tensor<4x4x4x1xf32>
  %2 = "tf.BatchToSpaceND"(%1, %rates, %crops) : (tensor<4x4x4x1xf32>, tensor<2xi32>, !amounts) -> tensor<1x8x8x1xf32>
  return %2 : tensor<1x8x8x1xf32>
}

// CHECK-LABEL: func @keeps_a_crop
// CHECK: "tf.BatchToSpaceND"
func.func @keeps_a_crop(%x: !image, %w: !filter) -> (tensor<1x2x2x1xf32>) {
  %rates = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %paddings = "tf.Const"() {value = dense<0> : !amounts} : () -> !amounts
  %crops = "tf.Const"() {value = dense<1> : !amounts} : () -> !amounts
  %0 = "tf.SpaceToBatchND"(%x, %rates, %paddings) : (!image, tensor<2xi32>, !amounts) -> tensor<4x4x4x1xf32>
  %1 = "tf.Conv2D"(%0, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<4x4x4x1xf32>, !filter) -> tensor<4x2x2x1xf32>
  %2 = "tf.BatchToSpaceND"(%1, %rates, %crops) : (tensor<4x2x2x1xf32>, tensor<2xi32>, !amounts) -> tensor<1x2x2x1xf32>
  return %2 : tensor<1x2x2x1xf32>
}

// CHECK-LABEL: func @keeps_strides
// CHECK: "tf.BatchToSpaceND"
func.func @keeps_strides(%x: !image, %w: !filter) -> (tensor<1x4x4x1xf32>) {
  %rates = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %paddings = "tf.Const"() {value = dense<2> : !amounts} : () -> !amounts
  %crops = "tf.Const"() {value = dense<0> : !amounts} : () -> !amounts
  %0 = "tf.SpaceToBatchND"(%x, %rates, %paddings) : (!image, tensor<2xi32>, !amounts) -> tensor<4x6x6x1xf32>
  %1 = "tf.Conv2D"(%0, %w) {padding = "VALID", strides = [1, 2, 2, 1]} : (tensor<4x6x6x1xf32>, !filter) -> tensor<4x2x2x1xf32>
  %2 = "tf.BatchToSpaceND"(%1, %rates, %crops) : (tensor<4x2x2x1xf32>, tensor<2xi32>, !amounts) -> tensor<1x4x4x1xf32>
  return %2 : tensor<1x4x4x1xf32>
}

// CHECK-LABEL: func @keeps_a_shared_convolution
// CHECK: "tf.BatchToSpaceND"
func.func @keeps_a_shared_convolution(%x: !image, %w: !filter) -> (tensor<1x8x8x1xf32>, tensor<4x4x4x1xf32>) {
  %rates = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %paddings = "tf.Const"() {value = dense<2> : !amounts} : () -> !amounts
  %crops = "tf.Const"() {value = dense<0> : !amounts} : () -> !amounts
  %0 = "tf.SpaceToBatchND"(%x, %rates, %paddings) : (!image, tensor<2xi32>, !amounts) -> tensor<4x6x6x1xf32>
  %1 = "tf.Conv2D"(%0, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<4x6x6x1xf32>, !filter) -> tensor<4x4x4x1xf32>
  %2 = "tf.BatchToSpaceND"(%1, %rates, %crops) : (tensor<4x4x4x1xf32>, tensor<2xi32>, !amounts) -> tensor<1x8x8x1xf32>
  return %2, %1 : tensor<1x8x8x1xf32>, tensor<4x4x4x1xf32>
}

// CHECK-LABEL: func @keeps_a_depthwise_convolution
// CHECK: "tf.BatchToSpaceND"
func.func @keeps_a_depthwise_convolution(%x: !image, %w: !filter) -> (tensor<1x4x4x1xf32>) {
  %rates = "tf.Const"() {value = dense<2> : tensor<2xi32>} : () -> tensor<2xi32>
  %paddings = "tf.Const"() {value = dense<0> : !amounts} : () -> !amounts
  %crops = "tf.Const"() {value = dense<0> : !amounts} : () -> !amounts
  %0 = "tf.SpaceToBatchND"(%x, %rates, %paddings) : (!image, tensor<2xi32>, !amounts) -> tensor<4x4x4x1xf32>
  %1 = "tf.DepthwiseConv2dNative"(%0, %w) {padding = "VALID", strides = [1, 1, 1, 1]} : (tensor<4x4x4x1xf32>, !filter) -> tensor<4x2x2x1xf32>
  %2 = "tf.BatchToSpaceND"(%1, %rates, %crops) : (tensor<4x2x2x1xf32>, tensor<2xi32>, !amounts) -> tensor<1x4x4x1xf32>
  return %2 : tensor<1x4x4x1xf32>
}
