// RUN: tfopt %s -tf-test-side-effect-analysis 2>&1 >/dev/null | grep remark: | grep -v ID: \
// RUN:   | FileCheck %s --implicit-check-not=remark:

!var = tensor<!tf_type.resource<tensor<f32>>>

func.func @reads_do_not_wait_for_reads(%a: !var, %b: !var) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Successors: {2}
  %0 = "tf.ReadVariableOp"(%a) : (!var) -> tensor<f32>
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Successors: {2}
  %1 = "tf.ReadVariableOp"(%a) : (!var) -> tensor<f32>
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Predecessors: {0,1}
  "tf.AssignVariableOp"(%a, %0) : (!var, tensor<f32>) -> ()
  "tf.AssignVariableOp"(%b, %1) : (!var, tensor<f32>) -> ()
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Sinks: {2,3}
  return
}

func.func @an_unknown_op_orders_all_but_channels(%a: !var, %x: tensor<f32>) {
  "tf.XlaSendToHost"(%x) {key = "k"} : (tensor<f32>) -> ()
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Successors: {2}
  %0 = "tf.ReadVariableOp"(%a) : (!var) -> tensor<f32>
  // CHECK: :[[@LINE+2]]:{{.*}} remark: Predecessors: {1}
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Successors: {3}
  "tf.Anything"() : () -> ()
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Predecessors: {2}
  %1 = "tf.ReadVariableOp"(%a) : (!var) -> tensor<f32>
  "tf.Anything"() {is_stateless = true} : () -> ()
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Sinks: {0,3}
  return
}

func.func @calls_count_unless_pure(%x: tensor<f32>) {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Successors: {2}
  func.call @shuffles(%x) : (tensor<f32>) -> ()
  func.call @pure() : () -> ()
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Predecessors: {0}
  %0 = "tf.RandomShuffle"(%x) : (tensor<f32>) -> tensor<f32>
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Sinks: {2}
  return
}

func.func @shuffles(%x: tensor<f32>) {
  %0 = "tf.RandomShuffle"(%x) : (tensor<f32>) -> tensor<f32>
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Sinks: {0}
  return
}

func.func @pure() {
  func.call @pure() : () -> ()
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Sinks: {}
  return
}

// Neither function of the cycle is pure, though only one has an effect of its own.
func.func @ping() {
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Successors: {1}
  func.call @pong() : () -> ()
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Predecessors: {0}
  "tf.Anything"() : () -> ()
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Sinks: {1}
  return
}

func.func @pong() {
  func.call @ping() : () -> ()
  // CHECK: :[[@LINE+1]]:{{.*}} remark: Sinks: {0}
  return
}
