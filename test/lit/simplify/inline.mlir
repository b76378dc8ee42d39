// RUN: tfopt %s -inline=default-pipeline= -split-input-file | FileCheck %s

!t = tensor<2xf32>
!u = tensor<*xf32>

// CHECK-NOT: @callee
func.func private @callee(%x: !u) -> !u {
  %0 = "tf.Sin"(%x) : (!u) -> !u
  %1 = "tf.Cos"(%0) {device = "/gpu:1"} : (!u) -> !u
  %2 = "tf.Tan"(%1) {device = "odd"} : (!u) -> !u
  return %2 : !u
}

// CHECK-LABEL: func @casts_and_devices
// CHECK-NEXT: "tf.Cast"({{.*}}) <{Truncate = false}> : (tensor<2xf32>) -> tensor<*xf32>
// CHECK-NEXT: "tf.Sin"({{.*}}) {device = "/job:w/cpu:0"}
// CHECK-NEXT: "tf.Cos"({{.*}}) {device = "/job:w/device:GPU:1"}
// CHECK-NEXT: "tf.Tan"({{.*}}) {device = "odd"}
// CHECK-NEXT: "tf.Cast"({{.*}}) <{Truncate = false}> : (tensor<*xf32>) -> tensor<2xf32>
func.func @casts_and_devices(%x: !t) -> !t {
  %0 = "tf.PartitionedCall"(%x) {f = @callee, device = "/job:w/cpu:0"} : (!t) -> !t
  return %0 : !t
}

// CHECK-LABEL: func @legacy_call_gives_no_device
// CHECK-NEXT: "tf.Sin"(%{{[^ ]*}}) :
func.func @legacy_call_gives_no_device(%x: !u) -> !u {
  %0 = "tf.LegacyCall"(%x) {f = @callee, device = "/cpu:0"} : (!u) -> !u
  return %0 : !u
}

// -----

func.func private @declared()
func.func private @opts_out() attributes {tf._noinline = true} {
  return
}
func.func private @recursive() {
  call @recursive() : () -> ()
  return
}
func.func private @graph() {
  tf_executor.graph {
    tf_executor.fetch
  }
  return
}
func.func @public_and_stateful() {
  "tf.Custom"() : () -> ()
  return
}

// CHECK-LABEL: func @calls_that_stay
// CHECK-NEXT: f = @declared
// CHECK-NEXT: f = @opts_out
// CHECK-NEXT: f = @recursive
// CHECK-NEXT: f = @graph
// CHECK-NEXT: f = @public_and_stateful
// CHECK-NEXT: return
func.func @calls_that_stay() {
  "tf.PartitionedCall"() {f = @declared} : () -> ()
  "tf.PartitionedCall"() {f = @opts_out} : () -> ()
  "tf.PartitionedCall"() {f = @recursive} : () -> ()
  "tf.PartitionedCall"() {f = @graph} : () -> ()
  "tf.PartitionedCall"() {f = @public_and_stateful} : () -> ()
  call @opts_out() : () -> ()
  return
}

// -----

func.func private @once() {
  "tf.Custom"() : () -> ()
  return
}
func.func private @never() {
  return
}

// CHECK: module
// CHECK-NEXT: func @last_use_moves_what_cannot_be_copied
// CHECK-NEXT: "tf.Custom"
func.func @last_use_moves_what_cannot_be_copied() {
  call @once() : () -> ()
  return
}

// -----

func.func private @choose(%p: i1, %a: i32, %b: i32) -> i32 {
  cf.cond_br %p, ^first, ^second
^first:
  return %a : i32
^second:
  return %b : i32
}

// CHECK-LABEL: func @several_blocks
// CHECK-SAME: (%[[P:.*]]: i1, %[[A:.*]]: i32, %[[B:.*]]: i32)
// CHECK-NEXT: cf.cond_br %[[P]]
// CHECK: cf.br ^[[REST:.*]](%[[A]] : i32)
// CHECK: cf.br ^[[REST]](%[[B]] : i32)
// CHECK-NEXT: ^[[REST]](%[[R:.*]]: i32):
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: call @choose(%[[P]], %[[R]], %[[B]])
func.func @several_blocks(%p: i1, %a: i32, %b: i32) -> i32 {
  %0 = call @choose(%p, %a, %b) : (i1, i32, i32) -> i32
  %1 = "tf_device.cluster"() ({
    %2 = func.call @choose(%p, %0, %b) : (i1, i32, i32) -> i32
    tf_device.return %2 : i32
  }) : () -> i32
  return %1 : i32
}

// -----

func.func private @a() {
  "tf.NoOp"() : () -> ()
  call @b() : () -> ()
  return
}
func.func private @b() {
  call @c() : () -> ()
  return
}
func.func private @c() {
  call @a() : () -> ()
  return
}

// CHECK-LABEL: func @a_long_cycle_is_not_unrolled_again_and_again
// CHECK-COUNT-3: "tf.NoOp"
// CHECK-NEXT: call @b
func.func @a_long_cycle_is_not_unrolled_again_and_again() {
  call @a() : () -> ()
  return
}

// -----

// CHECK-LABEL: func @through_a_conversion_cast
// CHECK-NEXT: builtin.unrealized_conversion_cast %arg0
func.func @through_a_conversion_cast(%x: tensor<f32>) -> f32 {
  %0 = call @converts(%x) : (tensor<f32>) -> f32
  return %0 : f32
}

func.func private @converts(%x: tensor<f32>) -> f32 {
  %0 = builtin.unrealized_conversion_cast %x : tensor<f32> to f32
  return %0 : f32
}

// -----

// CHECK-LABEL: func @not_a_nested_module
// CHECK-NEXT: call @holds_one
func.func @not_a_nested_module() {
  call @holds_one() : () -> ()
  return
}

func.func private @holds_one() {
  builtin.module {}
  return
}
