// RUN: tfopt %s -tf-resource-op-lifting -split-input-file -verify-diagnostics | FileCheck %s

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

// CHECK-LABEL: func @read_and_write
// CHECK-NEXT: %[[OLD:.*]] = "tf.ReadVariableOp"(%arg0)
// CHECK-NEXT: %[[NEW:.*]] = "tf_device.cluster"
// CHECK-NEXT: %[[NEG:.*]] = "tf.Neg"(%[[OLD]])
// CHECK-NEXT: "tf.Use"(%[[NEG]])
// CHECK-NEXT: tf_device.return %[[NEG]]
// CHECK: "tf.AssignVariableOp"(%arg0, %[[NEW]])
func.func @read_and_write(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
    %1 = "tf.Neg"(%0) : (!t) -> !t
    "tf.AssignVariableOp"(%v, %1) : (!v, !t) -> ()
    %copy = "tf.Identity"(%v) : (!v) -> !v
    %2 = "tf.ReadVariableOp"(%copy) : (!v) -> !t
    "tf.Use"(%2) : (!t) -> ()
    %local = "tf.MlirLocalVarOp"() : () -> !v
    "tf.AssignVariableOp"(%local, %x) : (!v, !t) -> ()
    tf_device.return
  }) : () -> ()
  return
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

// CHECK-LABEL: func @nothing_crosses_another_use
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.AssignVariableOp"
// CHECK-NEXT: "tf.AssignAddVariableOp"
// CHECK-NEXT: "tf.ReadVariableOp"
func.func @nothing_crosses_another_use(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%v, %x) : (!v, !t) -> ()
    "tf.AssignAddVariableOp"(%v, %x) : (!v, !t) -> ()
    %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
    tf_device.return
  }) : () -> ()
  return
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

// CHECK-LABEL: func @nor_a_nested_one
// CHECK-NEXT: "tf_device.cluster"
// CHECK-NEXT: "tf.AssignVariableOp"
func.func @nor_a_nested_one(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    "tf.AssignVariableOp"(%v, %x) : (!v, !t) -> ()
    "tf_device.launch"() ({
      %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
      tf_device.return
    }) {device = "d"} : () -> ()
    tf_device.return
  }) : () -> ()
  return
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

// CHECK-LABEL: func @region_loop
// CHECK-NEXT: %[[OLD:.*]] = "tf.ReadVariableOp"
// CHECK: "tf.WhileRegion"(%[[OLD]])
// CHECK: "tf.Neg"(%arg4)
// CHECK: "tf.AssignVariableOp"(%arg0,
func.func @region_loop(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    %r = "tf.WhileRegion"(%v) ({
    ^bb0(%a: !v):
      "tf.Yield"(%p) : (!p) -> ()
    }, {
    ^bb0(%a: !v):
      %0 = "tf.ReadVariableOp"(%a) : (!v) -> !t
      %1 = "tf.Neg"(%0) : (!t) -> !t
      "tf.AssignVariableOp"(%a, %1) : (!v, !t) -> ()
      "tf.Yield"(%a) : (!v) -> ()
    }) {is_stateless = false} : (!v) -> !v
    tf_device.return
  }) : () -> ()
  return
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

// CHECK-LABEL: func @functional_loop
// CHECK: "tf.While"{{.*}} (tensor<f32>) -> tensor<f32>
// CHECK: "tf.AssignVariableOp"(%arg0,
// CHECK: func private @body(%arg0: tensor<f32>) -> tensor<f32>
func.func @functional_loop(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    %r = "tf.While"(%v) {cond = @cond, body = @body, is_stateless = false} : (!v) -> !v
    tf_device.return
  }) : () -> ()
  return
}

func.func private @cond(%v: !v) -> !p {
  %go = "tf.Go"() : () -> !p
  return %go : !p
}

func.func private @body(%v: !v) -> !v {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %1 = "tf.Neg"(%0) : (!t) -> !t
  "tf.AssignVariableOp"(%v, %1) : (!v, !t) -> ()
  return %v : !v
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

// CHECK-LABEL: func @shared_branch_is_copied
// CHECK: "tf.If"{{.*}}else_branch = @then_lifted{{.*}} (tensor<i1>, tensor<f32>) -> tensor<f32>
// CHECK: func private @then_lifted(%arg0: tensor<f32>)
func.func @shared_branch_is_copied(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    %r = "tf.If"(%p, %v, %w) {then_branch = @then, else_branch = @then, is_stateless = false} : (!p, !v, !v) -> !v
    tf_device.return
  }) : () -> ()
  return
}

func.func private @then(%v: !v, %w: !v) -> !v {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %1 = "tf.Neg"(%0) : (!t) -> !t
  "tf.AssignVariableOp"(%v, %1) : (!v, !t) -> ()
  return %v : !v
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

// CHECK-LABEL: func @call
// CHECK: "tf.PartitionedCall"{{.*}}@f_resource_lifted
// CHECK: func @f(%arg0: tensor<!tf_type.resource
// CHECK: func private @f_resource_lifted(%arg0: tensor<f32>) -> tensor<f32>
func.func @call(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    "tf.PartitionedCall"(%v) {f = @f} : (!v) -> ()
    tf_device.return
  }) : () -> ()
  return
}

