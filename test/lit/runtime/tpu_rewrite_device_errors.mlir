// RUN: tfopt %s -tf-tpu-rewrite -split-input-file -verify-diagnostics

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0"], tf.versions = {producer = 1 : i32}} {
  func.func @no_system(%x: tensor<f32>) {
    // expected-error @below {{no TPU_SYSTEM devices found}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1", "/job:other/replica:0/task:0/device:TPU_SYSTEM:0"], tf.versions = {producer = 1 : i32}} {
  func.func @two_jobs(%x: tensor<f32>) {
    // expected-error @below {{conflicting jobs 'w' and 'other'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1", "/job:w/replica:1/task:0/device:TPU_SYSTEM:0"], tf.versions = {producer = 1 : i32}} {
  func.func @two_replicas(%x: tensor<f32>) {
    // expected-error @below {{conflicting replicas '0' and '1'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1", "/job:w/replica:0/task:1/device:TPU_SYSTEM:0"], tf.versions = {producer = 1 : i32}} {
  func.func @uneven_hosts(%x: tensor<f32>) {
    // expected-error @below {{TPU devices per host to be 2, got 0}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1", "/device:GPU:0"], tf.versions = {producer = 1 : i32}} {
  func.func @partial_name(%x: tensor<f32>) {
    // expected-error @below {{'/device:GPU:0' must have a job}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @no_host(%x: tensor<f32>) {
    // expected-error @below {{is not among the devices}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0"], tf.versions = {producer = 1 : i32}} {
  func.func @no_tpus(%x: tensor<f32>) {
    // expected-error @below {{no TPU devices found}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @no_cores(%x: tensor<f32>) {
    // expected-error @below {{requires attribute 'num_cores_per_replica'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @no_topology(%x: tensor<f32>) {
    // expected-error @below {{requires attribute 'topology'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @no_assignment(%x: tensor<f32>) {
    // expected-error @below {{requires attribute 'device_assignment'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @text_coordinate(%x: tensor<f32>) {
    // expected-error @below {{at index 1, not an int}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [0, "0"], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @assignment_alone(%x: tensor<f32>) {
    // expected-error @below {{must not be set when 'topology' is not set}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [0], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @cores_alone(%x: tensor<f32>) {
    // expected-error @below {{'num_cores_per_replica' must be equal to 1, got 2}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1", "/job:w/replica:0/task:0/device:TPU:2"], tf.versions = {producer = 1 : i32}} {
  func.func @some_replicas(%x: tensor<f32>) {
    tf_device.replicate {n = 2 : i32} {
      // expected-error @below {{'num_replicas' must be equal to 1 or 3, got 2}}
      %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
      tf_device.return
    }
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @garbage(%x: tensor<f32>) {
    // expected-error @below {{failed to parse 'topology'}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\09", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @rank(%x: tensor<f32>) {
    // expected-error @below {{must be rank 4, got rank 3}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\03\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @empty_mesh(%x: tensor<f32>) {
    // expected-error @below {{dimension 1 must be positive, got 0}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\00\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @tasks(%x: tensor<f32>) {
    // expected-error @below {{'num_tasks' in 'topology' (2), got 1}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\02\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @tpus(%x: tensor<f32>) {
    // expected-error @below {{'num_tpu_devices_per_task' in 'topology' (4), got 2}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\04\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @few_coordinates(%x: tensor<f32>) {
    // expected-error @below {{(1 * 2 * 4), got 4}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\04\00\00\00\00", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @outside(%x: tensor<f32>) {
    // expected-error @below {{(0, 0, 0, 1) in 'topology' is outside of mesh shape (1, 1, 1, 1)}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\01\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @twice(%x: tensor<f32>) {
    // expected-error @below {{'topology' has duplicate device coordinate (0, 0, 0, 0)}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\00", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @hole(%x: tensor<f32>) {
    // expected-error @below {{no TPU device found for 'device_assignment' device coordinate (0, 0, 0, 1)}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\03\10\01\18\02\22\08\00\00\00\00\00\00\00\02", device_assignment = [0, 0, 0, 0, 0, 0, 0, 1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @short_assignment(%x: tensor<f32>) {
    // expected-error @below {{(1 * 2 * 4), got 1}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @assigned_outside(%x: tensor<f32>) {
    // expected-error @below {{(0, 0, 0, -1) in 'device_assignment' is outside}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, -1], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @assigned_twice(%x: tensor<f32>) {
    // expected-error @below {{'device_assignment' has duplicate device coordinate}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [0, 0, 0, 0, 0, 0, 0, 0], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @zero_cores(%x: tensor<f32>) {
    // expected-error @below {{must be positive, got 0}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 0, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\04\01\01\01\02\10\01\18\02\22\08\00\00\00\00\00\00\00\01", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}

// -----

module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @main(%x: tensor<4xf32>) {
    // expected-error @below {{the id of device coordinate (0, 2, 0, 0) does not fit 32 bits}}
    %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 2, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "\0A\08\80\80\80\80\04\03\01\01\10\01\18\02\22\08\00\00\00\00\00\02\00\00", device_assignment = [0, 0, 0, 0, 0, 2, 0, 0], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<4xf32>) -> tensor<4xf32>
    return
  }

  func.func private @f(%x: tensor<4xf32>) -> tensor<4xf32> {
    return %x : tensor<4xf32>
  }
}
