// RUN: tfopt %s -tf-tpu-device-propagation | FileCheck %s

!t = tensor<f32>

// CHECK-LABEL: func @through_identities_to_the_result
// CHECK-SAME: -> (tensor<f32> {tf.device = "/device:TPU:1"}, tensor<f32> {tf.device = "/device:CPU:0"}, tensor<f32>)
// CHECK: "tf.Identity"(%arg0) {device = "/device:TPU:1"}
// CHECK-NEXT: "tf.Shape"({{.*}}) {device = "/device:TPU:1"}
// CHECK-NEXT: "tf.Sin"(%{{[a-z]+}}) :
func.func @through_identities_to_the_result(%x: !t {tf.device = "/device:TPU:1"})
    -> (!t, !t {tf.device = "/device:CPU:0"}, !t) {
  %0:3 = tf_executor.graph {
    %a, %ca = tf_executor.island wraps "tf.Identity"(%x) {device = ""} : (!t) -> !t
    %b, %cb = tf_executor.island wraps "tf.Shape"(%a) : (!t) -> tensor<0xi32>
    %c, %cc = tf_executor.island wraps "tf.Sin"(%a) : (!t) -> !t
    tf_executor.fetch %a, %a, %c : !t, !t, !t
  }
  return %0#0, %0#1, %0#2 : !t, !t, !t
}

// CHECK-LABEL: func @only_one_tpu_is_inherited
// CHECK: "tf.IdentityN"(%arg0, %arg1) :
// CHECK-NEXT: "tf.Identity"(%arg2) :
// CHECK-NEXT: "tf.Identity"(%arg0) {device = "/device:CPU:0"}
// CHECK-NEXT: "tf.Identity"(%{{[a-z_0-9]+}}) :
func.func @only_one_tpu_is_inherited(%x: !t {tf.device = "/device:TPU:0"}, %y: !t {tf.device = "/device:TPU:1"},
                                     %z: !t {tf.device = "/device:TPU_SYSTEM:0"}) {
  tf_executor.graph {
    %a:2, %ca = tf_executor.island wraps "tf.IdentityN"(%x, %y) : (!t, !t) -> (!t, !t)
    %b, %cb = tf_executor.island wraps "tf.Identity"(%z) : (!t) -> !t
    %c, %cc = tf_executor.island wraps "tf.Identity"(%x) {device = "/device:CPU:0"} : (!t) -> !t
    %d, %cd = tf_executor.island wraps "tf.Identity"(%c) : (!t) -> !t
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @around_a_loop
// CHECK: NextIteration.Source {{.*}}device = "/device:TPU:0"
// CHECK-NEXT: Enter {{.*}}device = "/device:TPU:0"
// CHECK-NEXT: Merge {{.*}}device = "/device:TPU:0"
// CHECK-NEXT: LoopCond %arg1 : tensor<i1>{{$}}
// CHECK-NEXT: Switch {{.*}}device = "/device:TPU:0"
// CHECK-NEXT: Exit {{.*}}device = "/device:TPU:0"
// CHECK: NextIteration.Sink{{.*}}device = "/device:TPU:0"
func.func @around_a_loop(%x: !t {tf.device = "/device:TPU:0"}, %go: tensor<i1>) {
  tf_executor.graph {
    %again, %token, %cn = tf_executor.NextIteration.Source : !t
    %first, %ce = tf_executor.Enter %x frame "loop" : !t
    %value, %index, %cm = tf_executor.Merge %first, %again : !t
    %p, %cp = tf_executor.LoopCond %go : tensor<i1>
    %done, %more, %cs = tf_executor.Switch %value, %p : !t
    %out, %cx = tf_executor.Exit %done : !t
    %next, %c = tf_executor.island wraps "tf.Sin"(%more) {device = "/device:TPU:0"} : (!t) -> !t
    tf_executor.NextIteration.Sink [%token] %next : !t
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func @not_a_graph
// CHECK-NEXT: "tf.Identity"(%arg0) :
func.func @not_a_graph(%x: !t {tf.device = "/device:TPU:0"}) -> !t {
  %0 = "tf.Identity"(%x) : (!t) -> !t
  return %0 : !t
}
