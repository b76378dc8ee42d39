// Replication, parallel execution and outlined clusters.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @undefined_cluster() {
  // expected-error @below {{'func' attribute refers to an undefined function: missing}}
  "tf_device.cluster_func"() {func = @missing} : () -> ()
  return
}

// -----

func.func @nothing_in_parallel() {
  // expected-error @below {{'tf_device.parallel_execute' op must have at least one region.}}
  "tf_device.parallel_execute"() : () -> ()
  return
}

// -----

func.func @parallel_types(%x: tensor<f32>) {
  // expected-error @below {{'tf_device.parallel_execute' op output types must be a concatenated list of output types for each regions.}}
  %0 = "tf_device.parallel_execute"() ({
    tf_device.return %x : tensor<f32>
  }) : () -> tensor<2xf32>
  return
}

// -----

func.func @parallel_count() {
  // expected-error @below {{'tf_device.parallel_execute' op number of output types (1) must match the total number of outputs from all regions (0).}}
  %0 = "tf_device.parallel_execute"() ({
    tf_device.return
  }) : () -> tensor<2xf32>
  return
}

// -----

func.func @devices_not_listed() {
  // expected-error @below {{expects 'devices' to be a map alias and device name list.}}
  tf_device.replicate {n = 2 : i32, devices = {core = "a"}} {
  }
  return
}

// -----

func.func @devices_not_named() {
  // expected-error @below {{'tf_device.replicate' op expects 'devices' to be a consists of string list as values.}}
  tf_device.replicate {n = 2 : i32, devices = {core = [0, 1]}} {
  }
  return
}

// -----

func.func @devices_too_few() {
  // expected-error @below {{'tf_device.replicate' op expects number of devices (1) to be equal to 'n' (2)}}
  tf_device.replicate {n = 2 : i32, devices = {core = ["a"]}} {
  }
  return
}

// -----

func.func @inputs_do_not_divide(%x: tensor<f32>) {
  // expected-error @below {{'tf_device.replicate' op expects number of replicated inputs (1) to be evenly divisible by 'n' (2)}}
  "tf_device.replicate"(%x) ({
    tf_device.return
  }) {n = 2 : i32, operandSegmentSizes = array<i32: 1, 0>} : (tensor<f32>) -> ()
  return
}

// -----

func.func @argument_count(%x: tensor<f32>) {
  // expected-error @below {{'tf_device.replicate' op expects number of block arguments (0) to be equal to number of replicated inputs (0) / 'n' (2) + number of packed inputs (1)}}
  "tf_device.replicate"(%x) ({
    tf_device.return
  }) {n = 2 : i32, operandSegmentSizes = array<i32: 0, 1>} : (tensor<f32>) -> ()
  return
}

// -----

func.func @packed_type(%x: tensor<f32>) {
  // expected-error @below {{'tf_device.replicate' op expects operand 2 ('tensor<f32>') and block argument 1 ('tensor<2xf32>') to have compatible types}}
  "tf_device.replicate"(%x, %x, %x) ({
  ^entry(%a: tensor<f32>, %b: tensor<2xf32>):
    tf_device.return
  }) {n = 2 : i32, operandSegmentSizes = array<i32: 2, 1>} : (tensor<f32>, tensor<f32>, tensor<f32>) -> ()
  return
}

// -----

func.func @result_count(%x: tensor<f32>) {
  // expected-error @below {{'tf_device.replicate' op expects number of results (1) to be equal to 'n' * number of terminator operands (2 * 1)}}
  %0 = "tf_device.replicate"() ({
    tf_device.return %x : tensor<f32>
  }) {n = 2 : i32} : () -> tensor<f32>
  return
}

// -----

func.func @result_type(%x: tensor<f32>) {
  // expected-error @below {{'tf_device.replicate' op incompatible types for result 1 and terminator operand 0}}
  %0:2 = "tf_device.replicate"() ({
    tf_device.return %x : tensor<f32>
  }) {n = 2 : i32} : () -> (tensor<f32>, tensor<2xf32>)
  return
}
