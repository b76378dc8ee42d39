// Graphs, islands and the control flow between them.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @foreign_op() {
  tf_executor.graph {
    // expected-error @below {{'tf.NoOp' op unallowed inside a tf_executor.graph region}}
    "tf.NoOp"() : () -> ()
  }
  return
}

// -----

func.func @nested_graph() {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.graph' op unallowed directly inside another tf_executor.graph}}
    tf_executor.graph {
    }
  }
  return
}

// -----

func.func @graph_without_fetch() {
  "tf_executor.graph"() ({
    // expected-error @below {{'tf_executor.ControlTrigger' op invalid tf_executor.graph terminator, fetch expected}}
    %0 = tf_executor.ControlTrigger
  }) : () -> ()
  return
}

// -----

func.func @fetches_too_few() {
  %0 = "tf_executor.graph"() ({
    // expected-error @below {{'tf_executor.fetch' op does not have enough operands to cover the graph returned values}}
    tf_executor.fetch
  }) : () -> tensor<f32>
  return
}

// -----

func.func @fetches_control(%c: !tf_executor.control) {
  %0 = "tf_executor.graph"() ({
    // expected-error @below {{'tf_executor.fetch' op operand #0 is a control type, can't be bound to a graph result}}
    tf_executor.fetch %c : !tf_executor.control
  }) : () -> tensor<f32>
  return
}

// -----

func.func @fetches_too_many(%x: tensor<f32>) {
  "tf_executor.graph"() ({
    // expected-error @below {{'tf_executor.fetch' op operand #0 does not have a graph results to bind}}
    tf_executor.fetch %x : tensor<f32>
  }) : () -> ()
  return
}

// -----

func.func @fetches_other_type(%x: tensor<f32>) {
  %0 = "tf_executor.graph"() ({
    // expected-error @below {{'tf_executor.fetch' op operand #0 type mismatch graph results ('tensor<2xf32>' != 'tensor<f32>')}}
    tf_executor.fetch %x : tensor<f32>
  }) : () -> tensor<2xf32>
  return
}

// -----

func.func @data_after_control(%x: tensor<f32>, %c: !tf_executor.control) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.Merge' op found non-control operand #2 after control operand}}
    // expected-error @below {{'tf_executor.Merge' op failed to verify that all control inputs must appear after any non-control input}}
    %0:3 = "tf_executor.Merge"(%x, %c, %x) : (tensor<f32>, !tf_executor.control, tensor<f32>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @island_argument() {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.island' op expects body without any arguments}}
    %0 = "tf_executor.island"() ({
    ^entry(%x: tensor<f32>):
      "tf.NoOp"() : () -> ()
      tf_executor.yield
    }) : () -> !tf_executor.control
  }
  return
}

// -----

func.func @island_waits_for_data(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.island' op operand #0 must be variadic of control, but got 'tensor<f32>'}}
    %0 = "tf_executor.island"(%x) ({
      "tf.NoOp"() : () -> ()
      tf_executor.yield
    }) : (tensor<f32>) -> !tf_executor.control
  }
  return
}

// -----

func.func @island_without_yield() {
  tf_executor.graph {
    %0 = "tf_executor.island"() ({
      // expected-error @below {{'tf.NoOp' op invalid tf_executor.island terminator, yield expected}}
      "tf.NoOp"() : () -> ()
    }) : () -> !tf_executor.control
  }
  return
}

// -----

func.func @yields_too_many() {
  tf_executor.graph {
    %0 = "tf_executor.island"() ({
      %1 = "tf.Source"() : () -> tensor<f32>
      // expected-error @below {{'tf_executor.yield' op has 1 operand, but island returns 0}}
      tf_executor.yield %1 : tensor<f32>
    }) : () -> !tf_executor.control
  }
  return
}

// -----

func.func @yields_other_type() {
  tf_executor.graph {
    %0:2 = "tf_executor.island"() ({
      %1 = "tf.Source"() : () -> tensor<f32>
      // expected-error @below {{'tf_executor.yield' op operand #0 type mismatch island results}}
      tf_executor.yield %1 : tensor<f32>
    }) : () -> (tensor<2xf32>, !tf_executor.control)
  }
  return
}

// -----

