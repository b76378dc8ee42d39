// RUN: tfopt %s -tf-tpu-sharding-identification -split-input-file -verify-diagnostics

func.func @no_core_count(%a: tensor<4xf32>) {
  // expected-error @below {{op requires attribute 'num_cores_per_replica'}}
  %r = "tf_device.cluster_func"(%a) {func = @f} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Sin"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @no_body(%a: tensor<4xf32>) {
  // expected-error @below {{needs a callee with a body}}
  %r = "tf_device.cluster_func"(%a) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func private @f(tensor<4xf32>) -> tensor<4xf32>

// -----

func.func @other_arguments(%a: tensor<4xf32>) {
  // expected-error @below {{as many arguments and results as it has itself}}
  %r = "tf_device.cluster_func"(%a) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Sin"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @two_versions(%a: tensor<4xf32>) {
  // expected-error @below {{_XlaShardingV2 is not equivalent to _XlaSharding: {devices=[2]1,0} vs {devices=[2]0,1}}
  %r = "tf_device.cluster_func"(%a) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "{devices=[2]0,1}", _XlaShardingV2 = "{devices=[2]1,0}"} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @alias(%a: tensor<4xf32>) {
  // expected-error @below {{arg#0 is aliased to retval#0 but their sharding configurations don't match.}}
  %r = "tf_device.cluster_func"(%a) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32> {tf.aliasing_output = 0}) -> tensor<4xf32> {
  %in = "tf.XlaSharding"(%a) {_XlaSharding = "w1"} : (tensor<4xf32>) -> tensor<4xf32>
  %0 = "tf.XlaSharding"(%in) {_XlaSharding = "w2"} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @partition_is_not_a_string(%a: tensor<4xf32>) {
  %0 = "tf.TPUPartitionedInputV2"(%a, %a) {_XlaSharding = "w1", partition_dims = []} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  // expected-error @below {{arg#0 is aliased to retval#0}}
  %r = "tf_device.cluster_func"(%0) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32> {tf.aliasing_output = 0}) -> tensor<4xf32> {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "w1"} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @partition_rank(%a: tensor<4xf32>) {
  // expected-error @below {{tensor of type 'tensor<4xf32>' (rank=1) sharded in 1 extra dimension(s) by: type: OTHER}}
  %0 = "tf.TPUPartitionedInputV2"(%a, %a) {_XlaSharding = "{devices=[1,2]0,1}", partition_dims = []} : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %r = "tf_device.cluster_func"(%0) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  %0 = "tf.Sin"(%a) : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @core_out_of_range(%a: tensor<4xf32>) {
  %r = "tf_device.cluster_func"(%a) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{is placed on core 2, but 'num_cores_per_replica' is 2}}
  %0 = "tf.Sin"(%a) {device = "/device:TPU_REPLICATED_CORE:2"} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @device_count(%a: tensor<4xf32>) {
  %r = "tf_device.cluster_func"(%a) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{it has 3 devices for the tiles [2]}}
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "{devices=[2]0,1,2}"} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @permutation(%a: tensor<4xf32>) {
  %r = "tf_device.cluster_func"(%a) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{[1, 1] is not a permutation of its 2 axes}}
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "{devices=[4]<=[2,2]T(1,1)}"} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}

// -----

func.func @too_many_devices(%a: tensor<4xf32>) {
  %r = "tf_device.cluster_func"(%a) {func = @f, num_cores_per_replica = 2} : (tensor<4xf32>) -> tensor<4xf32>
  return
}

func.func @f(%a: tensor<4xf32>) -> tensor<4xf32> {
  // expected-error @below {{it must have from 1 to 1,048,576 devices}}
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "{devices=[2000000]<=[2000000]}"} : (tensor<4xf32>) -> tensor<4xf32>
  return %0 : tensor<4xf32>
}
