// What an op's row declares: counts, parents, attributes, types and regions.
// RUN: tfopt %s -split-input-file -verify-diagnostics

func.func @unknown_op() {
  // expected-error @below {{unregistered operation 'tf_device.teleport' found in dialect ('tf_device') that does not allow unknown operations}}
  "tf_device.teleport"() : () -> ()
  return
}

// -----

func.func @no_regions() {
  // expected-error @below {{'tf.NoOp' op requires zero regions}}
  "tf.NoOp"() ({}) : () -> ()
  return
}

// -----

func.func @one_region() {
  // expected-error @below {{'tf_device.cluster' op requires one region}}
  "tf_device.cluster"() : () -> ()
  return
}

// -----

func.func @two_regions(%p: tensor<i1>) {
  // expected-error @below {{'tf.IfRegion' op expected 2 regions}}
  "tf.IfRegion"(%p) {is_stateless = true} : (tensor<i1>) -> ()
  return
}

// -----

func.func @no_results() {
  // expected-error @below {{'tf.NoOp' op requires zero results}}
  %0 = "tf.NoOp"() : () -> tensor<f32>
  return
}

// -----

func.func @two_results(%x: tensor<f32>) {
  // expected-error @below {{'tf.Unique' op expected 2 results}}
  %0 = "tf.Unique"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @some_results() {
  tf_executor.graph {
    // expected-error @below {{'tf_executor.island' op expected 1 or more results}}
    "tf_executor.island"() ({
      tf_executor.yield
    }) : () -> ()
  }
  return
}

// -----

func.func @no_operands(%x: tensor<f32>) {
  // expected-error @below {{'tf.NoOp' op requires zero operands}}
  "tf.NoOp"(%x) : (tensor<f32>) -> ()
  return
}

// -----

func.func @one_operand() {
  // expected-error @below {{'tf.Neg' op requires a single operand}}
  %0 = "tf.Neg"() : () -> tensor<f32>
  return
}

// -----

func.func @two_operands(%x: tensor<f32>) {
  // expected-error @below {{'tf.Sub' op expected 2 operands, but found 1}}
  %0 = "tf.Sub"(%x) : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @some_operands() {
  // expected-error @below {{'tf.ConcatV2' op expected 1 or more operands, but found 0}}
  %0 = "tf.ConcatV2"() : () -> tensor<f32>
  return
}

// -----

func.func @one_successor() {
  // expected-error @below {{'cf.br' op requires 1 successor but found 0}}
  "cf.br"() : () -> ()
^next:
  return
}

// -----

func.func @some_successors(%n: i32) {
  // expected-error @below {{'cf.switch' op requires at least 1 successors but found 0}}
  "cf.switch"(%n) <{case_operand_segments = array<i32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  return
}

// -----

func.func @wrong_parent() {
  // expected-error @below {{'tf_executor.fetch' op expects parent op 'tf_executor.graph'}}
  tf_executor.fetch
}

// -----

func.func @wrong_parents() {
  // expected-error @below {{'tf.Yield' op expects parent op to be one of 'tf.CaseRegion, tf.IfRegion, tf.WhileRegion, tf.GeneratorDatasetRegion'}}
  "tf.Yield"() : () -> ()
}

// -----

func.func @two_blocks() {
  // expected-error @below {{'tf_device.cluster' op expects region #0 to have 0 or 1 blocks}}
  "tf_device.cluster"() ({
    tf_device.return
  ^more:
    tf_device.return
  }) : () -> ()
  return
}

// -----

func.func @empty_block() {
  // expected-error @below {{'tf_device.cluster' op expects a non-empty block}}
  "tf_device.cluster"() ({
  ^empty:
  }) : () -> ()
  return
}

// -----

func.func @no_block() {
  // expected-error @below {{'tf_device.cluster' op region #0 ('body') failed to verify constraint: region with 1 blocks}}
  "tf_device.cluster"() ({}) : () -> ()
  return
}

// -----

func.func @region_argument(%i: tensor<i32>) {
  // expected-error @below {{'tf.CaseRegion' op region should have no arguments}}
  "tf.CaseRegion"(%i) ({
  ^entry(%x: tensor<f32>):
    "tf.Yield"() : () -> ()
  }) {is_stateless = true} : (tensor<i32>) -> ()
  return
}

// -----

func.func @wrong_terminator() {
  // expected-error @below {{'tf_device.cluster' op expects regions to end with 'tf_device.return', found 'tf.Leave'}}
  // expected-note @below {{in custom textual format, the absence of terminator implies 'tf_device.return'}}
  "tf_device.cluster"() ({
    "tf.Leave"() : () -> ()
  }) : () -> ()
  return
}

// -----

func.func @segments_default_to_empty(%a: tensor<f32>) {
  // expected-error @below {{'tf.XlaVariadicReduceV2' op operand count (1) does not match with the total size (0) specified in attribute 'operandSegmentSizes'}}
  "tf.XlaVariadicReduceV2"(%a) {dimensions_to_reduce = [], reducer = @f} : (tensor<f32>) -> ()
  return
}

// -----

func.func @segments_of_other_kind() {
  // expected-error @below {{'tf.IfrtCall' op requires dense i32 array attribute 'operandSegmentSizes'}}
  "tf.IfrtCall"() {operandSegmentSizes = [0, 0]} : () -> ()
  return
}

// -----

func.func @segments_negative() {
  // expected-error @below {{'tf.IfrtCall' op 'operandSegmentSizes' attribute cannot have negative elements}}
  "tf.IfrtCall"() {operandSegmentSizes = array<i32: 1, -1>} : () -> ()
  return
}

// -----

func.func @segments_too_few() {
  // expected-error @below {{'tf.IfrtCall' op 'operandSegmentSizes' attribute for specifying operand segments must have 2 elements, but got 1}}
  "tf.IfrtCall"() {operandSegmentSizes = array<i32: 0>} : () -> ()
  return
}

// -----

func.func @segments_skip_an_operand(%c: i1) {
  // expected-error @below {{'cf.cond_br' op 'operandSegmentSizes' attribute must give operand 'condition' size 1, but gives 0}}
  "cf.cond_br"(%c)[^next, ^next] <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (i1) -> ()
^next:
  return
}

// -----

func.func @missing_attribute() {
  // expected-error @below {{'tf.Const' op requires attribute 'value'}}
  %0 = "tf.Const"() : () -> tensor<f32>
  return
}

// -----

func.func @attribute_of_other_kind(%x: tensor<f32>) {
  // expected-error @below {{'tf.LeakyRelu' op attribute 'alpha' failed to satisfy constraint: 32-bit float attribute}}
  %0 = "tf.LeakyRelu"(%x) {alpha = 1 : i64} : (tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @attribute_out_of_choices(%x: tensor<f32>) {
  // expected-error @below {{'tf.MirrorPad' op attribute 'mode' failed to satisfy constraint: string attribute whose value is REFLECT, or SYMMETRIC}}
  %0 = "tf.MirrorPad"(%x, %x) {mode = "WRAP"} : (tensor<f32>, tensor<f32>) -> tensor<f32>
  return
}

// -----

func.func @attribute_too_small() {
  // expected-error @below {{'tf.While' op attribute 'parallel_iterations' failed to satisfy constraint: 64-bit signless integer attribute whose minimum value is 1}}
  "tf.While"() {cond = @f, body = @f, is_stateless = true, parallel_iterations = 0} : () -> ()
  return
}

// -----

func.func @attribute_too_short(%i: tensor<i32>) {
  // expected-error @below {{'tf.Case' op attribute 'branches' failed to satisfy constraint: symbol ref array attribute with at least 1 elements}}
  "tf.Case"(%i) {branches = [], is_stateless = true} : (tensor<i32>) -> ()
  return
}

// -----

func.func @operand_is_no_tensor(%x: f32) {
  // expected-error @below {{'tf.Identity' op operand #0 must be tensor of tf.dtype values, but got 'f32'}}
  %0 = "tf.Identity"(%x) : (f32) -> tensor<f32>
  return
}

// -----

func.func @operand_of_other_element(%i: tensor<i32>) {
  // expected-error @below {{'tf.Floor' op operand #0 must be tensor of floating-point values, but got 'tensor<i32>'}}
  %0 = "tf.Floor"(%i) : (tensor<i32>) -> tensor<i32>
  return
}

// -----

func.func @variadic_result(%x: tensor<f32>) {
  // expected-error @below {{'tf.IdentityN' op result #1 must be variadic of tensor of tf.dtype values, but got 'tensor<2xindex>'}}
  %0:2 = "tf.IdentityN"(%x, %x) : (tensor<f32>, tensor<f32>) -> (tensor<f32>, tensor<2xindex>)
  return
}
