// RUN: tfopt %s -tf-remove-identities | FileCheck %s
// RUN: tfopt %s -tf-remove-identities='explain keep=wanted gradients=keep' 2>&1 >/dev/null | FileCheck %s --check-prefix=WHY
// RUN: not tfopt %s -tf-remove-identities=keep=wantd 2>&1 | FileCheck %s --check-prefix=UNKNOWN

// UNKNOWN: keep names 'wantd', but there is no such node{{.*}}wanted

!t = tensor<f32>
!c = !tf_executor.control

// CHECK-LABEL: func private @plain_ops
// CHECK-NEXT: %[[SUM:.*]] = "tf.AddV2"(%arg0, %arg1)
// CHECK-NEXT: return %[[SUM]]
// WHY: kept wanted@plain_ops: keep names it
// WHY-NEXT: kept override@plain_ops: it has a custom gradient
func.func private @plain_ops(%x: !t {tf.device = "/device:CPU:0"}, %y: !t) -> !t {
  %0 = "tf.Identity"(%x) {device = "/cpu:0"} : (!t) -> tensor<*xf32> loc("wanted")
  %1 = "tf.IdentityN"(%y) {_gradient_op_type = "Custom"} : (!t) -> !t loc("override")
  %2 = "tf.AddV2"(%0, %1) : (tensor<*xf32>, !t) -> !t
  %3 = "tf.Identity"(%2) : (!t) -> !t
  return %3 : !t
}

// CHECK-LABEL: func @what_stays
// CHECK-COUNT-10: "tf.Identity"
// WHY-NEXT: it copies to the device /device:GPU:0
// WHY-NEXT: it has the attribute _XlaSharding
// WHY-NEXT: it reads a reference variable
// WHY-NEXT: it keeps an integer constant from folding into a cast
// WHY-NEXT: its type says more than its operand's
// WHY-NEXT: a user needs its exact type
// WHY-NEXT: kept anchor@what_stays: another node is colocated with it
// WHY-NEXT: it is colocated with another node than its input
// WHY-NEXT: it is alone in a tf_device.launch
// WHY-NEXT: it names an output
func.func @what_stays(%x: !t, %ref: tensor<!tf_type.f32ref>, %loose: tensor<*xf32>) -> !t {
  %0 = "tf.Identity"(%x) {device = "/device:GPU:0"} : (!t) -> !t
  %1 = "tf.Identity"(%x) {_XlaSharding = ""} : (!t) -> !t
  %2 = "tf.Identity"(%ref) : (tensor<!tf_type.f32ref>) -> !t
  %weights = "tf.Const"() {value = dense<1> : tensor<i8>} : () -> tensor<i8>
  %3 = "tf.Identity"(%weights) : (tensor<i8>) -> tensor<i8>
  %floats = "tf.Cast"(%3) : (tensor<i8>) -> !t
  %4 = "tf.Identity"(%loose) : (tensor<*xf32>) -> !t
  %5 = "tf.Identity"(%x) : (!t) -> tensor<*xf32>
  %exact = tensor.cast %5 : tensor<*xf32> to !t
  %6 = "tf.Identity"(%x) : (!t) -> !t loc("anchor")
  %7 = "tf.Identity"(%x) {_class = ["loc:@anchor"]} : (!t) -> !t
  %8 = "tf_device.launch"() ({
    %inner = "tf.Identity"(%x) : (!t) -> !t
    tf_device.return %inner : !t
  }) {device = "d"} : () -> !t
  %9 = "tf.Identity"(%x) : (!t) -> !t
  return %9 : !t
}

// CHECK-LABEL: func private @edges_move
// CHECK: %[[READY:.*]] = tf_executor.island wraps "tf.Prepare"
// CHECK-NEXT: %[[X:.*]], %[[MADE:.*]] = tf_executor.island wraps "tf.Make"
// CHECK-NEXT: tf_executor.island(%[[READY]]) wraps "tf.Neg"(%[[X]])
// CHECK-NEXT: tf_executor.island(%[[READY]], %[[MADE]]) wraps "tf.Work"
// CHECK-NEXT: tf_executor.island(%[[MADE]]) wraps "tf.Abs"(%arg0)
func.func private @edges_move(%y: !t) {
  tf_executor.graph {
    %ready = tf_executor.island wraps "tf.Prepare"() : () -> ()
    %x, %made = tf_executor.island wraps "tf.Make"() : () -> !t
    %a, %ca = tf_executor.island(%ready) wraps "tf.Identity"(%x) : (!t) -> !t
    %b, %cb = tf_executor.island wraps "tf.Identity"(%a) : (!t) -> !t
    %n, %cn = tf_executor.island wraps "tf.Neg"(%b) : (!t) -> !t
    %work = tf_executor.island(%cb) wraps "tf.Work"() : () -> ()
    %joined:2, %cj = tf_executor.island wraps "tf.IdentityN"(%x, %y) : (!t, !t) -> (!t, !t)
    %m, %cm = tf_executor.island wraps "tf.Abs"(%joined#1) : (!t) -> !t
    tf_executor.fetch
  }
  return
}

// CHECK-LABEL: func private @edges_that_cannot
// CHECK-COUNT-6: "tf.Identity"
// WHY-NEXT: others wait for it to learn that a branch is taken
// WHY-NEXT: it delays one input of a Merge
// WHY-NEXT: an argument has no control edge to take its place
// WHY-NEXT: it delays a result
// WHY-NEXT: it is a control output
// WHY-NEXT: it separates an Enter from a Merge
func.func private @edges_that_cannot(%x: !t, %p: tensor<i1>) -> !t {
  %0 = tf_executor.graph {
    %no, %yes, %cs = tf_executor.Switch %x, %p : !t
    %pivot, %taken = tf_executor.island wraps "tf.Identity"(%yes) : (!t) -> !t
    %late, %cl = tf_executor.island(%taken) wraps "tf.Identity"(%x) : (!t) -> !t
    %either, %index, %cm = tf_executor.Merge %no, %late : !t
    %copy, %copied = tf_executor.island wraps "tf.Identity"(%x) : (!t) -> !t
    %result, %cr = tf_executor.island(%copied) wraps "tf.Identity"(%either) : (!t) -> !t
    %last, %done = tf_executor.island wraps "tf.Identity"(%either) : (!t) -> !t
    %entered, %ce = tf_executor.Enter %x frame "loop" : !t
    %between, %cb = tf_executor.island wraps "tf.Identity"(%entered) : (!t) -> !t
    %merged, %which, %cw = tf_executor.Merge %between, %between : !t
    tf_executor.fetch %result, %done : !t, !c
  }
  return %0 : !t
}

// CHECK-LABEL: func @fetches_are_unknown
// CHECK: "tf.Identity"
// WHY-NEXT: it may be an output, since nothing uses it
// WHY-NEXT: tfopt: removed 4 of 23 identities; of those with a custom gradient, 0 went and 1 stayed
func.func @fetches_are_unknown(%x: !t) {
  tf_executor.graph {
    %0, %c = tf_executor.island wraps "tf.Identity"(%x) : (!t) -> !t
    tf_executor.fetch
  }
  return
}
