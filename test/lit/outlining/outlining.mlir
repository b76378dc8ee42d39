// RUN: tfopt %s -tf-device-cluster-outlining | FileCheck %s --check-prefix=CLUSTER
// RUN: tfopt %s -tf-device-launch-outlining | FileCheck %s --check-prefix=LAUNCH

!t = tensor<f32>

// CLUSTER: %[[A:.*]] = "tf_device.cluster_func"(%arg1, %arg0) <{func = @_func}> {note = 1 : i64}
// CLUSTER-NEXT: "tf_device.cluster_func"() <{func = @named}> :
// CLUSTER-NEXT: "tf_device.cluster_func"() <{func = @_func_0}> :
// CLUSTER-NEXT: "tf_device.launch"
// CLUSTER: func private @_func(
// CLUSTER-NEXT: "tf.Sub"(%arg0, %arg1)
// LAUNCH: %[[A:.*]] = "tf_device.cluster"
// LAUNCH: "tf_device.launch_func"(%[[A]]) <{device = "d", func = @_func}>
// LAUNCH: func private @_func(
// LAUNCH-NEXT: return %arg0
func.func @main(%x: !t, %y: !t) -> !t {
  %a = "tf_device.cluster"() ({
    %0 = "tf.Sub"(%y, %x) : (!t, !t) -> !t
    tf_device.return %0 : !t
  }) {note = 1} : () -> !t
  "tf_device.cluster"() ({
    tf_device.return
  }) {_cluster_outlined_function_name = "named"} : () -> ()
  "tf_device.cluster"() ({
    tf_device.return
  }) : () -> ()
  %b = "tf_device.launch"() ({
    tf_device.return %a : !t
  }) {device = "d"} : () -> !t
  return %b : !t
}
