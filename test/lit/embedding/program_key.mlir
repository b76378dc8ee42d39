// RUN: tfopt %s -tf-embedding-program-key | FileCheck %s

// CHECK-LABEL: func.func @takes_an_earlier_key(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<""> : tensor<3x!tf_type.string>}> : () -> tensor<3x!tf_type.string>
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:    %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = ""}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:  %[[PREPARE_0:[^ ]+]] = "tf.Prepare"(%[[LAUNCH_0]]#1, %[[ARG_0]]) {mini_batch_in_csr} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[PREPARE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @takes_an_earlier_key(%x: tensor<f32>) -> tensor<f32> {
  %none = "tf.Const"() {value = dense<""> : tensor<3x!tf_type.string>} : () -> tensor<3x!tf_type.string>
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  %a = "tf.Prepare"(%none, %x) {mini_batch_in_csr} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
  return %a : tensor<f32>
}

// CHECK-LABEL: func.func @moves_the_compile_up(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<""> : tensor<3x!tf_type.string>}> : () -> tensor<3x!tf_type.string>
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:    %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = ""}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:  %[[PREPARE_0:[^ ]+]] = "tf.Prepare"(%[[LAUNCH_0]]#1, %[[ARG_0]]) {mini_batch_splits} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[PREPARE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @moves_the_compile_up(%x: tensor<f32>) -> tensor<f32> {
  %none = "tf.Const"() {value = dense<""> : tensor<3x!tf_type.string>} : () -> tensor<3x!tf_type.string>
  %a = "tf.Prepare"(%none, %x) {mini_batch_splits} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  return %a : tensor<f32>
}

// CHECK-LABEL: func.func @divides_a_launch(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<""> : tensor<3x!tf_type.string>}> : () -> tensor<3x!tf_type.string>
// CHECK-NEXT:  %[[LAUNCH_0:[^ ]+]] = "tf_device.launch"() <{device = "H"}> ({
// CHECK-NEXT:    %[[NEG_0:[^ ]+]] = "tf.Neg"(%[[ARG_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[NEG_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  %[[LAUNCH_1:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:    %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = ""}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:  %[[LAUNCH_2:[^ ]+]] = "tf_device.launch"() <{device = "H"}> ({
// CHECK-NEXT:    %[[PREPARE_0:[^ ]+]] = "tf.Prepare"(%[[LAUNCH_1]]#1, %[[ARG_0]]) {mini_batch_splits} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    %[[NEG_1:[^ ]+]] = "tf.Neg"(%[[PREPARE_0]]) : (tensor<f32>) -> tensor<f32>
// CHECK-NEXT:    tf_device.return %[[NEG_1]] : tensor<f32>{{$}}
// CHECK-NEXT:  }) : () -> tensor<f32>
// CHECK-NEXT:  return %[[LAUNCH_2]], %[[LAUNCH_0]] : tensor<f32>, tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @divides_a_launch(%x: tensor<f32>) -> (tensor<f32>, tensor<f32>) {
  %none = "tf.Const"() {value = dense<""> : tensor<3x!tf_type.string>} : () -> tensor<3x!tf_type.string>
  %l:2 = "tf_device.launch"() ({
    %a = "tf.Prepare"(%none, %x) {mini_batch_splits} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
    %free = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %tied = "tf.Neg"(%a) : (tensor<f32>) -> tensor<f32>
    tf_device.return %tied, %free : tensor<f32>, tensor<f32>
  }) {device = "H"} : () -> (tensor<f32>, tensor<f32>)
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  return %l#0, %l#1 : tensor<f32>, tensor<f32>
}

