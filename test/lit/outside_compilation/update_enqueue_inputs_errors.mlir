// RUN: tfopt %s -tf-tpu-update-embedding-enqueue-op-inputs -split-input-file -verify-diagnostics

!t = tensor<4xf32>

func.func @twice() {
  %0 = "tf.RecvTPUEmbeddingActivations"() {_tpu_embedding_layer = "a", config = ""} : () -> !t
  // expected-error @below {{found duplicate TPU embedding ops}}
  %1 = "tf.RecvTPUEmbeddingActivations"() {_tpu_embedding_layer = "a", config = ""} : () -> !t
  return
}

// -----

!t = tensor<4xf32>

// expected-error @below {{expects the number of embedding enqueue ops to match}}
func.func @no_enqueue() {
  %0 = "tf.RecvTPUEmbeddingActivations"() {_tpu_embedding_layer = "a", config = ""} : () -> !t
  return
}

// -----

!t = tensor<4xf32>
!s = tensor<!tf_type.string>
!i = tensor<i32>

func.func @other_layer(%i: !i, %x: !t, %s: !s) {
  %0 = "tf.RecvTPUEmbeddingActivations"() {_tpu_embedding_layer = "a", config = ""} : () -> !t
  // expected-error @below {{must have a corresponding}}
  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%i, %i, %x, %s) {_tpu_embedding_layer = "b"} : (!i, !i, !t, !s) -> ()
  return
}