func.func @yields_control() {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.yield' op unexpected control type for operand #0}}
    %0:2 = tf_executor.island wraps "tf.Source"() : () -> !tf_executor.control
  }
  return
}

// -----

func.func @wraps_invalid_op(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @below {{requires all operands and results to have compatible element types}}
    %0:2 = tf_executor.island wraps "tf.Identity"(%x) : (tensor<f32>) -> tensor<i32>
  }
  return
}

// -----

func.func @switch_output(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.Switch' op failed to verify that data operand must be broadcastable to false result}}
    %0:3 = tf_executor.Switch %x, %p : (tensor<f32>, tensor<i1>) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @enter_output(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.Enter' op failed to verify that data operand must be broadcastable to result}}
    %0:2 = tf_executor.Enter %x frame "loop" : (tensor<f32>) -> (tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @switch_n_count(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor._SwitchN' op expect `num_outs` (3) results but got 1}}
    %0:2 = "tf_executor._SwitchN"(%x, %i) {num_outs = 3} : (tensor<f32>, tensor<i32>) -> (tensor<f32>, !tf_executor.control)
  }
  return
}

// -----

func.func @switch_n_scalar(%x: f32, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor._SwitchN' op expects data operand to have tensor type but got 'f32'}}
    %0:2 = tf_executor._SwitchN %x, %i of 1 : f32
  }
  return
}

// -----

func.func @switch_n_output(%x: tensor<f32>, %i: tensor<i32>) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor._SwitchN' op expects data operand to be broadcastable with all output types but got 'tensor<f32>' vs 'tensor<i32>'}}
    %0:2 = "tf_executor._SwitchN"(%x, %i) {num_outs = 1} : (tensor<f32>, tensor<i32>) -> (tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @merge_of_nothing() {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.Merge' op expects at least one operand}}
    %0:3 = "tf_executor.Merge"() : () -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @merge_of_controls(%c: !tf_executor.control) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.Merge' op expects a non-control input}}
    %0:3 = "tf_executor.Merge"(%c) : (!tf_executor.control) -> (tensor<f32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @merge_makes_a_ref(%x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.Merge' op expects same operand and output element type but got 'tensor<f32>' vs 'tensor<!tf_type.f32ref>'}}
    %0:3 = "tf_executor.Merge"(%x) : (tensor<f32>) -> (tensor<!tf_type.f32ref>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @merge_shapes(%x: tensor<2xf32>) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.Merge' op expects all operands to be broadcastable with output type but got 'tensor<2xf32>' vs 'tensor<3xf32>'}}
    %0:3 = "tf_executor.Merge"(%x) : (tensor<2xf32>) -> (tensor<3xf32>, tensor<i32>, !tf_executor.control)
  }
  return
}

// -----

func.func @source_without_sink() {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.NextIteration.Source' op expects a single user for produced token}}
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
  }
  return
}

// -----

func.func @token_goes_astray() {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.NextIteration.Source' op token should be consumed by a sink op}}
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
    %1 = tf_executor.island wraps "tf.Sink"(%0#1) : (!tf_executor.token) -> ()
  }
  return
}

// -----

func.func @token_is_an_argument(%t: !tf_executor.token, %x: tensor<f32>) {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.NextIteration.Sink' op expects a token directly produced by a tf_executor.NextIteration.Source op:}}
    tf_executor.NextIteration.Sink[%t] %x : tensor<f32>
  }
  return
}

// -----

func.func @token_from_an_island(%x: tensor<f32>) {
  tf_executor.graph {
    %0:2 = tf_executor.island wraps "tf.Source"() : () -> !tf_executor.token
    // expected-error @below {{'tf_executor.NextIteration.Sink' op expects a token produced by a tf_executor.NextIteration.Source op:}}
    tf_executor.NextIteration.Sink[%0#0] %x : tensor<f32>
  }
  return
}

// -----

func.func @sink_type(%x: tensor<2xf32>) {
  tf_executor.graph {
    %0:3 = tf_executor.NextIteration.Source : tensor<f32>
    // expected-error @below {{'tf_executor.NextIteration.Sink' op input type 'tensor<2xf32>' mismatch the tf_executor.NextIteration.Source output type: 'tensor<f32>'}}
    tf_executor.NextIteration.Sink[%0#1] %x : tensor<2xf32>
  }
  return
}
