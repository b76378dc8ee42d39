// Dominance, isolation and the ends of blocks.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @use_before_definition() {
  // expected-error @below {{operand #0 does not dominate this use}}
  %0 = "tf.Neg"(%1) : (tensor<f32>) -> tensor<f32>
  // expected-note @below {{operand defined here (op in the same block)}}
  %1 = "tf.Source"() : () -> tensor<f32>
  return
}

// -----

func.func @use_of_own_result() {
  // expected-error @below {{operand #0 does not dominate this use}}
  // expected-note @below {{operand defined here (op in the same block)}}
  %0 = "tf.Neg"(%0) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @result_used_in_own_region() {
  // expected-note @below {{operand defined here (op in a parent region)}}
  %0 = "tf_device.cluster"() ({
    // expected-error @below {{operand #0 does not dominate this use}}
    tf_device.return %0 : tensor<f32>
  }) : () -> tensor<f32>
  return
}

// -----

func.func @use_from_other_branch(%c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  // expected-note @below {{operand defined here (op in the same region)}}
  %0 = "tf.Source"() : () -> tensor<f32>
  cf.br ^right
^right:
  // expected-error @below {{operand #0 does not dominate this use}}
  "tf.Sink"(%0) : (tensor<f32>) -> ()
  return
}

// -----

// expected-note @below {{operand defined as a block argument (block #1 in the same region)}}
func.func @argument_of_other_branch(%c: i1) {
  cf.cond_br %c, ^left(%c : i1), ^right
^left(%x: i1):
  cf.br ^right
^right:
  // expected-error @below {{operand #0 does not dominate this use}}
  "tf.Sink"(%x) : (i1) -> ()
  return
}

// -----

func.func @use_before_nested_definition() {
  // expected-error @below {{operand #0 does not dominate this use}}
  "tf.Sink"(%0) : (tensor<f32>) -> ()
  "tf_device.cluster"() ({
    // expected-note @below {{operand defined here (op in a child region)}}
    %0 = "tf.Source"() : () -> tensor<f32>
    tf_device.return
  }) : () -> ()
  return
}

// -----

func.func @island_uses_later_island() {
  tf_executor.graph {
    // expected-error @below {{operand #0 does not dominate this use}}
    %0:2 = tf_executor.island wraps "tf.Neg"(%1#0) : (tensor<f32>) -> tensor<f32>
    // expected-note @below {{operand defined here (op in a parent region)}}
    %1:2 = tf_executor.island wraps "tf.Source"() : () -> tensor<f32>
    tf_executor.fetch
  }
  return
}

// -----

%0 = "tf.Source"() : () -> tensor<f32>
// expected-note @below {{required by region isolation constraints}}
"func.func"() <{sym_name = "captures", function_type = () -> ()}> ({
  // expected-error @below {{'tf.Sink' op using value defined outside the region}}
  "tf.Sink"(%0) : (tensor<f32>) -> ()
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @no_terminator() {
  // expected-error @below {{block with no terminator, has "tf.NoOp" as its last op}}
  "tf.NoOp"() : () -> ()
}

// -----

// expected-error @below {{empty block: expect at least a terminator}}
func.func @empty_block() {
  return
^empty:
}

// -----

func.func @return_in_the_middle() {
  // expected-error @below {{'func.return' op must be the last operation in the parent block}}
  return
  return
}

// -----

func.func @branch_in_the_middle() {
  // expected-error @below {{operation with block successors must terminate its parent block}}
  "tf.Jump"()[^next] : () -> ()
  return
^next:
  return
}

// -----

// expected-error @below {{entry block of region may not have predecessors}}
"func.func"() <{sym_name = "loops_to_entry", function_type = () -> ()}> ({
^entry:
  cf.br ^entry
}) : () -> ()

// -----

func.func @first_fault() {
  // expected-error @below {{'tf.Neg' op requires one result}}
  "tf.Neg"() : () -> ()
  return
}
func.func @second_fault() {
  // expected-error @below {{'tf.Abs' op requires one result}}
  "tf.Abs"() : () -> ()
  return
}
