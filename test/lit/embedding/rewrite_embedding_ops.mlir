// RUN: tfopt %s -tf-rewrite-tpu-embedding-ops | FileCheck %s

// CHECK-LABEL: func.func @shares_the_deduplication_data(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[XLA_RECV_TPUEMBEDDING_DEDUPLICATION_DATA_0:[^ ]+]] = "tf.XlaRecvTPUEmbeddingDeduplicationData"() <{config = "in"}> : () -> tensor<!tf_type.variant>
// CHECK-NEXT:  %[[XLA_RECV_TPUEMBEDDING_ACTIVATIONS_0:[^ ]+]] = "tf.XlaRecvTPUEmbeddingActivations"(%[[XLA_RECV_TPUEMBEDDING_DEDUPLICATION_DATA_0]]) <{config = "in"}> : (tensor<!tf_type.variant>) -> tensor<f32>
// CHECK-NEXT:  "tf.XlaSendTPUEmbeddingGradients"(%[[ARG_0]], %[[XLA_RECV_TPUEMBEDDING_DEDUPLICATION_DATA_0]]) <{config = "out", operandSegmentSizes = array<i32: 1, 0, 1>}> : (tensor<f32>, tensor<!tf_type.variant>) -> ()
// CHECK-NEXT:  return %[[XLA_RECV_TPUEMBEDDING_ACTIVATIONS_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @shares_the_deduplication_data(%x: tensor<f32>) -> tensor<f32> {
  %a = "tf.RecvTPUEmbeddingActivations"() {config = "in"} : () -> tensor<f32>
  "tf.SendTPUEmbeddingGradients"(%x) {config = "out", operandSegmentSizes = array<i32: 1, 0>} : (tensor<f32>) -> ()
  return %a : tensor<f32>
}

// CHECK-LABEL: func.func @takes_each_region_alone(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:    %[[XLA_RECV_TPUEMBEDDING_DEDUPLICATION_DATA_0:[^ ]+]] = "tf.XlaRecvTPUEmbeddingDeduplicationData"() <{config = "out"}> : () -> tensor<!tf_type.variant>
// CHECK-NEXT:    "tf.XlaSendTPUEmbeddingGradients"(%[[ARG_0]], %[[XLA_RECV_TPUEMBEDDING_DEDUPLICATION_DATA_0]]) <{config = "out", operandSegmentSizes = array<i32: 1, 0, 1>}> : (tensor<f32>, tensor<!tf_type.variant>) -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }) : () -> ()
// CHECK-NEXT:  "tf_device.launch"() <{device = "D"}> ({
// CHECK-NEXT:    %[[XLA_RECV_TPUEMBEDDING_DEDUPLICATION_DATA_1:[^ ]+]] = "tf.XlaRecvTPUEmbeddingDeduplicationData"() <{config = "out"}> : () -> tensor<!tf_type.variant>
// CHECK-NEXT:    "tf.XlaSendTPUEmbeddingGradients"(%[[ARG_0]], %[[XLA_RECV_TPUEMBEDDING_DEDUPLICATION_DATA_1]]) <{config = "out", operandSegmentSizes = array<i32: 1, 0, 1>}> : (tensor<f32>, tensor<!tf_type.variant>) -> ()
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }) : () -> ()
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @takes_each_region_alone(%x: tensor<f32>) {
  "tf_device.launch"() ({
    "tf.SendTPUEmbeddingGradients"(%x) {config = "out", operandSegmentSizes = array<i32: 1, 0>} : (tensor<f32>) -> ()
    tf_device.return
  }) {device = "D"} : () -> ()
  "tf_device.launch"() ({
    "tf.SendTPUEmbeddingGradients"(%x) {config = "out", operandSegmentSizes = array<i32: 1, 0>} : (tensor<f32>) -> ()
    tf_device.return
  }) {device = "D"} : () -> ()
  return
}

// CHECK-LABEL: func.func @leaves_other_functions(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  return %[[ARG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @leaves_other_functions(%x: tensor<f32>) -> tensor<f32> {
  return %x : tensor<f32>
}