func.func @f(%v: !v) {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  %1 = "tf.Neg"(%0) : (!t) -> !t
  "tf.AssignVariableOp"(%v, %1) : (!v, !t) -> ()
  return
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @outside_clusters
// CHECK-NEXT: "tf.Identity"
func.func @outside_clusters(%v: !v) {
  %0 = "tf.Identity"(%v) : (!v) -> !v
  return
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

func.func @write_in_condition(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    // expected-error @below {{found resource write in loop condition.}}
    %r = "tf.WhileRegion"(%v) ({
    ^bb0(%a: !v):
      "tf.AssignVariableOp"(%a, %x) : (!v, !t) -> ()
      "tf.Yield"(%p) : (!p) -> ()
    }, {
    ^bb0(%a: !v):
      "tf.Yield"(%a) : (!v) -> ()
    }) {is_stateless = false} : (!v) -> !v
    tf_device.return
  }) : () -> ()
  return
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

func.func @loop_swaps_handles(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    // expected-error @below {{Result #0 is not tied to arg #0 of the body}}
    %r = "tf.WhileRegion"(%v) ({
    ^bb0(%a: !v):
      "tf.Yield"(%p) : (!p) -> ()
    }, {
    ^bb0(%a: !v):
      "tf.Yield"(%w) : (!v) -> ()
    }) {is_stateless = false} : (!v) -> !v
    tf_device.return
  }) : () -> ()
  return
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

func.func @ambiguous_capture(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    // expected-error @below {{Result #0 not tied to the same capture across all regions}}
    %r = "tf.IfRegion"(%p) ({
      "tf.Yield"(%v) : (!v) -> ()
    }, {
      "tf.Yield"(%w) : (!v) -> ()
    }) {is_stateless = false} : (!p) -> !v
    tf_device.return
  }) : () -> ()
  return
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

func.func @ambiguous_argument(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    // expected-error @below {{result #0 is not tied to the same argument across all branches}}
    %r = "tf.If"(%p, %v, %w) {then_branch = @then, else_branch = @else, is_stateless = false} : (!p, !v, !v) -> !v
    tf_device.return
  }) : () -> ()
  return
}

func.func private @then(%v: !v, %w: !v) -> !v {
  return %v : !v
}

func.func private @else(%v: !v, %w: !v) -> !v {
  return %w : !v
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

func.func @body_makes_a_handle(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    // expected-error @below {{result #0 not tied to function argument for branch @body}}
    %r = "tf.While"(%v) {cond = @cond, body = @body, is_stateless = false} : (!v) -> !v
    tf_device.return
  }) : () -> ()
  return
}

func.func private @cond(%v: !v) -> !p {
  %go = "tf.Go"() : () -> !p
  return %go : !p
}

func.func private @body(%v: !v) -> !v {
  %0 = "tf.Handle"() : () -> !v
  return %0 : !v
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

func.func @callee_makes_a_handle(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    %r = "tf.PartitionedCall"(%v) {f = @f} : (!v) -> !v
    tf_device.return
  }) : () -> ()
  return
}

// expected-error @below {{unsupported function call: resource return value does not alias an input.}}
func.func @f(%v: !v) -> !v {
  %0 = "tf.Handle"() : () -> !v
  return %0 : !v
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

func.func @recursion(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    "tf.PartitionedCall"(%v) {f = @f} : (!v) -> ()
    tf_device.return
  }) : () -> ()
  return
}

func.func @f(%v: !v) {
  // expected-error @below {{reaches @f recursively}}
  "tf.PartitionedCall"(%v) {f = @f} : (!v) -> ()
  return
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>
!p = tensor<i1>

func.func @declaration(%v: !v, %w: !v, %x: !t, %p: !p) {
  "tf_device.cluster"() ({
    // expected-error @below {{needs a body of one block in @f, which has 0}}
    "tf.PartitionedCall"(%v) {f = @f} : (!v) -> ()
    tf_device.return
  }) : () -> ()
  return
}

func.func private @f(!v)

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>

func.func @handle_escapes() -> !v {
  // expected-error @below {{result #0 is a resource that is created inside it}}
  %0 = "tf_device.cluster"() ({
    %1 = "tf.Handle"() : () -> !v
    tf_device.return %1 : !v
  }) : () -> !v
  return %0 : !v
}

// -----

!t = tensor<f32>
!v = tensor<!tf_type.resource<tensor<f32>>>

// CHECK-LABEL: func @two_loops_share_a_nested_one
// CHECK: "tf.ReadVariableOp"
// CHECK: %[[FIRST:.*]] = "tf.While"
// CHECK-NEXT: "tf.While"(%[[FIRST]])
// CHECK: "tf.AssignVariableOp"
// CHECK-NOT: VariableOp
func.func @two_loops_share_a_nested_one(%v: !v) {
  "tf_device.cluster"() ({
    %0 = "tf.While"(%v) {body = @outer, cond = @goes_on, is_stateless = false} : (!v) -> !v
    %1 = "tf.While"(%v) {body = @outer, cond = @goes_on, is_stateless = false} : (!v) -> !v
    tf_device.return
  }) : () -> ()
  return
}
func.func private @outer(%v: !v) -> !v {
  %0 = "tf.While"(%v) {body = @inner, cond = @inner_goes_on, is_stateless = false} : (!v) -> !v
  return %0 : !v
}
func.func private @inner(%v: !v) -> !v {
  %0 = "tf.Const"() {value = dense<0.0> : !t} : () -> !t
  "tf.AssignVariableOp"(%v, %0) : (!v, !t) -> ()
  return %v : !v
}
func.func private @goes_on(%v: !v) -> !t {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  return %0 : !t
}
func.func private @inner_goes_on(%v: !v) -> !t {
  %0 = "tf.ReadVariableOp"(%v) : (!v) -> !t
  return %0 : !t
}

// -----

!v = tensor<!tf_type.resource<tensor<f32>>>

func.func @callee_never_returns(%v: !v) {
  "tf_device.cluster"() ({
    // expected-error @below {{needs @f to end in a return}}
    %0 = "tf.PartitionedCall"(%v) {f = @f} : (!v) -> !v
    tf_device.return
  }) : () -> ()
  return
}
func.func private @f(%v: !v) -> !v {
  "tf.Stop"() : () -> ()
}
