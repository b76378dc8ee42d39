// Functions, returns and calls.
// RUN: tfopt %s -split-input-file -verify-diagnostics

// expected-error @below {{'func.func' op entry block must have 1 arguments to match function signature}}
"func.func"() <{sym_name = "f", function_type = (i1) -> ()}> ({
  "func.return"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{'func.func' op type of entry block argument #0('i32') must match the type of the corresponding argument in function signature('i1')}}
"func.func"() <{sym_name = "f", function_type = (i1) -> ()}> ({
^entry(%x: i32):
  "func.return"() : () -> ()
}) : () -> ()

// -----

// expected-error @below {{'func.func' op expects argument attribute array to have the same number of elements as the number of function arguments, got 1, but expected 0}}
"func.func"() <{sym_name = "f", function_type = () -> (), sym_visibility = "private", arg_attrs = [{}]}> ({}) : () -> ()

// -----

// expected-error @below {{'func.func' op arguments may only have dialect attributes}}
func.func private @bare_argument_attribute(i1 {plain})

// -----

// expected-error @below {{'func.func' op results may only have dialect attributes}}
func.func private @bare_result_attribute() -> (i1 {plain})

// -----

func.func @returns_too_few() -> i1 {
  // expected-error @below {{'func.return' op has 0 operands, but enclosing function (@returns_too_few) returns 1}}
  return
}

// -----

func.func @returns_other_type(%x: tensor<2xf32>) -> tensor<?xf32> {
  // expected-error @below {{type of return operand 0 ('tensor<2xf32>') doesn't match function result type ('tensor<?xf32>') in function @returns_other_type}}
  return %x : tensor<2xf32>
}

// -----

func.func @undefined_callee() {
  // expected-error @below {{'func.call' op 'missing' does not reference a valid function}}
  call @missing() : () -> ()
  return
}

// -----

func.func @operand_count(%c: i1) {
  // expected-error @below {{'func.call' op incorrect number of operands for callee: expected 1, but got 0}}
  call @operand_count() : () -> ()
  return
}

// -----

func.func @operand_type(%c: i1, %n: i32) {
  // expected-error @below {{'func.call' op operand type mismatch: expected operand type 'i1', but provided 'i32' for operand number 0}}
  call @operand_type(%n, %n) : (i32, i32) -> ()
  return
}

// -----

func.func @result_count() {
  // expected-error @below {{'func.call' op incorrect number of results for callee: expected 0, but got 1}}
  %0 = call @result_count() : () -> i1
  return
}

// -----

func.func @result_type() -> i1 {
  // expected-error @below {{'func.call' op result type mismatch at index 0}}
  // expected-note @below {{op result types: 'i32'}}
  // expected-note @below {{function result types: 'i1'}}
  %0 = call @result_type() : () -> i32
  "tf.Leave"() : () -> ()
}

// -----

func.func private @outside()
module {
  func.func @inside() {
    // expected-error @below {{'func.call' op 'outside' does not reference a valid function}}
    call @outside() : () -> ()
    return
  }
}

// -----

func.func @indirect_inputs(%f: (i1) -> ()) {
  // expected-error @below {{'func.call_indirect' op failed to verify that callee input types match argument types}}
  "func.call_indirect"(%f) : ((i1) -> ()) -> ()
  return
}

// -----

func.func @indirect_results(%f: () -> i1) {
  // expected-error @below {{'func.call_indirect' op failed to verify that callee result types match result types}}
  "func.call_indirect"(%f) : (() -> i1) -> ()
  return
}

// -----

func.func @undefined_constant() {
  // expected-error @below {{'func.constant' op reference to undefined function 'missing'}}
  %0 = constant @missing : () -> ()
  return
}

// -----

func.func @mistyped_constant() {
  // expected-error @below {{'func.constant' op reference to function with mismatched type}}
  %0 = constant @mistyped_constant : () -> i1
  return
}
