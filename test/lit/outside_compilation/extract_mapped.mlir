// RUN: tfopt %s -tf-extract-outside-compilation | FileCheck %s

!t = tensor<4xf32>

// CHECK-LABEL: func @mapped
// CHECK: device = "TPU_REPLICATED_HOST_0"
// CHECK: "tf.IdentityN"
// CHECK: device = "TPU_REPLICATED_HOST_1"
// CHECK-NEXT: %[[KEY:.*]] = "tf._XlaCompileMlirPlaceholderProgramKey"
// CHECK-NEXT: %[[ORDINAL:.*]] = "tf.Const"
// CHECK: %[[BOTH:.*]]:2 = "tf.IdentityN"
// CHECK-NEXT: "tf._XlaSendFromHostV2"(%[[BOTH]]#0, %[[BOTH]]#1, %[[KEY]], %[[ORDINAL]])
// CHECK: "tf.XlaSpmdFullToShardShape"{{.*}}manual_sharding = "s"{{.*}} -> tensor<2xf32>
// CHECK-NEXT: "tf._XlaHostComputeMlir"{{.*}}manual_sharding = true
// CHECK-COUNT-2: "tf.XlaSpmdShardToFullShape"
func.func @mapped(%x: !t) {
  tf_device.replicate {n = 2 : i32} {
    "tf_device.cluster"() ({
      %a = "tf.Sin"(%x) {_XlaSharding = "s"} : (!t) -> !t
      %b:2 = "tf.IdentityN"(%a, %a) {_xla_map_outside_compilation = true, _xla_outside_compilation = "0"} : (!t, !t) -> (!t, !t)
      %c = "tf.Sub"(%b#0, %b#1) : (!t, !t) -> !t
      tf_device.return
    }) {num_cores_per_replica = 2} : () -> ()
  }
  return
}
