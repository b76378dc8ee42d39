// RUN: tfopt %s -tfrt-lower-cluster-to-runtime-ops-tpu=enable-inliner -split-input-file | FileCheck %s

// CHECK-LABEL: func @compiles_once_and_updates_in_place
// CHECK: tf._TPUCompileMlir
// CHECK: tf_device.replicate({{.*}} as %[[VARIABLE:.*]]: tensor
// CHECK-NOT: ReadVariableOp
// CHECK: "tf.TPUExecuteAndUpdateVariables"(%[[VARIABLE]],
// CHECK-NOT: AssignVariableOp
// CHECK-NOT: func private @f
module attributes {tf.devices = ["/job:w/replica:0/task:0/device:CPU:0", "/job:w/replica:0/task:0/device:TPU_SYSTEM:0", "/job:w/replica:0/task:0/device:TPU:0", "/job:w/replica:0/task:0/device:TPU:1"], tf.versions = {producer = 1 : i32}} {
  func.func @compiles_once_and_updates_in_place(%v: tensor<!tf_type.resource<tensor<f32>>>, %w: tensor<!tf_type.resource<tensor<f32>>>) {
    tf_device.replicate([%v, %w] as %h: tensor<!tf_type.resource<tensor<f32>>>) {n = 2 : i32} {
      %x = "tf.ReadVariableOp"(%h) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
      %y = "tf_device.cluster_func"(%x) {func = @f, _replication_info = "g", _xla_compile_device_type = "TPU", num_cores_per_replica = 1, step_marker_location = "", use_spmd_for_xla_partitioning = false, topology = "", device_assignment = [], input_sharding_configuration = [""], output_sharding_configuration = [""]} : (tensor<f32>) -> tensor<f32>
      "tf.AssignVariableOp"(%h, %y) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
      tf_device.return
    }
    return
  }

  func.func private @f(%x: tensor<f32>) -> tensor<f32> {
    return %x : tensor<f32>
  }
}
