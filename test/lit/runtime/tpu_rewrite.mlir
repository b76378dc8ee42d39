// RUN: tfopt %s -tf-tpu-rewrite=tpu-compile-metadata-debug -split-input-file | FileCheck %s

// CHECK-LABEL: func @compiles_and_executes
// CHECK-NEXT: %[[SHAPE:.*]] = "tf.Shape"(%arg0)
// CHECK-NEXT: %[[COMPILED:.*]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}>
// CHECK-NEXT: "tf._TPUCompileMlir"(%[[SHAPE]])
// CHECK-SAME: dtype: DT_FLOAT\0A shape {\0A dim {\0A size: -1
// CHECK-SAME: num_replicas: 1\0Anum_cores_per_replica: 1\0Astep_marker_location: STEP_MARK_NONE\0Amlir_fingerprint:
// CHECK-SAME: module @module_unknown_graph attributes {tf.versions = {producer = 1 : i32}}
// CHECK-SAME: func.func @main(
// CHECK: %[[NAMED:.*]] = "tf.Identity"(%[[COMPILED]]#0) {device = "/job:w/replica:0/task:0/device:CPU:0"}
// CHECK: "tf.TPUCompileSucceededAssert"(%[[NAMED]])
// CHECK: %[[Y:.*]] = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:TPU:0"}>
// CHECK-NEXT: "tf.TPUExecute"(%arg0, %[[COMPILED]]#1) {_producer_name = "step"}
// CHECK-NOT: TPUCompilationResult
// CHECK: return %[[Y]], %[[COMPILED]]#0
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @compiles_and_executes(%x: tensor<?xf32>) -> (tensor<?xf32>, tensor<!tf_type.string>) {
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "STEP_MARK_NONE", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""], _producer_name = "step"} : (tensor<?xf32>) -> tensor<?xf32>
    %s = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    return %y, %s : tensor<?xf32>, tensor<!tf_type.string>
  }

  func.func private @f(%x: tensor<?xf32>) -> tensor<?xf32> {
    return %x : tensor<?xf32>
  }
}

// -----

// CHECK-LABEL: func @tells_a_replicate_its_devices
// CHECK-NEXT: TPU_REPLICATED_CORE_0 = ["/job:w/replica:0/task:0/device:TPU:1", "/job:w/replica:0/task:0/device:TPU:0"], TPU_REPLICATED_HOST_0 = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:CPU:0"]
// CHECK: computation_devices {\0A replica_device_ids: 1\0A replica_device_ids: 0\0A
// CHECK: <{device = "TPU_REPLICATED_CORE_0"}>
// CHECK-NEXT: tf.TPUExecute
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @tells_a_replicate_its_devices(%x: tensor<f32>) {
    tf_device.replicate {n = 2 : i32} {
      %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 1, 0, 0, 0, 0], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
      tf_device.return
    }
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

// CHECK-LABEL: func @pads_splits_and_joins
// CHECK: iota_reshape_dims: 2\0A iota_transpose_perm: 0
// CHECK: %[[PADDED:.*]] = "tf.Pad"(%arg0, {{.*}} -> tensor<4xf32>
// CHECK: %[[TILE:.*]]:2 = "tf.Split"({{.*}}, %[[PADDED]])
// CHECK-NEXT: %[[OUT:.*]]:2 = "tf_device.parallel_execute"
// CHECK: "tf.TPUExecute"(%[[TILE]]#0
// CHECK: "tf.TPUExecute"(%[[TILE]]#1
// CHECK: %[[JOINED:.*]] = "tf.Concat"({{.*}}, %[[OUT]]#1, %[[OUT]]#0)
// CHECK: "tf.Slice"(%[[JOINED]], {{.*}} -> tensor<3xf32>
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @pads_splits_and_joins(%x: tensor<3xf32>) -> tensor<3xf32> {
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = ["{devices=[2]<=[1,2]T(1,0)}"], output_sharding_configuration = ["{devices=[2]1,0}"]} : (tensor<3xf32>) -> tensor<3xf32>
    return %y : tensor<3xf32>
  }

  func.func private @f(%x: tensor<3xf32>) -> tensor<3xf32> {
    return %x : tensor<3xf32>
  }
}

// -----

// CHECK-LABEL: func @takes_partitions_directly
// CHECK-NOT: TPUPartitioned
// CHECK: %[[OUT:.*]]:2 = "tf_device.parallel_execute"
// CHECK-NOT: TPUPartitioned
// CHECK: return %[[OUT]]#1 :
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @takes_partitions_directly(%x: tensor<4xf32>) -> tensor<4xf32> {
    %in = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %y = "tf_device.cluster_func"(%in) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    %out:2 = "tf.TPUPartitionedOutputV2"(%y) {partition_dims = []} : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
    return %out#1 : tensor<4xf32>
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

// CHECK-LABEL: func @keeps_the_results_of_later_regions
// CHECK-NEXT: %[[COMPILED:.*]]:3 = "tf_device.launch"
// CHECK: %[[OUT:.*]]:3 = "tf_device.parallel_execute"
// CHECK-COUNT-2: tf.TPUExecute
// CHECK: "tf._XlaRecvAtHost"(%[[COMPILED]]#1)
// CHECK: return %[[OUT]]#0, %[[OUT]]#2
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @keeps_the_results_of_later_regions(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
    %r:2 = "tf_device.parallel_execute"() ({
      %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
      tf_device.return %y : tensor<f32>
    }, {
      %key = "tf._XlaCompileMlirPlaceholderProgramKey"() : () -> tensor<3x!tf_type.string>
      %got = "tf._XlaRecvAtHost"(%key) {key = "k", device_ordinal = 0} : (tensor<3x!tf_type.string>) -> tensor<f32>
      tf_device.return %got : tensor<f32>
    }) : () -> (tensor<f32>, tensor<f32>)
    return %r#0, %r#1 : tensor<f32>, tensor<f32>
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

// CHECK-LABEL: func @renames_another_main_and_allows_recursion
// CHECK: mlir_module
// CHECK-SAME: func.func @main(
// CHECK-SAME: call @main_0(
// CHECK-SAME: func.func private @main_0(
// CHECK-SAME: call @main(
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @renames_another_main_and_allows_recursion(%x: tensor<f32>) {
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    %y = call @main(%x) : (tensor<f32>) -> tensor<f32>
    return %y : tensor<f32>
  }

  func.func private @main(%x: tensor<f32>) -> tensor<f32> {
    %y = call @f(%x) : (tensor<f32>) -> tensor<f32>
    return %y : tensor<f32>
  }
}

// -----

// CHECK-LABEL: func @leaves_other_clusters
// CHECK-NEXT: tf_device.cluster_func
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @leaves_other_clusters(%x: tensor<f32>) {
    %y = "tf_device.cluster_func"(%x) {func = @f} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}
