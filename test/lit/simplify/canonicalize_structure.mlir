// RUN: tfopt %s -canonicalize=test-convergence -split-input-file | FileCheck %s

!t = tensor<f32>
!text = tensor<!tf_type.string>

// CHECK-LABEL: func @idle_islands_go_and_the_graph_dissolves
// CHECK-NEXT: %[[SIN:.*]] = "tf.Sin"
// CHECK-NEXT: return %[[SIN]]
func.func @idle_islands_go_and_the_graph_dissolves(%x: !t) -> !t {
  %0 = tf_executor.graph {
    %idle = tf_executor.island wraps "tf.NoOp"() : () -> ()
    %trigger = tf_executor.ControlTrigger %idle
    %same, %unused = tf_executor.island {
      tf_executor.yield %x : !t
    }
    %sin, %done = tf_executor.island(%idle, %trigger) wraps "tf.Sin"(%same) : (!t) -> !t
    %relay = tf_executor.island(%done) {
      tf_executor.yield
    }
    tf_executor.fetch %sin, %relay, %idle : !t, !tf_executor.control, !tf_executor.control
  }
  return %0 : !t
}

// CHECK-LABEL: func @empty_islands_that_order_things_stay
// CHECK-NEXT: tf_executor.graph
// CHECK-COUNT-4: tf_executor.island
func.func @empty_islands_that_order_things_stay(%x: !t) -> !t {
  %0 = tf_executor.graph {
    %a = tf_executor.island wraps "tf.First"() : () -> ()
    %b = tf_executor.island wraps "tf.Second"() : () -> ()
    %both = tf_executor.island(%a, %b) {
      tf_executor.yield
    }
    %late, %c = tf_executor.island(%both) {
      tf_executor.yield %x : !t
    }
    tf_executor.fetch %late : !t
  }
  return %0 : !t
}

// CHECK-LABEL: func @empty_graph_and_launch
// CHECK-NEXT: return
func.func @empty_graph_and_launch(%x: !t) -> !t {
  %0 = tf_executor.graph {
    tf_executor.fetch %x : !t
  }
  %1 = "tf_device.launch"() ({
    tf_device.return %0 : !t
  }) {device = "d"} : () -> !t
  return %1 : !t
}

// CHECK-LABEL: func @cluster_sheds_strings_that_are_not_assigned
// CHECK-SAME: %[[S:[^ ]*]]: tensor<!tf_type.string>
// CHECK-NEXT: %[[C:.*]]:2 = "tf_device.cluster"
// CHECK: "tf.AssignVariableOp"(%{{.*}}, %[[C]]#1)
// CHECK-NEXT: return %[[S]], %[[C]]#0
func.func @cluster_sheds_strings_that_are_not_assigned(%x: !t, %s: !text, %v: tensor<!tf_type.resource>) -> (!text, !t) {
  %0:3 = "tf_device.cluster"() ({
    tf_device.return %s, %x, %s : !text, !t, !text
  }) : () -> (!text, !t, !text)
  "tf.AssignVariableOp"(%v, %0#2) : (tensor<!tf_type.resource>, !text) -> ()
  return %0#0, %0#1 : !text, !t
}

// -----

// CHECK-LABEL: module @one_initializer_works
// CHECK-NEXT: initializers = [@works]
// CHECK-NEXT: func @works
// CHECK-NOT: func @idle
module @one_initializer_works attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@idle, @works]} : () -> ()
  func.func @works() attributes {tf_saved_model.exported_names = ["works"]} {
    "tf.Work"() : () -> ()
    return
  }
  func.func @idle() attributes {tf_saved_model.exported_names = ["idle"]} {
    "tf.NoOp"() : () -> ()
    return
  }
}

// -----

// CHECK-LABEL: module @no_initializer_works
// CHECK-NEXT: {{^}}}
module @no_initializer_works attributes {tf_saved_model.semantics} {
  "tf_saved_model.session_initializer"() {initializers = [@idle]} : () -> ()
  func.func @idle() attributes {tf_saved_model.exported_names = ["idle"]} {
    return
  }
}
