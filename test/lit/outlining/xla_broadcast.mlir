// RUN: tfopt %s -tf-xla-broadcast | FileCheck %s

!t = tensor<2xf32>
!v = tensor<!tf_type.resource<!t>>

module attributes {tf.devices = ["/job:a/replica:0/task:0/device:CPU:0", "/job:a/replica:0/task:0/device:TPU:0", "/job:a/replica:0/task:0/device:TPU:1", "/job:a/replica:0/task:0/device:TPU_SYSTEM:0"]} {
  // CHECK-LABEL: func @broadcasts_static_floats
  // CHECK-NEXT: %[[ZEROS:.*]] = "tf.TPUDummyInput"
  // CHECK-NEXT: tf_device.replicate([%arg0, %[[ZEROS]]] as %[[IN:[a-z0-9]+]]: {{.*}}{_mirrored_variable_indices = [1], n = 2 : i32}
  // CHECK-NEXT: %[[HOST:.*]] = "tf_device.launch"() <{device = "TPU_REPLICATED_HOST_0"}>
  // CHECK-NEXT: "tf.Identity"(%[[IN]])
  // CHECK: %[[GROUP:.*]] = "tf.Const"() <{value = dense<{{\[\[}}0, 1]]>
  // CHECK-NEXT: %[[SUM:.*]] = "tf.XlaAllReduce"(%[[HOST]], %[[GROUP]])
  // CHECK-NEXT: "tf.Take"(%[[SUM]], %arg1, %arg2, %arg3)
  func.func @broadcasts_static_floats(%x: !t, %i: tensor<i32>, %d: tensor<?xf32>, %h: tensor<f16>, %v: !v) {
    tf_device.replicate(%v as %packed: !v) {n = 2 : i32, _mirrored_variable_indices = [0]} {
      "tf_device.cluster"() ({
        "tf.Take"(%x, %i, %d, %h) : (!t, tensor<i32>, tensor<?xf32>, tensor<f16>) -> ()
        tf_device.return
      }) {num_cores_per_replica = 1, topology = "", device_assignment = []} : () -> ()
    }
    return
  }
}
