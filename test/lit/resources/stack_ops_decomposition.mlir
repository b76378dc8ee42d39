// RUN: tfopt %s -tf-stack-ops-decomposition -split-input-file -verify-diagnostics | FileCheck %s

!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

// CHECK-LABEL: func @main
// CHECK: "tf.BroadcastTo"{{.*}} -> tensor<4x2xf32>
// CHECK: "tf.XlaDynamicUpdateSlice"
// CHECK: "tf.AddV2"
// CHECK: "tf.Sub"
// CHECK: "tf.Slice"
// CHECK-NOT: tf.Stack
func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<4> : !i} : () -> !i
  %s = "tf.StackV2"(%n) {elem_type = f32} : (!i) -> !h
  %0 = "tf.StackPushV2"(%s, %x) : (!h, !e) -> !e
  %1 = "tf.StackPopV2"(%s) : (!h) -> !e
  "tf.StackCloseV2"(%s) : (!h) -> ()
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

// CHECK-LABEL: func @main
// CHECK: "tf.PartitionedCall"(%{{.*}}, %arg0, %{{.*}}) <{f = @push_stack_decomposed}>
// CHECK: func @push(
// CHECK: tf.StackPushV2
// CHECK: func private @push_stack_decomposed(
func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<4> : !i} : () -> !i
  %s = "tf.StackV2"(%n) {elem_type = f32} : (!i) -> !h
  "tf.PartitionedCall"(%s, %x) {f = @push} : (!h, !e) -> ()
  return
}

func.func @push(%s: !h, %x: !e) {
  %0 = "tf.StackPushV2"(%s, %x) : (!h, !e) -> !e
  return
}

// -----

!i = tensor<i32>
!h = tensor<!tf_type.resource>

// CHECK-LABEL: func @not_main
// CHECK: tf.StackV2
func.func @not_main() {
  %n = "tf.Const"() {value = dense<4> : !i} : () -> !i
  %s = "tf.StackV2"(%n) {elem_type = f32} : (!i) -> !h
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<4> : !i} : () -> !i
  // expected-error @below {{cannot infer element shape of stack}}
  %s = "tf.StackV2"(%n) {elem_type = f32} : (!i) -> !h
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  // expected-error @below {{unknown max element count}}
  %s = "tf.StackV2"(%i) {elem_type = f32} : (!i) -> !h
  %0 = "tf.StackPushV2"(%s, %x) : (!h, !e) -> !e
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %s = "tf.Handle"() : () -> !h
  // expected-error @below {{unknown stack}}
  %1 = "tf.StackPopV2"(%s) : (!h) -> !e
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  %n = "tf.Const"() {value = dense<4> : !i} : () -> !i
  %s = "tf.StackV2"(%n) {elem_type = f32} : (!i) -> !h
  %0 = "tf.StackPushV2"(%s, %x) : (!h, !e) -> !e
  "tf.PartitionedCall"(%s) {f = @f} : (!h) -> ()
  return
}

func.func @f(%s: !h) {
  // expected-error @below {{reaches @f recursively}}
  "tf.PartitionedCall"(%s) {f = @f} : (!h) -> ()
  return
}

// -----

!i = tensor<i32>
!p = tensor<i1>
!h = tensor<!tf_type.resource>
!e = tensor<2xf32>

func.func @main(%x: !e, %i: !i, %p: !p) {
  // expected-error @below {{of result #0, resource type results are expected to have been canonicalized away}}
  %r = "tf.CaseRegion"(%i) ({
    %s = "tf.Handle"() : () -> !h
    "tf.Yield"(%s) : (!h) -> ()
  }) {is_stateless = false} : (!i) -> !h
  return
}
