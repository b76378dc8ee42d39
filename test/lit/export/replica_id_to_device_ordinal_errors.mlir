// RUN: tfopt %s -tf-replica-id-to-device-ordinal -split-input-file -verify-diagnostics

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @negative(%ids: tensor<?xi32>, %weights: tensor<?xf32>, %mode: tensor<!tf_type.string>) {
    // expected-error @below {{needs a '_xla_replica_id' that is an integer}}
    "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%ids, %ids, %weights, %mode) {device_ordinal = -1, _xla_replica_id = -3} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
    return
  }
}
