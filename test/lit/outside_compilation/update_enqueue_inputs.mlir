// RUN: tfopt %s -tf-tpu-update-embedding-enqueue-op-inputs | FileCheck %s --implicit-check-not=_tpu_embedding_layer

!t = tensor<2xf32>
!i = tensor<2xi32>
!s = tensor<!tf_type.string>

// CHECK-LABEL: func @modes
// CHECK-NEXT: %[[TRAIN:.*]] = "tf.Const"() <{value = dense<"train"> {{.*}} {_xla_outside_compilation = "0"}
// CHECK-NEXT: Batch"(%arg0, %arg0, %arg1, %[[TRAIN]])
// CHECK-NEXT: %[[INFER:.*]] = "tf.Const"() <{value = dense<"inference">
// CHECK-NEXT: Batch"(%arg0, %arg0, %arg1, %[[INFER]])
// CHECK-NEXT: Batch"(%arg0, %arg0, %arg1, %arg2)
func.func @modes(%i: !i, %w: !t, %mode: !s) {
  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%i, %i, %w, %mode) {_tpu_embedding_layer = "a", _xla_outside_compilation = "0"} : (!i, !i, !t, !s) -> ()
  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%i, %i, %w, %mode) {_tpu_embedding_layer = "b"} : (!i, !i, !t, !s) -> ()
  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%i, %i, %w, %mode) : (!i, !i, !t, !s) -> ()
  %a = "tf.RecvTPUEmbeddingActivations"() {_tpu_embedding_layer = "a", config = ""} : () -> !t
  %b = "tf.RecvTPUEmbeddingActivations"() {_tpu_embedding_layer = "b", config = ""} : () -> !t
  "tf.SendTPUEmbeddingGradients"(%a) {_tpu_embedding_layer = "a", config = "", operandSegmentSizes = array<i32: 1, 0>} : (!t) -> ()
  return
}
