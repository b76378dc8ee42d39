// RUN: tfopt %s -tf-tpu-dynamic-layout-pass | FileCheck %s

// CHECK-LABEL: func.func @copies_a_host_input(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<*x!tf_type.resource> {tf.device = "/device:CPU:0"}, %[[ARG_1:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:    %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = "\0A\02\08\01\0A\04\08\01H\01 \01"}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:  %[[TPUGET_LAYOUT_OP_0:[^ ]+]] = "tf.TPUGetLayoutOp"(%[[LAUNCH_0]]#1) <{index = 1 : i64, is_output = false}> : (tensor<3x!tf_type.string>) -> tensor<?xi64>
// CHECK-NEXT:  %[[ITERATOR_GET_NEXT_0:[^ ]+]] = "tf.IteratorGetNext"(%[[ARG_0]]) : (tensor<*x!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:  %[[TPUCOPY_WITH_LAYOUT_0:[^ ]+]] = "tf.TPUCopyWithLayout"(%[[ITERATOR_GET_NEXT_0]], %[[TPUGET_LAYOUT_OP_0]]) {device = "/device:TPU:0"} : (tensor<f32>, tensor<?xi64>) -> tensor<f32>
// CHECK-NEXT:  %[[LAUNCH_1:[^ ]+]] = "tf_device.launch"() <{device = "/device:TPU:0"}> ({
// CHECK-NEXT:    %[[TPUEXECUTE_0:[^ ]+]] = "tf.TPUExecute"(%[[ARG_1]], %[[TPUCOPY_WITH_LAYOUT_0]], %[[LAUNCH_0]]#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[TPUEXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @copies_a_host_input(%it: tensor<*x!tf_type.resource> {tf.device = "/device:CPU:0"}, %x: tensor<f32>) {
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01\0A\02\08\01\20\01"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  %a = "tf.IteratorGetNext"(%it) : (tensor<*x!tf_type.resource>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%x, %a, %k#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "/device:TPU:0"} : () -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @copies_for_each_replica(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<*x!tf_type.resource> {tf.device = "/device:CPU:0"}, %[[ARG_1:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:    %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = "\0A\02\08\01\0A\04\08\01H\01 \01"}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:  %[[TPUGET_LAYOUT_OP_0:[^ ]+]] = "tf.TPUGetLayoutOp"(%[[LAUNCH_0]]#1) <{index = 1 : i64, is_output = false}> : (tensor<3x!tf_type.string>) -> tensor<?xi64>
// CHECK-NEXT:  %[[ITERATOR_GET_NEXT_0:[^ ]+]] = "tf.IteratorGetNext"(%[[ARG_0]]) : (tensor<*x!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:  %[[ITERATOR_GET_NEXT_1:[^ ]+]] = "tf.IteratorGetNext"(%[[ARG_0]]) : (tensor<*x!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:  %[[TPUCOPY_WITH_LAYOUT_0:[^ ]+]] = "tf.TPUCopyWithLayout"(%[[ITERATOR_GET_NEXT_0]], %[[TPUGET_LAYOUT_OP_0]]) {device = "/device:TPU:0"} : (tensor<f32>, tensor<?xi64>) -> tensor<f32>
// CHECK-NEXT:  %[[TPUCOPY_WITH_LAYOUT_1:[^ ]+]] = "tf.TPUCopyWithLayout"(%[[ITERATOR_GET_NEXT_1]], %[[TPUGET_LAYOUT_OP_0]]) {device = "/device:TPU:1"} : (tensor<f32>, tensor<?xi64>) -> tensor<f32>
// CHECK-NEXT:  tf_device.replicate([%[[TPUCOPY_WITH_LAYOUT_0]], %[[TPUCOPY_WITH_LAYOUT_1]]] as %[[ARG_2:[^ ]+]]: tensor<f32>) {devices = {TPU_REPLICATED_CORE_0 = ["/device:TPU:0", "/device:TPU:1"]}, n = 2 : i32} {
// CHECK-NEXT:    %[[LAUNCH_1:[^ ]+]] = "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({
// CHECK-NEXT:      %[[TPUEXECUTE_0:[^ ]+]] = "tf.TPUExecute"(%[[ARG_1]], %[[ARG_2]], %[[LAUNCH_0]]#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:      tf_device.return %[[TPUEXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:    }) : () -> tensor<f32>
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @copies_for_each_replica(%it: tensor<*x!tf_type.resource> {tf.device = "/device:CPU:0"}, %x: tensor<f32>) {
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01\0A\02\08\01\20\01"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  %a = "tf.IteratorGetNext"(%it) : (tensor<*x!tf_type.resource>) -> tensor<f32>
  %b = "tf.IteratorGetNext"(%it) : (tensor<*x!tf_type.resource>) -> tensor<f32>
  tf_device.replicate([%a, %b] as %c: tensor<f32>) {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["/device:TPU:0", "/device:TPU:1"]}} {
    %l = "tf_device.launch"() ({
      %e = "tf.TPUExecute"(%x, %c, %k#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
      tf_device.return %e : tensor<f32>
    }) {device = "TPU_REPLICATED_CORE_0"} : () -> tensor<f32>
    tf_device.return
  }
  return
}

