// RUN: tfopt %s -tf-tpu-sharding-identification | FileCheck %s

// Strings that start with `w` are neither binary nor text shardings, so they are passed on as they are.

!t = tensor<4x4xf32>
!v = tensor<!tf_type.resource<tensor<4x4xf32>>>

// CHECK-LABEL: func @default_is_core_0(
// CHECK: input_sharding_configuration = ["\08\01\1A\01\01\22\01\00"]
// CHECK-SAME: output_sharding_configuration = ["\08\01\1A\01\01\22\01\00"]
func.func @default_is_core_0(%a: !t) {
  %r = "tf_device.cluster_func"(%a) {func = @default_is_core_0_body, num_cores_per_replica = 2, input_sharding_configuration = ["old"]}
      : (!t) -> (!t)
  return
}

func.func @default_is_core_0_body(%a: !t) -> (!t) {
  return %a : !t
}

// CHECK-LABEL: func @default_under_spmd_is_replicated(
// CHECK: input_sharding_configuration = [""]
// CHECK-SAME: output_sharding_configuration = [""]
// CHECK-SAME: use_spmd_for_xla_partitioning = true
func.func @default_under_spmd_is_replicated(%a: !t) {
  %r = "tf_device.cluster_func"(%a) {func = @default_under_spmd_is_replicated_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t) -> (!t)
  return
}

func.func @default_under_spmd_is_replicated_body(%a: !t) -> (!t) {
  return %a : !t
}

// CHECK-LABEL: func @nothing_to_shard(
// CHECK: input_sharding_configuration = []
// CHECK-SAME: output_sharding_configuration = []
func.func @nothing_to_shard() {
  "tf_device.cluster_func"() {func = @nothing_to_shard_body, num_cores_per_replica = 2}
      : () -> ()
  return
}

func.func @nothing_to_shard_body() {
  return
}

// V2 wins, and an op with neither attribute ends the search.
// CHECK-LABEL: func @sharding_ops(
// CHECK: input_sharding_configuration = ["w1", "{devices=[1]0}", ""]
// CHECK-SAME: output_sharding_configuration = ["w1", ""]
func.func @sharding_ops(%a: !t, %b: !t, %c: !t) {
  %r:2 = "tf_device.cluster_func"(%a, %b, %c) {func = @sharding_ops_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t, !t, !t) -> (!t, !t)
  return
}

func.func @sharding_ops_body(%a: !t, %b: !t, %c: !t) -> (!t, !t) {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "w1"} : (!t) -> !t
  %1 = "tf.XlaSharding"(%b) {_XlaSharding = "{replicated}", _XlaShardingV2 = "{devices=[1]0}"} : (!t) -> !t
  %2 = "tf.XlaSharding"(%c) {sharding = "unread"} : (!t) -> !t
  %3 = "tf.XlaSharding"(%2) {_XlaSharding = "w2"} : (!t) -> !t
  %4 = "tf.XlaSharding"(%0) : (!t) -> !t
  return %0, %4 : !t, !t
}

// CHECK-LABEL: func @core_devices(
// CHECK: input_sharding_configuration = ["\08\01\1A\01\01\22\01\01", "\08\01\1A\01\01\22\01\00", "\08\01\1A\01\01\22\01\00"]
// CHECK-SAME: output_sharding_configuration = ["\08\01\1A\01\01\22\01\01"]
func.func @core_devices(%a: !t, %b: !t, %c: !t) {
  %r = "tf_device.cluster_func"(%a, %b, %c) {func = @core_devices_body, num_cores_per_replica = 2}
      : (!t, !t, !t) -> (!t)
  return
}

