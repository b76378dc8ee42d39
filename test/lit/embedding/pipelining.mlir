// RUN: tfopt %s -tf-embedding-pipelining -split-input-file | FileCheck %s

// CHECK-LABEL: func @train
// CHECK: [StartStep0] Auto-pipelining requires at least two steps.
// CHECK: f = @start_step_0
// CHECK: f = @start_step_1
// CHECK: "tf.While"({{.*}}) <{body = @new_while_body, cond = @new_while_cond
// CHECK: f = @finish_step_nm2
// CHECK: f = @finish_step_nm1
// CHECK-NOT: func private @step
// CHECK: func private @non_tpu
// CHECK-NOT: func private @sc_forward
// CHECK-LABEL: func private @start_step_0
// CHECK: %[[ID:.*]] = "tf.GlobalIterId"
// CHECK-NEXT: %[[OFFSET:.*]] = "tf.Const"() <{value = dense<-2>
// CHECK-NEXT: "tf.AddV2"(%[[ID]], %[[OFFSET]])
// CHECK-LABEL: func private @start_step_1
// CHECK: "tf.Neg"
// CHECK-NOT: tf.Abs
// CHECK-LABEL: func private @new_while_body
// CHECK-NEXT: "tf.TPUReplicateMetadata"(){{.*}} "new_while_body_repl_info"
// CHECK-NOT: TPUReplicateMetadata
// CHECK: tf.Sin
// CHECK: tf.Abs
// CHECK: f = @non_tpu
// CHECK: tf.Neg
// CHECK: f = @cond
// CHECK-LABEL: func private @finish_step_nm1
// CHECK: %[[DENSE:.*]] = "tf.Abs"
// CHECK: "tf.Sin"(%[[DENSE]])
module {
  func.func @train(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) {
    %r:3 = "tf.While"(%i, %x, %v) {cond = @cond, body = @step, is_stateless = false} : (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>)
    return
  }

  func.func private @cond(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<i1> {
    %p = "tf.Cast"(%i) : (tensor<i32>) -> tensor<i1>
    return %p : tensor<i1>
  }

  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %id = "tf.GlobalIterId"() {_replication_info = "g"} : () -> tensor<i64>
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %update = "tf.Sin"(%dense) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

// CHECK-LABEL: func private @step
// CHECK: _embedding_pipelining = "forward"
// CHECK: _embedding_pipelining = "backward_sequential"
module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %update = "tf.Sin"(%dense) {_embedding_pipelining = "backward_sequential", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

// CHECK-LABEL: func @asserts_on_a_condition_that_is_a_number
// CHECK: %[[NUMBER:[0-9]+]] = {{.*}} f = @cond
// CHECK: %[[TRUTH:.*]] = "tf.ToBool"(%[[NUMBER]])
// CHECK: "tf.Assert"(%[[TRUTH]],
func.func @asserts_on_a_condition_that_is_a_number(%i: tensor<i32>) {
  %r = "tf.While"(%i) {cond = @cond, body = @step, is_stateless = false} : (tensor<i32>) -> tensor<i32>
  return
}

func.func private @cond(%i: tensor<i32>) -> tensor<i32> {
  return %i : tensor<i32>
}

func.func private @step(%i: tensor<i32>) -> tensor<i32> {
  "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 1} : () -> ()
  %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
  %found = "tf.Abs"(%i) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<i32>) -> tensor<i32>
  return %next : tensor<i32>
}