// CHECK-LABEL: func.func @leaves_an_iterator_on_a_tpu(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<*x!tf_type.resource> {tf.device = "/device:TPU:0"}, %[[ARG_1:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:    %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = "\0A\02\08\01\0A\02\08\01 \01"}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:  %[[ITERATOR_GET_NEXT_0:[^ ]+]] = "tf.IteratorGetNext"(%[[ARG_0]]) : (tensor<*x!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:  %[[LAUNCH_1:[^ ]+]] = "tf_device.launch"() <{device = "/device:TPU:0"}> ({
// CHECK-NEXT:    %[[TPUEXECUTE_0:[^ ]+]] = "tf.TPUExecute"(%[[ARG_1]], %[[ITERATOR_GET_NEXT_0]], %[[LAUNCH_0]]#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[TPUEXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @leaves_an_iterator_on_a_tpu(%it: tensor<*x!tf_type.resource> {tf.device = "/device:TPU:0"}, %x: tensor<f32>) {
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01\0A\02\08\01\20\01"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  %a = "tf.IteratorGetNext"(%it) : (tensor<*x!tf_type.resource>) -> tensor<f32>
  %l = "tf_device.launch"() ({
    %e = "tf.TPUExecute"(%x, %a, %k#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
    tf_device.return %e : tensor<f32>
  }) {device = "/device:TPU:0"} : () -> tensor<f32>
  return
}

// CHECK-LABEL: func.func @leaves_a_compile_in_the_replicate(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<*x!tf_type.resource> {tf.device = "/device:CPU:0"}, %[[ARG_1:[^ ]+]]: tensor<f32>) {
// CHECK-NEXT:  %[[ITERATOR_GET_NEXT_0:[^ ]+]] = "tf.IteratorGetNext"(%[[ARG_0]]) : (tensor<*x!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:  %[[ITERATOR_GET_NEXT_1:[^ ]+]] = "tf.IteratorGetNext"(%[[ARG_0]]) : (tensor<*x!tf_type.resource>) -> tensor<f32>
// CHECK-NEXT:  tf_device.replicate([%[[ITERATOR_GET_NEXT_0]], %[[ITERATOR_GET_NEXT_1]]] as %[[ARG_2:[^ ]+]]: tensor<f32>) {devices = {TPU_REPLICATED_CORE_0 = ["/device:TPU:0", "/device:TPU:1"]}, n = 2 : i32} {
// CHECK-NEXT:    %[[LAUNCH_0:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:      %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = "\0A\02\08\01\0A\02\08\01 \01"}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:      tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:    }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    %[[LAUNCH_1:[^ ]+]] = "tf_device.launch"() <{device = "TPU_REPLICATED_CORE_0"}> ({
// CHECK-NEXT:      %[[TPUEXECUTE_0:[^ ]+]] = "tf.TPUExecute"(%[[ARG_1]], %[[ARG_2]], %[[LAUNCH_0]]#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
// CHECK-NEXT:      tf_device.return %[[TPUEXECUTE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:    }) : () -> tensor<f32>
// CHECK-NEXT:    tf_device.return{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  return{{$}}
// CHECK-NEXT:  }{{$}}
func.func @leaves_a_compile_in_the_replicate(%it: tensor<*x!tf_type.resource> {tf.device = "/device:CPU:0"}, %x: tensor<f32>) {
  %a = "tf.IteratorGetNext"(%it) : (tensor<*x!tf_type.resource>) -> tensor<f32>
  %b = "tf.IteratorGetNext"(%it) : (tensor<*x!tf_type.resource>) -> tensor<f32>
  tf_device.replicate([%a, %b] as %d: tensor<f32>) {n = 2 : i32, devices = {TPU_REPLICATED_CORE_0 = ["/device:TPU:0", "/device:TPU:1"]}} {
    %k:2 = "tf_device.launch"() ({
      %c:2 = "tf._TPUCompileMlir"() {metadata = "\0A\02\08\01\0A\02\08\01\20\01"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
      tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
    }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    %l = "tf_device.launch"() ({
      %e = "tf.TPUExecute"(%x, %d, %k#1) : (tensor<f32>, tensor<f32>, tensor<3x!tf_type.string>) -> tensor<f32>
      tf_device.return %e : tensor<f32>
    }) {device = "TPU_REPLICATED_CORE_0"} : () -> tensor<f32>
    tf_device.return
  }
  return
}
