// RUN: tfopt %s -canonicalize=test-convergence | FileCheck %s

!t = tensor<2xf32>
!u = tensor<*xf32>
!flag = tensor<i1>

func.func private @first(%x: !t) -> !t {
  return %x : !t
}
func.func private @second(%x: !t) -> !t {
  return %x : !t
}

// CHECK-LABEL: func @known_branches_become_calls
// CHECK-NEXT: "tf.StatefulPartitionedCall"({{.*}} f = @second}> {device = "d"}
// CHECK-NEXT: "tf.PartitionedCall"({{.*}} f = @second}>
// CHECK-NEXT: "tf.If"({{.*}}then_branch = @first}> :
func.func @known_branches_become_calls(%x: !t, %p: !flag) -> !t {
  %no = "tf.Const"() {value = dense<false> : !flag} : () -> !flag
  %far = "tf.Const"() {value = dense<-2> : tensor<i32>} : () -> tensor<i32>
  %0 = "tf.If"(%no, %x) {then_branch = @first, else_branch = @second, is_stateless = false, device = "d"} : (!flag, !t) -> !t
  %1 = "tf.Case"(%far, %0) {branches = [@first, @second], is_stateless = false} : (tensor<i32>, !t) -> !t
  %2 = "tf.If"(%p, %1) {then_branch = @first, else_branch = @second, is_stateless = true, output_shapes = []} : (!flag, !t) -> !t
  return %2 : !t
}

// CHECK-LABEL: func @known_region_takes_the_place_of_the_op
// CHECK-NEXT: %[[COS:.*]] = "tf.Cos"
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"(%[[COS]]) <{Truncate = false}>
// CHECK-NEXT: return %[[CAST]]
func.func @known_region_takes_the_place_of_the_op(%x: !t) -> !u {
  %no = "tf.Const"() {value = dense<false> : !flag} : () -> !flag
  %0 = "tf.IfRegion"(%no) ({
    %a = "tf.Sin"(%x) : (!t) -> !t
    "tf.Yield"(%a) : (!t) -> ()
  }, {
    %b = "tf.Cos"(%x) : (!t) -> !t
    "tf.Yield"(%b) : (!t) -> ()
  }) {is_stateless = true} : (!flag) -> !u
  return %0 : !u
}

// CHECK-LABEL: func @outer_results_go_only_if_all_agree
// CHECK-SAME: (%[[X:[^:]*]]:
// CHECK-NEXT: %[[ONE:.*]] = "tf.IfRegion"
// CHECK: %[[TWO:.*]]:2 = "tf.IfRegion"
// CHECK: return %[[X]], %[[ONE]], %[[TWO]]#0
func.func @outer_results_go_only_if_all_agree(%x: !t, %y: !t, %p: !flag) -> (!t, !t, !t) {
  %0:2 = "tf.IfRegion"(%p) ({
    %a = "tf.Sin"(%x) : (!t) -> !t
    "tf.Yield"(%x, %a) : (!t, !t) -> ()
  }, {
    "tf.Yield"(%x, %y) : (!t, !t) -> ()
  }) {is_stateless = true} : (!flag) -> (!t, !t)
  %1:2 = "tf.IfRegion"(%p) ({
    "tf.Yield"(%x, %x) : (!t, !t) -> ()
  }, {
    "tf.Yield"(%x, %y) : (!t, !t) -> ()
  }) {is_stateless = true} : (!flag) -> (!t, !t)
  return %0#0, %0#1, %1#0 : !t, !t, !t
}

// CHECK-LABEL: func @loop_stops_carrying_an_invariant
// CHECK-SAME: (%[[STEP:.*]]: tensor<2xf32>, %[[START:.*]]: tensor<*xf32>)
// CHECK-NEXT: %[[CAST:.*]] = "tf.Cast"(%[[START]])
// CHECK-NEXT: %[[LOOP:.*]] = "tf.WhileRegion"(%[[CAST]])
// CHECK: "tf.Test"(%[[STEP]], %
// CHECK: "tf.Sub"(%{{.*}}, %[[STEP]])
// CHECK: return %[[STEP]], %[[LOOP]]
func.func @loop_stops_carrying_an_invariant(%step: !t, %start: !u) -> (!t, !t) {
  %0:2 = "tf.WhileRegion"(%step, %start) ({
  ^bb0(%a: !t, %b: !t):
    %p = "tf.Test"(%a, %b) : (!t, !t) -> !flag
    "tf.Yield"(%p) : (!flag) -> ()
  }, {
  ^bb0(%a: !t, %b: !t):
    %next = "tf.Sub"(%b, %a) : (!t, !t) -> !t
    %same = "tf.Identity"(%a) : (!t) -> !t
    %both:2 = "tf.IdentityN"(%next, %same) : (!t, !t) -> (!t, !t)
    "tf.Yield"(%both#1, %both#0) : (!t, !t) -> ()
  }) {is_stateless = false} : (!t, !u) -> (!t, !t)
  return %0#0, %0#1 : !t, !t
}

// CHECK-LABEL: func @swapped_values_are_not_invariant
// CHECK-NEXT: :2 = "tf.WhileRegion"
func.func @swapped_values_are_not_invariant(%x: !t, %y: !t, %p: !flag) -> !t {
  %0:2 = "tf.WhileRegion"(%x, %y) ({
  ^bb0(%a: !t, %b: !t):
    "tf.Yield"(%p, %a, %b) : (!flag, !t, !t) -> ()
  }, {
  ^bb0(%a: !t, %b: !t):
    "tf.Yield"(%b, %a) : (!t, !t) -> ()
  }) {is_stateless = false} : (!t, !t) -> (!t, !t)
  return %0#0 : !t
}

// CHECK-LABEL: func @decided_branches_leave_one_block
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"
// CHECK-NEXT: return %[[SIN]]
// CHECK-NEXT: }
func.func @decided_branches_leave_one_block(%x: !t) -> !t {
  %yes = arith.constant true
  cf.assert %yes, "holds"
  cf.cond_br %yes, ^taken, ^end(%x : !t)
^taken:
  %0 = "tf.Sin"(%x) : (!t) -> !t
  cf.br ^end(%0 : !t)
^end(%r: !t):
  return %r : !t
}

// CHECK-LABEL: func @detour_and_dead_loop_value
// CHECK-NEXT: cf.br ^[[LOOP:bb[0-9]+]]{{$}}
// CHECK-NEXT: ^[[LOOP]]:
// CHECK-NEXT: "tf.Work"
// CHECK-NEXT: cf.cond_br %{{.*}}, ^[[LOOP]], ^bb
func.func @detour_and_dead_loop_value(%x: !t, %p: i1) {
  cf.br ^loop(%x : !t)
^loop(%a: !t):
  "tf.Work"() : () -> ()
  %b = "tf.Sin"(%a) : (!t) -> !t
  cf.cond_br %p, ^detour, ^end
^detour:
  cf.br ^loop(%b : !t)
^end:
  return
}