// CHECK-LABEL: func.func @takes_the_key_of_the_first_replica(
// CHECK-SAME:  %[[ARG_0:[^ ]+]]: tensor<f32>) -> tensor<f32> {
// CHECK-NEXT:  %[[CONST_0:[^ ]+]] = "tf.Const"() <{value = dense<""> : tensor<3x!tf_type.string>}> : () -> tensor<3x!tf_type.string>
// CHECK-NEXT:  %[[REPLICATE_0:[^ ]+]]:4 = tf_device.replicate {n = 2 : i32} {
// CHECK-NEXT:    %[[LAUNCH_0:[^ ]+]]:2 = "tf_device.launch"() <{device = "/job:w/replica:0/task:0/device:CPU:0"}> ({
// CHECK-NEXT:      %[[TPUCOMPILE_MLIR_0:[^ ]+]], %[[TPUCOMPILE_MLIR_1:[^ ]+]] = "tf._TPUCompileMlir"() <{metadata = ""}> : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:      tf_device.return %[[TPUCOMPILE_MLIR_0]], %[[TPUCOMPILE_MLIR_1]] : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:    }) : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
// CHECK-NEXT:    tf_device.return %[[LAUNCH_0]]#0, %[[LAUNCH_0]]#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>{{$}}
// CHECK-NEXT:  }{{$}}
// CHECK-NEXT:  %[[PREPARE_0:[^ ]+]] = "tf.Prepare"(%[[REPLICATE_0]]#2, %[[ARG_0]]) {mini_batch_splits} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
// CHECK-NEXT:  return %[[PREPARE_0]] : tensor<f32>{{$}}
// CHECK-NEXT:  }{{$}}
func.func @takes_the_key_of_the_first_replica(%x: tensor<f32>) -> tensor<f32> {
  %none = "tf.Const"() {value = dense<""> : tensor<3x!tf_type.string>} : () -> tensor<3x!tf_type.string>
  %r:4 = tf_device.replicate {n = 2 : i32} {
    %k:2 = "tf_device.launch"() ({
      %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
      tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
    }) {device = "/job:w/replica:0/task:0/device:CPU:0"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %k#0, %k#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }
  %a = "tf.Prepare"(%none, %x) {mini_batch_splits} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
  return %a : tensor<f32>
}

// CHECK-LABEL: func @divides_a_launch_twice
// CHECK: %[[SHARED:.*]] = "tf_device.launch"() <{device = "H"}>
// CHECK-NEXT: "tf.Neg"
// CHECK: %[[KEY:.*]]:2 = "tf_device.launch"() <{device = "C"}>
// CHECK: %[[SECOND:.*]] = "tf_device.launch"() <{device = "H"}>
// CHECK-NEXT: "tf.Second"(%[[KEY]]#1, %[[SHARED]])
// CHECK: "tf.First"(%[[KEY]]#1, %[[SHARED]])
// CHECK-NEXT: "tf.AddV2"(%{{.*}}, %[[SECOND]])
func.func @divides_a_launch_twice(%none: tensor<3x!tf_type.string>, %x: tensor<f32>) -> tensor<f32> {
  %l = "tf_device.launch"() ({
    %shared = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    %a = "tf.First"(%none, %shared) {mini_batch_splits} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
    %b = "tf.Second"(%none, %shared) {mini_batch_splits} : (tensor<3x!tf_type.string>, tensor<f32>) -> tensor<f32>
    %sum = "tf.AddV2"(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_device.return %sum : tensor<f32>
  }) {device = "H"} : () -> tensor<f32>
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "C"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  return %l : tensor<f32>
}

// CHECK-LABEL: func @still_returns_the_replaced_constant
// CHECK: %[[NONE:.*]] = "tf.Const"
// CHECK-NEXT: tf_device.return %[[NONE]]
func.func @still_returns_the_replaced_constant() {
  "tf_device.launch"() ({
    %none = "tf.Const"() {value = dense<""> : tensor<3x!tf_type.string>} : () -> tensor<3x!tf_type.string>
    "tf.Prepare"(%none) {mini_batch_splits} : (tensor<3x!tf_type.string>) -> ()
    tf_device.return
  }) {device = "H"} : () -> ()
  %k:2 = "tf_device.launch"() ({
    %c:2 = "tf._TPUCompileMlir"() {metadata = ""} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
    tf_device.return %c#0, %c#1 : tensor<!tf_type.string>, tensor<3x!tf_type.string>
  }) {device = "C"} : () -> (tensor<!tf_type.string>, tensor<3x!tf_type.string>)
  return
}
