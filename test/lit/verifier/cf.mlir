// Branches.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @argument_count() {
  // expected-error @below {{branch has 0 operands for successor #0, but target block has 1}}
  cf.br ^next
^next(%x: i1):
  return
}

// -----

func.func @argument_type(%c: i1) {
  // expected-error @below {{type mismatch for bb argument #0 of successor #0}}
  cf.cond_br %c, ^next(%c : i1), ^next(%c : i1)
^next(%x: i32):
  return
}

// -----

func.func @weight_count(%c: i1) {
  // expected-error @below {{expects number of branch weights to match number of successors: 1 vs 2}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @zero_weights(%c: i1) {
  // expected-error @below {{branch weights cannot all be zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @negative_segment(%n: i32) {
  // expected-error @below {{'cf.switch' op 'case_operand_segments' attribute cannot have negative elements}}
  "cf.switch"(%n)[^next] <{case_operand_segments = array<i32: -1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @segment_total(%n: i32) {
  // expected-error @below {{'cf.switch' op caseOperands count (0) does not match with the total size (1) specified in attribute 'case_operand_segments'}}
  "cf.switch"(%n)[^next] <{case_operand_segments = array<i32: 1>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @segment_count(%n: i32) {
  // expected-error @below {{'cf.switch' op 'case_operand_segments' attribute must have 1 elements, but got 0}}
  "cf.switch"(%n)[^next, ^next] <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @case_type(%n: i32) {
  // expected-error @below {{'cf.switch' op 'flag' type ('i32') should match case value type ('i8')}}
  "cf.switch"(%n)[^next, ^next] <{case_values = dense<1> : vector<1xi8>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @case_count(%n: i32) {
  // expected-error @below {{'cf.switch' op number of case values (2) should match number of case destinations (1)}}
  "cf.switch"(%n)[^next, ^next] <{case_values = dense<1> : vector<2xi32>, case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}
