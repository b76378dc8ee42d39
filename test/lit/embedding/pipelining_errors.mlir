// RUN: tfopt %s -tf-embedding-pipelining -split-input-file -verify-diagnostics

module {
  // expected-error @below {{unable to find while body user.}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %update = "tf.Sin"(%dense) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func @train(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) {
    %r:3 = "tf.While"(%i, %x, %v) {cond = @cond, body = @step, is_stateless = false} : (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>)
    // expected-error @below {{multiple users of function.}}
    %s:3 = "tf.While"(%i, %x, %v) {cond = @cond, body = @step, is_stateless = false} : (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>)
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
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %update = "tf.Sin"(%dense) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func @train(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) {
    // expected-error @below {{non while use of function.}}
    %r:3 = call @step(%i, %x, %v) : (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>)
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
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %update = "tf.Sin"(%dense) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func @train(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) {
    %r:3 = "tf.While"(%i, %x, %v) {cond = @cond, body = @step, is_stateless = false} : (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>)
    return
  }

  func.func private @cond(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<i1> {
    %p = "tf.Cast"(%i) : (tensor<i32>) -> tensor<i1>
    return %p : tensor<i1>
  }

  // expected-error @below {{Unexpected loop carried variable dependency on sc_forward}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %update = "tf.Sin"(%dense) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %found, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func @train(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) {
    %r:3 = "tf.While"(%i, %x, %v) {cond = @cond, body = @step, is_stateless = false} : (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>)
    return
  }

  func.func private @cond(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> tensor<i1> {
    %p = "tf.Cast"(%i) : (tensor<i32>) -> tensor<i1>
    return %p : tensor<i1>
  }

  // expected-error @below {{Unexpected loop carried variable dependency on sc_}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %update = "tf.Sin"(%dense) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %update, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

// expected-error @below {{Unknown op source for operand}}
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
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %host = "tf.Cast"(%next) : (tensor<i32>) -> tensor<f32>
    %update = "tf.Sub"(%dense, %host) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>, tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

func.func @train(%x: tensor<i32>, %y: tensor<i32>) {
  %r:2 = "tf.While"(%x, %y) {cond = @cond, body = @step, is_stateless = false} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return
}

func.func private @cond(%x: tensor<i32>, %y: tensor<i32>) -> tensor<i32> {
  return %x : tensor<i32>
}

// expected-error @below {{passes argument 0, which changes, on as another}}
func.func private @step(%x: tensor<i32>, %y: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 1} : () -> ()
  %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
  %next = "tf.Neg"(%x) : (tensor<i32>) -> tensor<i32>
  %found = "tf.Abs"(%x) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<i32>) -> tensor<i32>
  return %next, %x : tensor<i32>, tensor<i32>
}

// -----

func.func @train(%x: tensor<i32>, %y: tensor<i32>) {
  // expected-error @below {{Found multiple TPUReplicatedInput ops but only expected 1.}}
  %r:2 = "tf.While"(%x, %y) {cond = @cond, body = @step, is_stateless = false} : (tensor<i32>, tensor<i32>) -> (tensor<i32>, tensor<i32>)
  return
}

func.func private @cond(%x: tensor<i32>, %y: tensor<i32>) -> tensor<i32> {
  return %x : tensor<i32>
}

func.func private @step(%x: tensor<i32>, %y: tensor<i32>) -> (tensor<i32>, tensor<i32>) {
  "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 1} : () -> ()
  %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
  %next = "tf.Neg"(%x) : (tensor<i32>) -> tensor<i32>
  %found = "tf.Abs"(%x) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<i32>) -> tensor<i32>
  %out = "tf.TPUReplicatedOutput"(%found) : (tensor<i32>) -> tensor<i32>
  %a = "tf.TPUReplicatedInput"(%out) : (tensor<i32>) -> tensor<i32>
  %b = "tf.TPUReplicatedInput"(%out) : (tensor<i32>) -> tensor<i32>
  return %next, %y : tensor<i32>, tensor<i32>
}
