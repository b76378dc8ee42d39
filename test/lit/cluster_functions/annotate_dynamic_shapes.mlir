// RUN: tfopt %s -tf-tpu-annotate-dynamic-shape-inputs | FileCheck %s

!t = tensor<8xi32>

// CHECK-LABEL: func @main
// CHECK-NEXT: "tf_device.cluster_func"(%arg0, %arg1) {{.*}}_dynamic_arg_index = [1 : i32]
func.func @main(%x: !t, %y: !t) {
  %0 = "tf_device.launch"() ({
    %1 = "tf.TPUAnnotateTensorsWithDynamicShape"(%y) : (!t) -> !t
    tf_device.return %1 : !t
  }) {device = "d"} : () -> !t
  "tf_device.cluster_func"(%x, %0) {func = @f, _replication_info = "c"} : (!t, !t) -> ()
  return
}

// CHECK: func private @f(%arg0: tensor<8xi32>, %arg1: tensor<?xi32, #mhlo.type_extensions<bounds = [8]>>)
func.func private @f(%x: !t, %y: !t) {
  return
}
