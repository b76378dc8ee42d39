// RUN: tfopt %s -split-input-file -verify-diagnostics -tf-functionalize-control-flow

func.func @both_live(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    // expected-error @below {{two inputs of this Merge can be live together}}
    %m:3 = tf_executor.Merge %s#1, %x : tensor<f32>
    tf_executor.fetch %m#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @two_predicates(%x: tensor<f32>, %p: tensor<i1>, %q: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    %t:3 = tf_executor.Switch %s#1, %q : tensor<f32>
    // expected-error @below {{differ in more than one predicate}}
    %m:3 = tf_executor.Merge %s#0, %t#1 : tensor<f32>
    tf_executor.fetch %m#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @missing_branch(%x: tensor<f32>, %i: tensor<i32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %s:4 = tf_executor._SwitchN %x, %i of 3 : tensor<f32>
    // expected-error @below {{exactly one input for each branch}}
    %m:3 = tf_executor.Merge %s#1, %s#2 : tensor<f32>
    tf_executor.fetch %m#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @dead_result(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    // expected-error @below {{it is fetched, but it may be dead}}
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    tf_executor.fetch %s#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @exit_of_no_loop(%x: tensor<f32>, %p: tensor<i1>) -> tensor<f32> {
  %result = tf_executor.graph {
    // expected-error @below {{no Enter leads to it}}
    %e:2 = tf_executor.Exit %x : tensor<f32>
    tf_executor.fetch %e#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @no_condition(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    // expected-error @below {{its frame has 0 LoopCond nodes}}
    %e:2 = tf_executor.Enter %x frame "loop" constant : tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

func.func @two_frames(%x: tensor<f32>, %y: tensor<f32>) {
  tf_executor.graph {
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %limit:2 = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<f32>
    %less:2 = tf_executor.island wraps "tf.Less"(%merge#0, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cond:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %s:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32>
    // expected-error @below {{its inputs come from different frames}}
    %new:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %y) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next#1] %new#0 : tensor<f32>
    %exit:2 = tf_executor.Exit %s#0 : tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

func.func @fetch_from_a_loop(%x: tensor<f32>, %y: tensor<f32>) -> tensor<f32> {
  %result = tf_executor.graph {
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %limit:2 = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<f32>
    %less:2 = tf_executor.island wraps "tf.Less"(%merge#0, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cond:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %s:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32>
    // expected-error @below {{it is fetched from inside a loop}}
    %new:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next#1] %new#0 : tensor<f32>
    %exit:2 = tf_executor.Exit %s#0 : tensor<f32>
    tf_executor.fetch %new#0 : tensor<f32>
  }
  return %result : tensor<f32>
}

// -----

func.func @enter_used_directly(%x: tensor<f32>, %y: tensor<f32>) {
  tf_executor.graph {
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %limit:2 = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<f32>
    %less:2 = tf_executor.island wraps "tf.Less"(%merge#0, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cond:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %s:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32>
    // expected-error @below {{only a loop's Merge may use}}
    %new:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %enter#0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next#1] %new#0 : tensor<f32>
    %exit:2 = tf_executor.Exit %s#0 : tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

func.func @endless(%x: tensor<f32>, %y: tensor<f32>) {
  tf_executor.graph {
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %limit:2 = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<f32>
    %less:2 = tf_executor.island wraps "tf.Less"(%merge#0, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cond:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %s:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32>
    %new:2 = tf_executor.island wraps "tf.Neg"(%merge#0) : (tensor<f32>) -> tensor<f32>
    // expected-error @below {{it must run exactly when its loop goes on}}
    tf_executor.NextIteration.Sink [%next#1] %new#0 : tensor<f32>
    %exit:2 = tf_executor.Exit %s#0 : tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

func.func @index_of_a_loop(%x: tensor<f32>, %y: tensor<f32>) {
  tf_executor.graph {
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %limit:2 = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    // expected-error @below {{the index of a loop's Merge is used}}
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<f32>
    %less:2 = tf_executor.island wraps "tf.Less"(%merge#0, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cond:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %s:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32>
    %new:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next#1] %new#0 : tensor<f32>
    %exit:2 = tf_executor.Exit %s#0 : tensor<f32>
    %i:2 = tf_executor.island wraps "tf.Neg"(%merge#1) : (tensor<i32>) -> tensor<i32>
    tf_executor.fetch
  }
  return
}

// -----

func.func @header_after_body(%x: tensor<f32>, %y: tensor<f32>) {
  tf_executor.graph {
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %limit:2 = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<f32>
    %less:2 = tf_executor.island wraps "tf.Less"(%merge#0, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cond:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %s:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32>
    %new:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next#1] %new#0 : tensor<f32>
    %exit:2 = tf_executor.Exit %s#0 : tensor<f32>
    %t = tf_executor.ControlTrigger %new#1
    // expected-error @below {{but waits for the body}}
    %late:2 = tf_executor.island(%t) wraps "tf.Neg"(%merge#0) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

func.func @needs_itself(%x: tensor<f32>, %y: tensor<f32>) {
  tf_executor.graph {
    // expected-error @below {{a loop needs its own result}}
    %enter:2 = tf_executor.Enter %x frame "loop" : tensor<f32>
    %limit:2 = tf_executor.Enter %y frame "loop" constant : tensor<f32>
    %next:3 = tf_executor.NextIteration.Source : tensor<f32>
    %merge:3 = tf_executor.Merge %enter#0, %next#0 : tensor<f32>
    %less:2 = tf_executor.island wraps "tf.Less"(%merge#0, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<i1>
    %cond:2 = tf_executor.LoopCond %less#0 : tensor<i1>
    %s:3 = tf_executor.Switch %merge#0, %cond#0 : tensor<f32>
    %new:2 = tf_executor.island wraps "tf.AddV2"(%s#1, %limit#0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    tf_executor.NextIteration.Sink [%next#1] %new#0 : tensor<f32>
    %exit:2 = tf_executor.Exit %s#0 : tensor<f32>
    %again:2 = tf_executor.Enter %exit#0 frame "loop" constant : tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

func.func @assigns_in_a_branch(%x: tensor<f32>, %p: tensor<i1>, %v: tensor<!tf_type.f32ref>) {
  tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    // expected-error @below {{it needs a reference}}
    %a:2 = tf_executor.island wraps "tf.Assign"(%v, %s#1) : (tensor<!tf_type.f32ref>, tensor<f32>) -> tensor<!tf_type.f32ref>
    tf_executor.fetch
  }
  return
}

// -----

func.func @placeholder_in_a_branch(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    // expected-error @below {{it is known by its name}}
    %d:2 = tf_executor.island wraps "tf.PlaceholderWithDefault"(%s#1) : (tensor<f32>) -> tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

func.func @sends_in_a_branch(%x: tensor<f32>, %p: tensor<i1>) {
  tf_executor.graph {
    %s:3 = tf_executor.Switch %x, %p : tensor<f32>
    // expected-error @below {{a send or a receive}}
    %c = tf_executor.island wraps "tf._Send"(%s#1) {tensor_name = "t", send_device = "a", send_device_incarnation = 0, recv_device = "b"} : (tensor<f32>) -> ()
    tf_executor.fetch
  }
  return
}
