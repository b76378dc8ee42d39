// RUN: tfopt %s -tf-tpu-rewrite -split-input-file -verify-diagnostics

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @unnamed_status(%x: tensor<f32>) {
    // expected-error @below {{missing '_tpu_compilation_status'}}
    %s = "tf.TPUCompilationResult"() : () -> tensor<!tf_type.string>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @status_of_no_cluster(%x: tensor<f32>) {
    // expected-error @below {{uses remain post rewrite}}
    %s = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    // expected-note @below {{remaining user}}
    %t = "tf.Identity"(%s) : (tensor<!tf_type.string>) -> tensor<!tf_type.string>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

// expected-error @below {{requires attribute 'tf.versions'}}
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"]} {
  func.func @no_versions(%x: tensor<f32>) {
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @no_marker(%x: tensor<f32>) {
    // expected-error @below {{requires attribute 'step_marker_location'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @bad_marker(%x: tensor<f32>) {
    // expected-error @below {{bad 'step_marker_location' attribute with value 'here'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "here", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @no_spmd(%x: tensor<f32>) {
    // expected-error @below {{requires attribute 'use_spmd_for_xla_partitioning'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @bad_options(%x: tensor<f32>) {
    // expected-error @below {{that is not a TPUCompileOptions}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""], tpu_compile_options_proto = "\08"} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @no_dtype(%x: tensor<i7>) {
    // expected-error @below {{failed to determine operand type at index 0: Converting i7 to DataType}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<i7>) -> tensor<i7>
    return
  }

  func.func private @f(%x: tensor<i7>) -> tensor<i7> {
    return %x : tensor<i7>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @no_shardings(%x: tensor<f32>) {
    // expected-error @below {{requires attribute 'input_sharding_configuration'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @few_shardings(%x: tensor<f32>) {
    // expected-error @below {{expected array attribute of size 1, got size 0}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = []} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @number(%x: tensor<f32>) {
    // expected-error @below {{at index 0, not a string}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [1], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @opaque(%x: tensor<f32>) {
    // expected-error @below {{with value 'half': failed to parse to xla::OpSharding}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = ["half"]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @contradictory(%x: tensor<f32>) {
    // expected-error @below {{it has 1 devices for the tiles [2]}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = ["{devices=[2]0}"], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @manual_input(%x: tensor<4xf32>) {
    // expected-error @below {{unsupported input sharding type MANUAL for 0-th input}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = ["{manual}"], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @input_on_no_core(%x: tensor<4xf32>) {
    // expected-error @below {{has a maximal sharding for input 0}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = ["{maximal device=2}"], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @many_tiles(%x: tensor<4xf32>) {
    // expected-error @below {{Product of tile sharding splits(4) must be equal to number of logical devices : 2}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = ["{devices=[4]<=[4]}"], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @core_twice(%x: tensor<4xf32>) {
    // expected-error @below {{does not give a tile to each of 2 cores}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = ["{devices=[2]0,0}"], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @extra_dimension(%x: tensor<4xf32>) {
    // expected-error @below {{cuts more dimensions than}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = ["{devices=[1,2]0,1}"], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @manual_tiles(%x: tensor<4xf32>) {
    // expected-error @below {{whose last tile dimensions are not replicated}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = ["{devices=[2,1]0,1 last_tile_dims={manual} }"], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @uneven_input(%x: tensor<?x3xf32>) {
    // expected-error @below {{1-th dimension of the input must be evenly divisible by 2}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = ["{devices=[1,2]0,1}"], output_sharding_configuration = [""]} : (tensor<?x3xf32>) -> tensor<?x3xf32>
    return
  }

  func.func private @f(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
    return %x : tensor<?x3xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @uneven_output(%x: tensor<?x3xf32>) {
    // expected-error @below {{The tiles of output 0 must divide}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = ["{devices=[1,2]0,1}"]} : (tensor<?x3xf32>) -> tensor<?x3xf32>
    return
  }

  func.func private @f(%x: tensor<?x3xf32>) -> tensor<?x3xf32> {
    return %x : tensor<?x3xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @many_outputs(%x: tensor<4xf32>) {
    // expected-error @below {{Number of tiled outputs(4) must match the number of logical devices(2)}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = ["{devices=[4]<=[4]}"]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @output_on_no_core(%x: tensor<4xf32>) {
    // expected-error @below {{in range [0, 2). Currently assigned to 5}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = ["{maximal device=5}"]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @manual_output(%x: tensor<4xf32>) {
    // expected-error @below {{Attempted to map cluster_func output index 0}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = ["{manual}"]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @few_partitions(%x: tensor<4xf32>) {
    // expected-error @below {{needs an operand for each of 2 cores}}
    %in = "tf.TPUPartitionedInputV2"(%x) {partition_dims = []} : (tensor<4xf32>) -> tensor<4xf32>
    %y = "tf_device.cluster_func"(%in) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @partitioned_on_the_host(%x: tensor<4xf32>) {
    // expected-error @below {{Output of TPUPartitionedInputV2 must be in tpu computation.}}
    %in = "tf.TPUPartitionedInputV2"(%x, %x) {partition_dims = []} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
    %n = "tf.Neg"(%in) : (tensor<4xf32>) -> tensor<4xf32>
    %y = "tf_device.cluster_func"(%n) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @partitioned_later(%x: tensor<4xf32>) {
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    %n = "tf.Neg"(%y) : (tensor<4xf32>) -> tensor<4xf32>
    // expected-error @below {{Input of TPUPartitionedOutputV2 must be in tpu computation.}}
    %out:2 = "tf.TPUPartitionedOutputV2"(%n) {partition_dims = []} : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @partitioned_and_whole(%x: tensor<4xf32>) -> tensor<4xf32> {
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    // expected-error @below {{must be a unique user of TPU Cluster}}
    %out:2 = "tf.TPUPartitionedOutputV2"(%y) {partition_dims = []} : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
    return %y : tensor<4xf32>
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @partitioned_maximal(%x: tensor<4xf32>) {
    // expected-error @below {{unsupported output sharding type MAXIMAL for 0-th output}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = ["{maximal device=0}"]} : (tensor<4xf32>) -> tensor<4xf32>
    %out:2 = "tf.TPUPartitionedOutputV2"(%y) {partition_dims = []} : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>)
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @many_partitions(%x: tensor<4xf32>) -> tensor<4xf32> {
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    // expected-error @below {{has 3 results, but the sharding gives 2 pieces}}
    %out:3 = "tf.TPUPartitionedOutputV2"(%y) {partition_dims = []} : (tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>, tensor<4xf32>)
    return %out#2 : tensor<4xf32>
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @nested_in_a_region(%x: tensor<f32>) {
    "tf_device.parallel_execute"() ({
      "tf_device.launch"() ({
        // expected-error @below {{must be its direct parent.}}
        %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
        tf_device.return
      }) {device = "D"} : () -> ()
      tf_device.return
    }) : () -> ()
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @not_alone(%x: tensor<f32>) {
    "tf_device.parallel_execute"() ({
      %n = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
      // expected-error @below {{must be the only op in its region}}
      %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
      tf_device.return
    }) : () -> ()
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @late_process(%x: tensor<f32>) {
    // expected-error @below {{contains invalid number of non TPU Process}}
    "tf_device.parallel_execute"() ({
      %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
      tf_device.return
    }, {
      "tf_device.launch_func"() {func = @f, device = "D"} : () -> ()
      tf_device.return
    }) : () -> ()
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @main(%x: tensor<4xf32>) {
    // expected-error @below {{There are 4 tiles for 2 cores}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = ["\08\03\1A\01\04\22\02\00\01"]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}