func.func @core_devices_body(%a: !t, %b: !t, %c: !t) -> (!t) {
  %0 = "tf.Sin"(%a) {device = "/device:TPU_REPLICATED_CORE:1"} : (!t) -> !t
  %1 = "tf.XlaSharding"(%b) {_XlaSharding = "w1"} : (!t) -> !t
  %2 = "tf.Sin"(%b) {device = "/device:TPU_REPLICATED_CORE"} : (!t) -> !t
  %3 = "tf.Sin"(%c) {device = "/device:TPU:1"} : (!t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @nearest_then_newest_user(
// CHECK: input_sharding_configuration = ["w_near", "w_new"]
// CHECK-SAME: output_sharding_configuration = []
func.func @nearest_then_newest_user(%a: !t, %b: !t) {
  "tf_device.cluster_func"(%a, %b) {func = @nearest_then_newest_user_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t, !t) -> ()
  return
}

func.func @nearest_then_newest_user_body(%a: !t, %b: !t) {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "w_near"} : (!t) -> !t
  %1 = "tf.Sin"(%a) : (!t) -> !t
  %2 = "tf.XlaSharding"(%1) {_XlaSharding = "w_far"} : (!t) -> !t
  %3 = "tf.XlaSharding"(%b) {_XlaSharding = "w_old"} : (!t) -> !t
  %4 = "tf.XlaSharding"(%b) {_XlaSharding = "w_new"} : (!t) -> !t
  return
}

// CHECK-LABEL: func @forward_steps(
// CHECK: input_sharding_configuration = ["w1", "w2", "w3", "", ""]
// CHECK-SAME: output_sharding_configuration = []
func.func @forward_steps(%a: !t, %b: !v, %c: !t, %d: !t, %e: !t) {
  "tf_device.cluster_func"(%a, %b, %c, %d, %e) {func = @forward_steps_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t, !v, !t, !t, !t) -> ()
  return
}

func.func @forward_steps_body(%a: !t, %b: !v, %c: !t, %d: !t, %e: !t) {
  %0 = "tf.Cast"(%a) : (!t) -> !t
  %1 = "tf.Identity"(%0) : (!t) -> !t
  %2 = "tf.XlaSharding"(%1) {_XlaSharding = "w1"} : (!t) -> !t
  %3 = "tf.ReadVariableOp"(%b) : (!v) -> !t
  %4 = "tf.XlaSharding"(%3) {_XlaSharding = "w2"} : (!t) -> !t
  %groups = "tf.Const"() {value = dense<0> : tensor<1x1xi32>} : () -> tensor<1x1xi32>
  %5 = "tf.XlaAllReduce"(%c, %groups) {reduce_op = "Add", mode = "CrossReplica"} : (!t, tensor<1x1xi32>) -> !t
  %6 = "tf.XlaSharding"(%5) {_XlaSharding = "w3"} : (!t) -> !t
  %7 = "tf.IdentityN"(%d) : (!t) -> !t
  %8 = "tf.XlaSharding"(%7) {_XlaSharding = "w4"} : (!t) -> !t
  %9 = "tf.DebugIdentity"(%e) : (!t) -> !t
  %10 = "tf.XlaSharding"(%9) {_XlaSharding = "w5"} : (!t) -> !t
  return
}

// CHECK-LABEL: func @binary_ops_need_matching_shapes(
// CHECK: input_sharding_configuration = ["w1", "w1", "", ""]
// CHECK-SAME: output_sharding_configuration = []
func.func @binary_ops_need_matching_shapes(%a: tensor<?x4xf32>, %b: tensor<4xf32>, %c: tensor<8x4xf32>, %d: !t) {
  "tf_device.cluster_func"(%a, %b, %c, %d) {func = @binary_ops_need_matching_shapes_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (tensor<?x4xf32>, tensor<4xf32>, tensor<8x4xf32>, !t) -> ()
  return
}

func.func @binary_ops_need_matching_shapes_body(%a: tensor<?x4xf32>, %b: tensor<4xf32>, %c: tensor<8x4xf32>, %d: !t) {
  %0 = "tf.AddV2"(%a, %b) : (tensor<?x4xf32>, tensor<4xf32>) -> tensor<?x4xf32>
  %1 = "tf.XlaSharding"(%0) {_XlaSharding = "w1"} : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %2 = "tf.Mul"(%c, %c) : (tensor<8x4xf32>, tensor<8x4xf32>) -> tensor<?x4xf32>
  %3 = "tf.XlaSharding"(%2) {_XlaSharding = "w2"} : (tensor<?x4xf32>) -> tensor<?x4xf32>
  %4 = "tf.Maximum"(%d, %d) : (!t, !t) -> !t
  %5 = "tf.XlaSharding"(%4) {_XlaSharding = "w3"} : (!t) -> !t
  return
}

// CHECK-LABEL: func @calls(
// CHECK: input_sharding_configuration = ["w_in"]
// CHECK-SAME: output_sharding_configuration = ["w_out"]
func.func @calls(%a: !t) {
  %r = "tf_device.cluster_func"(%a) {func = @calls_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t) -> (!t)
  return
}

// CHECK: func @calls_body(%arg0: tensor<4x4xf32> {mhlo.sharding = "w_in"}) -> (tensor<4x4xf32> {mhlo.sharding = "w_out"})
func.func @calls_body(%a: !t) -> (!t) {
  %0 = call @helper(%a) : (!t) -> !t
  return %0 : !t
}

func.func @helper(%a: !t) -> !t {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "w_in"} : (!t) -> !t
  %1 = "tf.XlaSharding"(%0) {_XlaSharding = "w_out"} : (!t) -> !t
  return %1 : !t
}

// The condition goes before the body, and the result of the loop is not followed.
// CHECK-LABEL: func @loops(
// CHECK: input_sharding_configuration = ["w_cond", "w_body1", ""]
// CHECK-SAME: output_sharding_configuration = ["w_body0"]
func.func @loops(%a: !t, %b: !t, %c: !t) {
  %r = "tf_device.cluster_func"(%a, %b, %c) {func = @loops_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t, !t, !t) -> (!t)
  return
}

func.func @loops_body(%a: !t, %b: !t, %c: !t) -> (!t) {
  %r:3 = "tf.WhileRegion"(%a, %b, %c) ({
  ^bb0(%x: !t, %y: !t, %z: !t):
    %0 = "tf.XlaSharding"(%x) {_XlaSharding = "w_cond"} : (!t) -> !t
    %go = "tf.Go"() : () -> tensor<i1>
    "tf.Yield"(%go) : (tensor<i1>) -> ()
  }, {
  ^bb0(%x: !t, %y: !t, %z: !t):
    %0 = "tf.XlaSharding"(%x) {_XlaSharding = "w_body0"} : (!t) -> !t
    %1 = "tf.XlaSharding"(%y) {_XlaSharding = "w_body1"} : (!t) -> !t
    "tf.Yield"(%0, %1, %z) : (!t, !t, !t) -> ()
  }) {is_stateless = false} : (!t, !t, !t) -> (!t, !t, !t)
  %after = "tf.XlaSharding"(%r#2) {_XlaSharding = "w_after"} : (!t) -> !t
  return %r#0 : !t
}

// The last operand goes first, V2 before V1 before the device, and a cast is a dead end.
// CHECK-LABEL: func @backward_steps(
// CHECK: input_sharding_configuration = []
// CHECK-SAME: output_sharding_configuration = ["w2", "w1", "w3", ""]
func.func @backward_steps() {
  %r:4 = "tf_device.cluster_func"() {func = @backward_steps_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : () -> (!t, !t, !t, !t)
  return
}

func.func @backward_steps_body() -> (!t, !t, !t, !t) {
  %0 = "tf.Make"() {_XlaSharding = "w1"} : () -> !t
  %1 = "tf.Make"() {_XlaSharding = "w_old", _XlaShardingV2 = "w2"} : () -> !t
  %2 = "tf.Make"() {_XlaSharding = "w3", device = "/device:TPU_REPLICATED_CORE:1"} : () -> !t
  %3 = "tf.Sub"(%0, %1) : (!t, !t) -> !t
  %4 = "tf.Tanh"(%0) : (!t) -> !t
  %5 = "tf.Cast"(%0) : (!t) -> !t
  return %3, %4, %2, %5 : !t, !t, !t, !t
}

// They count only with `_XlaSharding`, and then go before the search.
// CHECK-LABEL: func @partitioned_inputs(
// CHECK: input_sharding_configuration = ["w1", "w2", "w_found"]
// CHECK-SAME: output_sharding_configuration = []
func.func @partitioned_inputs(%a: !t, %b: !t, %c: !t) {
  %0 = "tf.TPUPartitionedInputV2"(%a, %a) {_XlaSharding = "w1", partition_dims = []} : (!t, !t) -> !t
  %1 = "tf.TPUPartitionedInputV2"(%b, %b) {_XlaSharding = "w_old", _XlaShardingV2 = "w2", partition_dims = []} : (!t, !t) -> !t
  %2 = "tf.TPUPartitionedInputV2"(%c, %c) {_XlaShardingV2 = "w3", partition_dims = []} : (!t, !t) -> !t
  "tf_device.cluster_func"(%0, %1, %2) {func = @partitioned_inputs_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t, !t, !t) -> ()
  return
}

func.func @partitioned_inputs_body(%a: !t, %b: !t, %c: !t) {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "w_found"} : (!t) -> !t
  %1 = "tf.XlaSharding"(%c) {_XlaSharding = "w_found"} : (!t) -> !t
  return
}

// They count only as the one use of a result.
// CHECK-LABEL: func @partitioned_outputs(
// CHECK: input_sharding_configuration = ["w_var"]
// CHECK-SAME: output_sharding_configuration = ["w1", "", "w_var"]
func.func @partitioned_outputs(%a: !t) {
  %h = "tf.Handle"() : () -> !v
  %v = "tf.TPUPartitionedInputV2"(%h, %h) {_XlaSharding = "w_var", partition_dims = []} : (!v, !v) -> !v
  %read = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %r:3 = "tf_device.cluster_func"(%read) {func = @partitioned_outputs_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t) -> (!t, !t, !t)
  %0:2 = "tf.TPUPartitionedOutputV2"(%r#0) {_XlaSharding = "w1", partition_dims = []} : (!t) -> (!t, !t)
  %1:2 = "tf.TPUPartitionedOutputV2"(%r#1) {_XlaSharding = "w2", partition_dims = []} : (!t) -> (!t, !t)
  %2 = "tf.Sin"(%r#1) : (!t) -> !t
  "tf.AssignVariableOp"(%v, %r#2) : (!v, !t) -> ()
  return
}

func.func @partitioned_outputs_body(%a: !t) -> (!t, !t, !t) {
  return %a, %a, %a : !t, !t, !t
}

// CHECK-LABEL: func @aliases(
// CHECK: input_sharding_configuration = ["w1", "w2", "w3", ""]
// CHECK-SAME: output_sharding_configuration = ["w1", "w2", "w3"]
func.func @aliases(%a: !t, %b: !t, %c: !t, %d: !t) {
  %r:3 = "tf_device.cluster_func"(%a, %b, %c, %d) {func = @aliases_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t, !t, !t, !t) -> (!t, !t, !t)
  return
}

func.func @aliases_body(%a: !t {tf.aliasing_output = 0}, %b: !t {tf.aliasing_output = 1}, %c: !t {tf.aliasing_output = 2}, %d: !t {tf.aliasing_output = 9}) -> (!t, !t, !t) {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "w1"} : (!t) -> !t
  %1 = "tf.Make"() : () -> !t
  %2 = "tf.Make"() {_XlaSharding = "w2"} : () -> !t
  %3 = "tf.XlaSharding"(%c) {_XlaSharding = "w3"} : (!t) -> !t
  return %1, %2, %3 : !t, !t, !t
}

// Only partition ops count afterwards.
// CHECK-LABEL: func @maximal_turns_spmd_off(
// CHECK: input_sharding_configuration = ["\08\01\1A\01\01\22\01\00", "\08\01\1A\01\01\22\01\00", "w2"]
// CHECK-SAME: output_sharding_configuration = []
// CHECK-SAME: use_spmd_for_xla_partitioning = false
func.func @maximal_turns_spmd_off(%a: !t, %b: !t, %c: !t) {
  %0 = "tf.TPUPartitionedInputV2"(%c, %c) {_XlaSharding = "w2", partition_dims = []} : (!t, !t) -> !t
  "tf_device.cluster_func"(%a, %b, %0) {func = @maximal_turns_spmd_off_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t, !t, !t) -> ()
  return
}

func.func @maximal_turns_spmd_off_body(%a: !t, %b: !t, %c: !t) {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "{maximal device=1}"} : (!t) -> !t
  %1 = "tf.XlaSharding"(%b) {_XlaSharding = "w1"} : (!t) -> !t
  return
}

// CHECK-LABEL: func @too_many_dimensions_turn_spmd_off(
// CHECK: input_sharding_configuration = ["\08\01\1A\01\01\22\01\00"]
// CHECK-SAME: output_sharding_configuration = []
// CHECK-SAME: use_spmd_for_xla_partitioning = false
func.func @too_many_dimensions_turn_spmd_off(%a: !t) {
  "tf_device.cluster_func"(%a) {func = @too_many_dimensions_turn_spmd_off_body, num_cores_per_replica = 2}
      : (!t) -> ()
  return
}

func.func @too_many_dimensions_turn_spmd_off_body(%a: !t) {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "{devices=[1,1,2]0,1}"} : (!t) -> !t
  return
}

// CHECK-LABEL: func @trailing_dimensions_and_unranked_values_do_not(
// CHECK: input_sharding_configuration = ["{devices=[2,1,2]0,1,2,3 last_tile_dim_replicate}", "{devices=[2,1,2]<=[4] last_tile_dims={manual}}", "{devices=[1,1,2]0,1}"]
// CHECK-SAME: output_sharding_configuration = []
// CHECK-SAME: use_spmd_for_xla_partitioning = true
func.func @trailing_dimensions_and_unranked_values_do_not(%a: !t, %b: !t, %c: tensor<*xf32>) {
  "tf_device.cluster_func"(%a, %b, %c) {func = @trailing_dimensions_and_unranked_values_do_not_body, num_cores_per_replica = 2, use_spmd_for_xla_partitioning = true}
      : (!t, !t, tensor<*xf32>) -> ()
  return
}

func.func @trailing_dimensions_and_unranked_values_do_not_body(%a: !t, %b: !t, %c: tensor<*xf32>) {
  %0 = "tf.XlaSharding"(%a) {_XlaSharding = "{devices=[2,1,2]0,1,2,3 last_tile_dim_replicate}"} : (!t) -> !t
  %1 = "tf.XlaSharding"(%b) {_XlaSharding = "{devices=[2,1,2]<=[4] last_tile_dims={manual}}"} : (!t) -> !t
  %2 = "tf.XlaSharding"(%c) {_XlaSharding = "{devices=[1,1,2]0,1}"} : (tensor<*xf32>) -> tensor<*xf32>
  return
}
