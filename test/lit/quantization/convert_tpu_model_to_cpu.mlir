// RUN: tfopt %s -quant-convert-tpu-model-to-cpu -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<2xf32>

// CHECK-LABEL: func @plumbing_goes(
// CHECK-NEXT: %[[A:.*]] = "tf.PartitionedCall"(%arg0) <{config = "", config_proto = "", executor_type = "", f = @f}> :
// CHECK-NEXT: %[[B:.*]] = "tf.PartitionedCall"(%[[A]]) <{arg_attrs = [],
// CHECK-NEXT: "tf.Identity"(%[[B]]) {device = "d"} :
func.func @plumbing_goes(%x: !t) -> !t {
  "tf.TPUReplicateMetadata"() {num_replicas = 1} : () -> ()
  %ordinal = "tf.TPUOrdinalSelector"() : () -> tensor<?xi32>
  %0 = "tf.TPUReplicatedInput"(%x) : (!t) -> !t
  %1 = "tf.Identity"(%0) : (!t) -> !t
  %2 = "tf.TPUPartitionedCall"(%1, %ordinal) {f = @f} : (!t, tensor<?xi32>) -> !t
  %3 = "tf.BatchFunction"(%2) {f = @f, num_batch_threads = 1, max_batch_size = 2, batch_timeout_micros = 1, operandSegmentSizes = array<i32: 1, 0>} : (!t) -> !t
  %4 = "tf.Identity"(%3) {_tpu_replicate = "c", device = "d"} : (!t) -> !t
  return %4 : !t
}

func.func private @f(!t) -> !t

// -----

// CHECK-LABEL: func @used_ordinal_stays(
// CHECK-NEXT: "tf.TPUOrdinalSelector"
func.func @used_ordinal_stays() -> tensor<?xi32> {
  %0 = "tf.TPUOrdinalSelector"() : () -> tensor<?xi32>
  return %0 : tensor<?xi32>
}

// -----

!t = tensor<2xf32>

func.func @other_results(%i: tensor<i32>) -> !t {
  // expected-error @below {{needs a callee with as many results as it has itself}}
  %0 = "tf.TPUPartitionedCall"(%i) {f = @f} : (tensor<i32>) -> !t
  return %0 : !t
}

func.func private @f()
