// RUN: tfopt %s -tf-replica-id-to-device-ordinal -split-input-file | FileCheck %s

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  // CHECK:       module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  // CHECK-LABEL: func.func @wraps_around_the_tpus(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<?xi32>, %[[ARG_1:[^ ]+]]: tensor<?xf32>, %[[ARG_2:[^ ]+]]: tensor<!tf_type.string>) {
  // CHECK-NEXT:  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%[[ARG_0]], %[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) <{device_ordinal = 0 : i64}> {_xla_replica_id = 2 : i64} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
  // CHECK-NEXT:  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%[[ARG_0]], %[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) <{device_ordinal = 1 : i64}> {_xla_replica_id = 3 : i64} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
  // CHECK-NEXT:  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%[[ARG_0]], %[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) <{device_ordinal = 7 : i64}> {_xla_replica_id = 1 : i64} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
  // CHECK-NEXT:  return{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func @wraps_around_the_tpus(%ids: tensor<?xi32>, %weights: tensor<?xf32>, %mode: tensor<!tf_type.string>) {
    "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%ids, %ids, %weights, %mode) {device_ordinal = -1, _xla_replica_id = 2} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
    "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%ids, %ids, %weights, %mode) {device_ordinal = -1, _xla_replica_id = 3} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
    "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%ids, %ids, %weights, %mode) {device_ordinal = 7, _xla_replica_id = 1} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
    return
  }

  // CHECK-LABEL: func.func @a_single_op_gets_zero(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<?xi32>, %[[ARG_1:[^ ]+]]: tensor<?xf32>, %[[ARG_2:[^ ]+]]: tensor<!tf_type.string>) {
  // CHECK-NEXT:  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%[[ARG_0]], %[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) <{device_ordinal = 0 : i64}> {_xla_replica_id = 1 : i64} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
  // CHECK-NEXT:  return{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func @a_single_op_gets_zero(%ids: tensor<?xi32>, %weights: tensor<?xf32>, %mode: tensor<!tf_type.string>) {
    "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%ids, %ids, %weights, %mode) {device_ordinal = -1, _xla_replica_id = 1} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
    return
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0"]} {
  // CHECK:       module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0"]} {
  // CHECK-LABEL: func.func @needs_tpus(
  // CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<?xi32>, %[[ARG_1:[^ ]+]]: tensor<?xf32>, %[[ARG_2:[^ ]+]]: tensor<!tf_type.string>) {
  // CHECK-NEXT:  "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%[[ARG_0]], %[[ARG_0]], %[[ARG_1]], %[[ARG_2]]) <{device_ordinal = -1 : i64}> {_xla_replica_id = 1 : i64} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
  // CHECK-NEXT:  return{{$}}
  // CHECK-NEXT:  }{{$}}
  func.func @needs_tpus(%ids: tensor<?xi32>, %weights: tensor<?xf32>, %mode: tensor<!tf_type.string>) {
    "tf.EnqueueTPUEmbeddingArbitraryTensorBatch"(%ids, %ids, %weights, %mode) {device_ordinal = -1, _xla_replica_id = 1} : (tensor<?xi32>, tensor<?xi32>, tensor<?xf32>, tensor<!tf_type.string>) -> ()
    return
  }
}
