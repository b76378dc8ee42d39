// RUN: tfopt %s -tf-embedding-sequencing -split-input-file -verify-diagnostics

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    // expected-error @below {{unknown _embedding_pipelining attribute value sideways.}}
    %a = "tf.Neg"(%x) {_embedding_pipelining = "sideways", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    // expected-error @below {{embedding backwards pass op with no forwards pass ops.}}
    %a = "tf.Neg"(%x) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    "tf_device.launch"() ({
      // expected-error @below {{embedding ops in two different regions}}
      %a = "tf.Neg"(%x) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
      tf_device.return
    }) {device = "D"} : () -> ()
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    "tf_device.launch"() ({
      // expected-error @below {{must be directly in a function}}
      %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
      tf_device.return
    }) {device = "D"} : () -> ()
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    // expected-error @below {{different replication info "g" vs "h"}}
    %a = "tf.Neg"(%x) {_embedding_pipelining = "backward", _replication_info = "h"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  // expected-error @below {{number of tf.TPUReplicateMetadata in loop body is not 1}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  // expected-error @below {{number of tf.TPUReplicateMetadata in loop body is not 1}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  // expected-error @below {{number of tf.TPUCompilationResult in loop body is not 1}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    // expected-error @below {{is not part of the replication region "g" vs "h"}}
    "tf.TPUReplicateMetadata"() {_replication_info = "h", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    // expected-error @below {{must be unused}}
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %t = "tf.Identity"(%status) : (tensor<!tf_type.string>) -> tensor<!tf_type.string>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    // expected-error @below {{'num_replicas' must be from 1}}
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 0} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    // expected-error @below {{the forwards pass depends on it}}
    %in = "tf.Neg"(%x) {_embedding_pipelining = "backward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    // expected-error @below {{unexpected variable input, not packed}}
    %h = "tf.TPUReplicatedInput"(%v) {is_packed = false} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
    %in = "tf.ReadVariableOp"(%h) {_replication_info = "g"} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    // expected-error @below {{unexpected multiple TPUReplicatedInputOp}}
    %h = "tf.TPUReplicatedInput"(%v) {is_packed = true} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
    %g = "tf.TPUReplicatedInput"(%v) {is_packed = true} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
    %in = "tf.ReadVariableOp"(%h) {_replication_info = "g"} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  // expected-error @below {{resource input 2 is used both in the forwards and not forward passes dataset}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.ReadVariableOp"(%v) : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  // expected-error @below {{resource input 2 is used both as a varible and not a variable}}
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %h = "tf.TPUReplicatedInput"(%v) {is_packed = true} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
    "tf.AssignVariableOp"(%v, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %h = "tf.TPUReplicatedInput"(%v) {is_packed = true} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<!tf_type.resource<tensor<f32>>>
    %in = "tf.ReadVariableOp"(%h) {_replication_info = "g"} : (tensor<!tf_type.resource<tensor<f32>>>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    // expected-error @below {{unexpected user of output of TPUReplicatedInputOp}}
    "tf.AssignAddVariableOp"(%h, %x) : (tensor<!tf_type.resource<tensor<f32>>>, tensor<f32>) -> ()
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.TPUAnnotateTensorsWithDynamicShape"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    // expected-error @below {{expect all dynamic inputs consumed by backwards pass.}}
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    return %next, %x, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}

// -----

module {
  func.func private @step(%i: tensor<i32>, %x: tensor<f32>, %v: tensor<!tf_type.resource<tensor<f32>>>) -> (tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>) {
    "tf.TPUReplicateMetadata"() {_replication_info = "g", num_replicas = 2} : () -> ()
    %status = "tf.TPUCompilationResult"() {_tpu_compilation_status = "g"} : () -> tensor<!tf_type.string>
    %next = "tf.Neg"(%i) : (tensor<i32>) -> tensor<i32>
    %in = "tf.TPUReplicatedInput"(%x) {is_packed = true} : (tensor<f32>) -> tensor<f32>
    %found = "tf.Neg"(%in) {_embedding_pipelining = "forward", _replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %dense = "tf.Abs"(%found) {_replication_info = "g"} : (tensor<f32>) -> tensor<f32>
    %other = "tf.Neg"(%x) : (tensor<f32>) -> tensor<f32>
    // expected-error @below {{non TPU ops do not divide state into two pieces.}}
    return %next, %dense, %v : tensor<i32>, tensor<f32>, tensor<!tf_type.resource<tensor<f32>>>
  }
}
