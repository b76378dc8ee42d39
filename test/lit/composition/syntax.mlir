// RUN: tfopt %s -split-input-file -verify-diagnostics -verify-roundtrip | FileCheck %s

// CHECK-LABEL: tfr.func @tf__join_(!tfr.tensor<T>, !tfr.tensor_list<[N, T]>, i64 {tfr.name = "axis"}) -> !tfr.tensor<T> attributes {N, T}
tfr.func @tf__join_(!tfr.tensor<[T]>, !tfr.tensor_list<N, T>, i64 {tfr.name = "axis"}) -> !tfr.tensor<T> attributes {N, T}

// CHECK-LABEL: tfr.func @every_form(
tfr.func @every_form(%x: !tfr.tensor, %list: !tfr.tensor_list, %scale: f32 {tfr.name = "scale"}, %zero: i64 {tfr.name = "zero"}) -> !tfr.tensor {
  // CHECK-NEXT: %0 = tfr.constant "RELU" {note} -> !tfr.attr
  %name = tfr.constant "RELU" {note} -> !tfr.attr
  // CHECK-NEXT: %1 = tfr.get_element_type %arg0 -> !tfr.attr
  %type = "tfr.get_element_type"(%x) : (!tfr.tensor) -> !tfr.attr
  // CHECK-NEXT: %2 = tfr.equal %0, %1 -> i1
  %same = tfr.equal %name, %type -> i1
  // CHECK-NEXT: %3 = tfr.get_length %arg1 -> index
  %length = tfr.get_length %list -> index
  // CHECK-NEXT: %4 = tfr.get_element %arg1[%3] : (!tfr.tensor_list, index) -> !tfr.tensor
  %item = tfr.get_element %list[%length] : (!tfr.tensor_list, index) -> !tfr.tensor
  // CHECK-NEXT: %min, %max = tfr.quant_act_range(%0, %arg2, %arg3) : (!tfr.attr, f32, i64) -> (!tfr.tensor, !tfr.tensor)
  %range:2 = tfr.quant_act_range(%name, %scale, %zero) : (!tfr.attr, f32, i64) -> (!tfr.tensor, !tfr.tensor)
  // CHECK-NEXT: %5 = scf.for %arg4 = %3 to %3 step %3 iter_args(%arg5 = %4) -> (!tfr.tensor) {
  %last = scf.for %i = %length to %length step %length iter_args(%y = %item) -> !tfr.tensor {
    // CHECK-NEXT: %6 = tfr.call @next(%arg5) {device = "cpu"} : (!tfr.tensor) -> !tfr.tensor
    %next = tfr.call @next(%y) {device = "cpu"} : (!tfr.tensor) -> !tfr.tensor
    scf.yield %next : !tfr.tensor
  }
  // CHECK: scf.for %arg4 = %arg3 to %arg3 step %arg3 : i64 {
  // CHECK-NEXT: }
  scf.for %i = %zero to %zero step %zero : i64 {
  }
  // CHECK-NEXT: tfr.return %5 : !tfr.tensor
  tfr.return %last : !tfr.tensor
}

// -----
// expected-error @below {{unknown type tensors; did you mean 'tensor'?}}
func.func private @f(!tfr.tensors)

// -----
// expected-error @below {{unbalanced '[' character in pretty dialect name}}
func.func private @f(!tfr.tensor_list<[N>)

// -----
// expected-error @below {{1 attribute argument doesn't have a tfr.name attribute.}}
tfr.func @f(!tfr.tensor, f32)

// -----
// expected-error @below {{Builtin TensorType isn't allowed as the argument.}}
tfr.func @f(tensor<f32>)

// -----
// expected-error @below {{argument should be before non tensor arguments.}}
tfr.func @f(f32 {tfr.name = "a"}, !tfr.tensor)

// -----
// expected-error @below {{tfr.tensor argument should be before tfr.tensor_list argument.}}
tfr.func @f(!tfr.tensor_list<Ts>, !tfr.tensor)

// -----
// expected-error @below {{More than one tfr.tensor_list result isn't allowed.}}
tfr.func @f() -> (!tfr.tensor_list<Ts>, !tfr.tensor_list)

// -----
// expected-error @below {{results aren't allowed as a result.}}
tfr.func @f() -> !tfr.attr

// -----
// expected-error @below {{Undefined attributes are used: T,N,T,U}}
tfr.func @f(!tfr.tensor<T>, !tfr.tensor_list<N, T>) -> !tfr.tensor<U>

// -----
func.func @f(%x: tensor<f32>) {
  // expected-error @below {{'tfr.call' op operand #0 must be variadic of allowed tfr.call operand types, but got 'tensor<f32>'}}
  tfr.call @g(%x) : (tensor<f32>) -> ()
  return
}

// -----
func.func @f() {
  // expected-error @below {{'tfr.constant' op attribute 'value' failed to satisfy constraint}}
  %0 = tfr.constant 3 : i64 -> !tfr.attr
  return
}

// -----
func.func @f(%v: vector<2xf32>) {
  // expected-error @below {{input and output should have same shape and element type.}}
  %0 = "tfr.constant_tensor"(%v) : (vector<2xf32>) -> tensor<3xf32>
  return
}

// -----
func.func @f(%n: index, %x: f32) {
  // expected-error @below {{'index' should match successor input type #0 'f32'}}
  %0 = scf.for %i = %n to %n step %n iter_args(%y = %x) -> f32 {
    // expected-note @below {{region branch point}}
    scf.yield %i : index
  }
  return
}

// -----

// expected-error @below {{More than one tfr.tensor_list argument isn't allowed.}}
tfr.func @f(!tfr.tensor_list<T>, !tfr.tensor_list)

// -----

// expected-error @below {{tfr.tensor result should be before tfr.tensor_list result.}}
tfr.func @f() -> (!tfr.tensor_list<T>, !tfr.tensor)

// -----

func.func @f(%a: f32) {
  // expected-error @below {{output type should be static and ranked.}}
  %0 = "tfr.constant_tensor"(%a) : (f32) -> tensor<*xf32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{input and output should have the same scalar types.}}
  %0 = "tfr.constant_tensor"(%a) : (f32) -> tensor<i32>
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @below {{input can not be converted to an output tensor.}}
  %0 = "tfr.constant_tensor"(%a) : (f32) -> tensor<2xf32>
  return
}
