// RUN: tfopt %s -tf-executor-tpu-v1-island-inlining -split-input-file | FileCheck %s

module {
  // CHECK:       module {
  // CHECK-LABEL: func.func @inlines_both_calls(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
  // CHECK-NEXT:  %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
  // CHECK-NEXT:  %[[NEG_1:[^ ]+]] = "tf.Neg"(%[[NEG_0]]) : (tensor<f32>) -> tensor<f32>
  // CHECK-NEXT:  %[[PARTITIONED_CALL_0:[^ ]+]] = "tf.PartitionedCall"(%[[NEG_1]]) <{config = "", config_proto = "", executor_type = "", f = @shared}> : (tensor<f32>) -> tensor<f32>
  // CHECK-NEXT:  return %[[PARTITIONED_CALL_0]] : tensor<f32>{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func @inlines_both_calls(%x: tensor<f32>) -> tensor<f32> {
    %a = "tf.PartitionedCall"(%x) {f = @_tpu_v1_compat_outlined::@island, config = "", config_proto = "", executor_type = ""} : (tensor<f32>) -> tensor<f32>
    %b = "tf.PartitionedCall"(%a) {f = @_tpu_v1_compat_outlined::@island, config = "", config_proto = "", executor_type = ""} : (tensor<f32>) -> tensor<f32>
    %c = "tf.PartitionedCall"(%b) {f = @shared, config = "", config_proto = "", executor_type = ""} : (tensor<f32>) -> tensor<f32>
    return %c : tensor<f32>
  }

  // CHECK-LABEL: func.func @shared(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
  // CHECK-NEXT:  return %[[ARG_0]] : tensor<f32>{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func @shared(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }

  module @_tpu_v1_compat_outlined {
    // CHECK-NOT:   func.func{{.*}} @island(
    func.func @island(%x: tensor<f32>) -> tensor<f32> {
      %a = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      return %a : tensor<f32>
    }

    func.func @shared(%x: tensor<f32>) -> tensor<f32> {
      return %x : tensor<f32>
    }

    // CHECK-LABEL: func.func @moves_out(
    // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
    // CHECK-NEXT:  return %[[ARG_0]] : tensor<f32>{{$}}
    // CHECK-NEXT:  }{{$}}
    func.func @moves_out(%x: tensor<f32>) -> tensor<f32> {
      return %x : tensor<f32>
    }
  }
}
