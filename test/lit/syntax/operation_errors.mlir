// RUN: tfopt %s -split-input-file -verify-diagnostics

// expected-error@below {{custom op 'tosa.add' is unknown: print the file with -mlir-print-op-generic}}
%0 = tosa.add %a, %b : tensor<f32>

// -----

// expected-error@below {{did you mean 'return'?}}
func.func @f(%x: i32) { retrun }

// -----

// expected-error@below {{custom op 'arith.addd' is unknown}}
func.func @f(%x: i32) { %0 = arith.addd %x, %x : i32 }

// -----

// expected-error@below {{operation being parsed with an unregistered dialect}}
"mine.op"() : () -> ()

// -----

// expected-error@below {{empty operation name is invalid}}
""() : () -> ()

// -----

// expected-error@below {{null character not allowed in operation name}}
"tf.\00"() : () -> ()

// -----

// expected-error@below {{expected an operation, '}' or a block name, but found the end of the input}}
func.func @f() {

// -----

// expected-error@below {{expected '->', but found the end of the input}}
"tf.A"() :  ()

// -----

// expected-error@below {{expected an operation name}}
%0 = 1

// -----

// expected-error@below {{expected 1 operand type but had 0}}
func.func @f(%x: i32) { "tf.A"(%x) : () -> () }

// -----

// expected-error@below {{invalid properties 1 : i64 for op tf.MatMul}}
"tf.MatMul"() <1> : () -> ()

// -----

// expected-error@below {{cannot name an operation with no results}}
%0 = "tf.A"() : () -> ()

// -----

// expected-error@below {{operation defines 1 results but was provided 2 to bind}}
%0:2 = "tf.A"() : () -> i1

// -----

// expected-error@below {{expected named operation to have at least 1 result}}
%0:0 = "tf.A"() : () -> i1

// -----

// expected-error@below {{use of undeclared SSA value name '%x'}}
"tf.A"(%x) : (i1) -> ()

// -----

// expected-error@below {{reference to invalid result number}}
func.func @f(%x: i32) { "tf.A"(%x#1) : (i32) -> () }

// -----

// expected-error@below {{use of value '%x' expects different type than prior uses: 'i1' vs 'i32'}}
// expected-note@below {{prior use here}}
func.func @f(%x: i32) { "tf.A"(%x) : (i1) -> () }

// -----

// expected-error@below {{redefinition of SSA value '%x'}}
// expected-note@below {{previously defined here}}
func.func @f(%x: i32) { %x = "tf.A"() : () -> i1 }

// -----

// expected-error@below {{definition of SSA value '%0#0' has type 'i8'}}
// expected-note@below {{previously used here with type 'i1'}}
%0 = "tf.A"(%0) : (i1) -> i8

// -----

// expected-error@below {{reference to an undefined block '^nowhere'}}
func.func @f(%x: i32) { cf.br ^nowhere }

// -----

// expected-error@below {{redefinition of block '^a'}}
func.func @f(%x: i32) { cf.br ^a ^a: cf.br ^a ^a: return }

// -----

// expected-error@below {{invalid block name in region with named arguments}}
func.func @f(%x: i32) { ^entry: return }

// -----

// expected-error@below {{expected non-empty function body}}
func.func @f() {}

// -----

// expected-error@below {{expected either all arguments to be named, or none}}
func.func @f(%x: i1, i1)

// -----

// expected-error@below {{'sym_name' is an inferred attribute}}
func.func @f() attributes {sym_name = "g"}

// -----

// expected-error@below {{custom op 'return' 1 operands present, but expected 2}}
func.func @f(%x: i32) { return %x : i32, i32 }

// -----

// expected-error@below {{expected eq or ne or slt}}
func.func @f(%x: i32) { %0 = arith.cmpi less, %x, %x : i32 }

// -----

// expected-error@below {{does not take 'fastmath<fast>'}}
func.func @f(%x: i32) { %0 = arith.addi %x, %x fastmath<fast> : i32 }

// -----

// expected-error@below {{expected ': type to type'}}
func.func @f(%x: i32) { %0 = arith.extsi %x : i32 }

// -----

// expected-error@below {{expected a value that has a type}}
func.func @f(%x: i32) { %0 = arith.constant "text" }

// -----

// expected-error@below {{expected an integer type}}
func.func @f(%x: i32) { cf.switch %x : f32, [default: ^a] ^a: return }

// -----

// expected-error@below {{expects a single block region}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor.fetch ^more: tf_executor.fetch } }

// -----

// expected-error@below {{expects a tf_executor.fetch terminator}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor.yield } }

// -----

// expected-error@below {{expects a single data type and a predicate}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor.Switch %x : tensor<f32> } }

// -----

// expected-error@below {{expects only a single data type}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor.Merge %x, %x : tensor<f32>, i1 } }

// -----

// expected-error@below {{1 operands present, but expected 2}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor.Merge %x : tensor<f32> } }

// -----

// expected-error@below {{expects a positive number of outputs}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor._SwitchN %x, %x of 0 : tensor<f32> } }

// -----

// expected-error@below {{has more outputs than the limit of 100,000}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor._SwitchN %x, %x of 100001 : tensor<f32> } }

// -----

// expected-error@below {{expects at least one data operand}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor.Enter frame "f" : tensor<f32> } }

// -----

// expected-error@below {{expects a data input}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor.Enter %x frame "f" : () -> () } }

// -----

// expected-error@below {{expects at least one operand}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor.LoopCond : tensor<i1> } }

// -----

// expected-error@below {{expects a single data type}}
func.func @f(%x: tensor<f32>) { tf_executor.graph { tf_executor.LoopCond %x : (i1, i1) -> () } }

// -----

// expected-error@below {{expected 'as' between replicated inputs and block argument}}
func.func @f(%x: i32) { tf_device.replicate([%x, %x] %y: i32) {n = 2 : i32} {} }

// -----

// expected-error@below {{expected 'as' between packed input and block argument}}
func.func @f(%x: i32) { tf_device.replicate(%x %y: i32) {n = 2 : i32} {} }

// -----

// expected-error@below {{expects 'n' to be at least 2, got 0}}
func.func @f(%x: i32) { tf_device.replicate {} {} }

// -----

// expected-error@below {{expects number of operands for replicated input 0 to be 'n' (2), got 1}}
func.func @f(%x: i32) { tf_device.replicate([%x] as %y: i32) {n = 2 : i32} {} }

// -----

// expected-error@below {{expects a single block region}}
func.func @f(%x: i32) { tf_device.replicate {n = 2 : i32} { cf.br ^a ^a: tf_device.return } }

// -----

// expected-error@below {{expects a tf_device.return terminator}}
func.func @f(%x: i32) { tf_device.replicate {n = 2 : i32} { func.return } }

// -----

// expected-error@below {{has more results than the limit of 100,000}}
func.func @f(%x: i32) { tf_device.replicate {n = 100001 : i32} { tf_device.return %x : i32 } }
